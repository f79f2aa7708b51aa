package brief

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
)

// A Statement is the relations of one subject and verb. Each object's finding is its relation, and its note the report's hedge.
type Statement struct {
	Subject, Verb string
	Objects       []Item
	// Implied says that no one sentence says so.
	Implied bool
}

// links holds the relations that are shown beside a finding, and not as statements.
type links struct {
	names map[string]string
	// targets names, by a finding's id, the threats that it indicates or the techniques that it mitigates.
	targets map[string][]string
}

func linksOf(report *intel.Report) links {
	l := links{names: Names(report), targets: map[string][]string{}}
	for _, e := range report.Entities {
		if e.Kind == intel.Sector {
			l.names[e.ID] = "the " + strings.ToLower(l.names[e.ID]) + " sector"
		}
	}
	techniques := map[string]string{}
	for _, t := range report.Techniques {
		techniques[t.ID] = t.Attack.ID
	}
	for _, r := range report.Relations {
		if r.Kept() && (r.Type == intel.Indicates || r.Type == intel.Mitigates) {
			l.targets[r.Source] = append(l.targets[r.Source], l.names[r.Target]+techniques[r.Target])
		}
	}
	return l
}

// statements leaves out the use of techniques, which the matrix shows.
func statements(report *intel.Report, l links) (all []Statement) {
	verbs := []intel.RelationType{
		intel.AttributedTo, intel.OriginatesFrom, intel.Targets, intel.Exploits, intel.Uses,
		intel.VariantOf, intel.Drops, intel.Downloads, intel.CommunicatesWith,
	}
	var relations []*intel.Relation
	for i, r := range report.Relations {
		if r.Kept() && slices.Contains(verbs, r.Type) {
			relations = append(relations, &report.Relations[i])
		}
	}
	rank := prominence(report.Entities)
	order := func(a, b *intel.Relation) int {
		return cmp.Or(rank[a.Source]-rank[b.Source], slices.Index(verbs, a.Type)-slices.Index(verbs, b.Type), implied(a)-implied(b))
	}
	slices.SortStableFunc(relations, func(a, b *intel.Relation) int { return cmp.Or(order(a, b), rank[a.Target]-rank[b.Target]) })

	observables := make(map[string]*intel.Observable, len(report.Observables))
	for i, o := range report.Observables {
		observables[o.ID] = &report.Observables[i]
	}
	var last *intel.Relation
	for _, r := range relations {
		object := Item{Finding: &r.Finding, Name: l.names[r.Target], Note: inert.Safe(caption.Hedge(*r))}
		if o := observables[r.Target]; o != nil {
			object.Name = inert.Value(o)
		}
		if object.Name == "" {
			continue
		}
		if last == nil || order(last, r) != 0 {
			all = append(all, Statement{Subject: l.names[r.Source], Verb: caption.Verb(r.Type), Implied: r.Firmness == intel.Implied})
		}
		all[len(all)-1].Objects, last = append(all[len(all)-1].Objects, object), r
	}
	return all
}

func implied(r *intel.Relation) int {
	if r.Firmness == intel.Implied {
		return 1
	}
	return 0
}

// prominence ranks the entities, by id, by how often the report names them. An actor or campaign
// counts double, and systems come last: every report names Windows often.
func prominence(entities []intel.Entity) map[string]int {
	weight := func(e intel.Entity) int {
		switch e.Kind {
		case intel.Actor, intel.Campaign:
			return 2 * len(e.Evidence)
		case intel.System:
			return 0
		default:
			return len(e.Evidence)
		}
	}
	rank := map[string]int{}
	for i, e := range slices.SortedStableFunc(slices.Values(entities), func(a, b intel.Entity) int { return weight(b) - weight(a) }) {
		rank[e.ID] = i
	}
	return rank
}
