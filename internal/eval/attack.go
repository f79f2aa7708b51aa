package eval

import (
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// current returns the id that ATT&CK now uses, as labels outlive its versions.
func (j *Judge) current(id string) string {
	id = strings.ToUpper(strings.TrimSpace(id))
	if t, ok := j.attack.Technique(id); ok {
		return t.ID
	}
	return id
}

// label returns what an id is scored as: its parent, or else the nearest id in the label set, if there is one.
func (j *Judge) label(id string) (string, bool) {
	if id = j.current(id); j.labelSet[id] {
		return id, true
	}
	return catalog.ParentOf(id), len(j.labelSet) == 0 || j.labelSet[catalog.ParentOf(id)]
}

func (c *comparison) techniques() ([]Mark, bool) {
	var wanted []string
	for _, id := range c.gold.Techniques {
		if label, ok := c.label(id); ok {
			wanted = append(wanted, label)
		}
	}
	found := findings{}
	for _, t := range intel.Kept(c.found.Techniques) {
		if label, ok := c.label(t.Attack.ID); ok {
			found.add(label, t.Confidence)
		}
	}
	return found.against(wanted, nil), c.gold.Techniques != nil
}

// subTechniques scores the choice of sub-technique, under the techniques for which the labels make one.
func (c *comparison) subTechniques() ([]Mark, bool) {
	var wanted []string
	refined := map[string]bool{}
	for _, id := range c.gold.Techniques {
		if id = c.current(id); id != catalog.ParentOf(id) {
			wanted, refined[catalog.ParentOf(id)] = append(wanted, id), true
		}
	}
	found := findings{}
	for _, t := range intel.Kept(c.found.Techniques) {
		if id := t.Attack.ID; id != catalog.ParentOf(id) && refined[catalog.ParentOf(id)] {
			found.add(id, t.Confidence)
		}
	}
	return found.against(wanted, nil), len(wanted) > 0 && len(c.labelSet) == 0
}

// tactics takes a labelled technique's only tactic for labelled too. Where it has several, each is optional.
func (c *comparison) tactics() ([]Mark, bool) {
	var wanted, optional []string
	for _, id := range c.gold.Tactics {
		wanted = append(wanted, c.current(id))
	}
	for _, id := range c.gold.Techniques {
		t, _ := c.attack.Technique(c.current(id))
		for _, name := range t.Tactics {
			tactic, _ := c.attack.Tactic(t.Domain, name)
			if optional = append(optional, tactic.ID); len(t.Tactics) == 1 {
				wanted = append(wanted, tactic.ID)
			}
		}
	}
	found := findings{}
	for _, t := range intel.Kept(c.found.Tactics) {
		found.add(t.Attack.ID, t.Confidence)
	}
	return found.against(wanted, optional), c.gold.Tactics != nil || c.gold.Techniques != nil && len(c.labelSet) == 0
}

// owners scores who is said to use a technique. Only found techniques whose owner the labels
// tell are scored, so that a technique which is missed or wrong is not held against it twice.
func (c *comparison) owners() ([]Mark, bool) {
	stated := map[string][]string{}
	for _, r := range c.gold.Relations {
		if _, ok := c.attack.Technique(c.current(r.Object)); ok && r.Type == string(intel.Uses) {
			id := catalog.ParentOf(c.current(r.Object))
			stated[id] = append(stated[id], r.Subject)
		}
	}
	wanted, scored := findings{}, map[string]string{}
	for _, t := range intel.Kept(c.found.Techniques) {
		id := catalog.ParentOf(t.Attack.ID)
		for _, owner := range append(c.ownersAt(t.Evidence), stated[id]...) {
			wanted[link(c.mainName(owner), "uses", id)], scored[t.ID] = 0, id
		}
	}
	found := findings{}
	for _, r := range intel.Kept(c.found.Relations) {
		if owner := c.byID[r.Source]; owner != nil && r.Type == intel.Uses && scored[r.Target] != "" {
			found.add(link(owner.scoredName(), "uses", scored[r.Target]), r.Confidence)
		}
	}
	return found.against(slices.Collect(maps.Keys(wanted)), nil), len(wanted) > 0
}

// ownersAt returns the entities to which the labels give the passages.
func (c *comparison) ownersAt(evidence []intel.Evidence) (names []string) {
	for _, owner := range c.gold.Owners {
		if owner.Name != "" && slices.ContainsFunc(evidence, func(e intel.Evidence) bool { return owner.Overlaps(e.Match) }) {
			names = append(names, owner.Name)
		}
	}
	return names
}
