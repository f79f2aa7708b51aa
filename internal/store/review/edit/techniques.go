package edit

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// technique returns the one with an id, or the one that replaced it, without evidence.
func (e editor) technique(id string) (*intel.Technique, error) {
	attack := e.catalog.Attack()
	entry, ok := attack.Technique(strings.ToUpper(strings.TrimSpace(id)))
	if !ok {
		return nil, fmt.Errorf("ATT&CK has no technique %.40q", id)
	}
	return &intel.Technique{Finding: intel.Finding{ID: intel.FindingID("technique", entry.ID)}, Attack: entry.AttackRef, Parent: attack.ParentName(entry), Tactics: entry.Tactics}, nil
}

// tacticOf chooses among a technique's tactics: that of the steps which it takes over, or else one that the report has, or else the first.
func (e editor) tacticOf(t *intel.Technique, was review.Item) (best *intel.Tactic) {
	var served []string
	for it := range e.draft.All() {
		if it.Step != nil && was.Technique != nil && it.Step.Technique.ID == was.Technique.Attack.ID {
			served = append(served, it.Step.Tactic.ID)
		}
	}
	most := -1
	for _, name := range t.Tactics {
		entry, ok := e.catalog.Attack().Tactic(t.Attack.Domain, name)
		id, grounds := intel.FindingID("tactic", entry.ID), 0
		if slices.Contains(served, entry.ID) {
			grounds = 2
		} else if e.draft.Get(id).Kept() {
			grounds = 1
		}
		if ok && grounds > most {
			best, most = &intel.Tactic{Finding: intel.Finding{ID: id}, Attack: entry.AttackRef, ShortName: entry.ShortName, Column: entry.Column}, grounds
		}
	}
	return best
}

// Techniques returns those whose ids start with a query, or whose names have words that start with each of its words. The closest come first.
func Techniques(attack *catalog.Attack, query string, limit int) []intel.KnownTechnique {
	split := func(text string) []string {
		return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !prose.IsWordRune(r) && r != '.' })
	}
	wanted, found, distances := split(query), []intel.KnownTechnique{}, map[string]int{}
	current, _ := attack.Technique(strings.ToUpper(strings.TrimSpace(query)))
	for _, t := range attack.Techniques {
		known := intel.KnownTechnique{AttackRef: t.AttackRef, Parent: attack.ParentName(t), Tactics: slices.Clone(t.Tactics)}
		own := split(t.Name)
		// A word counts most in its own name, and then in its id, its parent's name or a name that it once had.
		near := slices.Concat(own, split(t.ID+" "+t.ID[1:]+" "+known.Parent+" "+strings.Join(attack.Names(t.ID), " ")))
		missing := func(among []string) int {
			return len(slices.DeleteFunc(slices.Clone(wanted), func(w string) bool {
				return slices.ContainsFunc(among, func(word string) bool { return strings.HasPrefix(word, w) })
			}))
		}
		switch {
		case t.ID == current.ID:
			distances[t.ID] = -1
		case missing(near) > 0:
			continue
		case missing(own) == len(wanted):
			distances[t.ID] = 1000
		default:
			distances[t.ID] = 100*missing(own) + len(own)
		}
		if t.Domain != intel.Enterprise && t.ID != current.ID {
			distances[t.ID] += 50
		}
		found = append(found, known)
	}
	slices.SortStableFunc(found, func(a, b intel.KnownTechnique) int { return distances[a.ID] - distances[b.ID] })
	return found[:min(len(found), limit)]
}
