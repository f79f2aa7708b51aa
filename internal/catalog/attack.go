package catalog

import (
	"cmp"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// Attack is MITRE ATT&CK: ids, names and links, without the descriptions.
type Attack struct {
	// Updated is the day of the newest change in it. MITRE's STIX 2.0 files state no version.
	Updated string
	// Tactics is in the order of each domain's matrix.
	Tactics []Tactic
	// Techniques holds the active ones, in order of id.
	Techniques  []Technique
	Mitigations []Mitigation
	// Threats holds the groups, software and campaigns, in order of id.
	Threats []Threat

	refs       map[string]intel.AttackRef
	techniques map[string]int
	// successors maps the ids of inactive techniques, and replacements those of other objects.
	successors, replacements map[string]string
	names                    map[string][]string
	inactiveNames            map[string]string
}

// A Tactic is a column of a matrix.
type Tactic struct {
	intel.AttackRef
	ShortName string
	// Column is its place in its domain's matrix, from 1.
	Column int
}

// A Technique is a technique or sub-technique.
type Technique struct {
	intel.AttackRef
	// Tactics holds short names, of tactics in the technique's domain.
	Tactics []string
}

// ParentID returns the id of the technique that a sub-technique belongs to, or a technique's own.
func (t Technique) ParentID() string { return ParentOf(t.ID) }

// ParentOf returns the id of a sub-technique's parent, and any other id as it is.
func ParentOf(id string) string {
	parent, _, _ := strings.Cut(id, ".")
	return parent
}

// A Mitigation is a defence, with the ids of the techniques that ATT&CK says it counters.
type Mitigation struct {
	intel.AttackRef
	Techniques []string
}

// Attack returns the catalogue's ATT&CK.
func (c *Catalog) Attack() *Attack { return c.attack() }

// Technique returns the active technique with an id, or the one that replaced it.
func (a *Attack) Technique(id string) (Technique, bool) {
	if successor := a.successors[id]; successor != "" {
		id = successor
	}
	i, ok := a.techniques[id]
	if !ok {
		return Technique{}, false
	}
	return a.Techniques[i], true
}

// Retired reports whether ATT&CK dropped a technique and named none in its place.
func (a *Attack) Retired(id string) bool {
	successor, ok := a.successors[id]
	return ok && successor == ""
}

// Formerly returns the ids that a technique has replaced, in order.
func (a *Attack) Formerly(id string) []string {
	var ids []string
	for old, successor := range a.successors {
		if successor == id {
			ids = append(ids, old)
		}
	}
	slices.Sort(ids)
	return ids
}

// Tactic returns the tactic with a short name in a domain.
func (a *Attack) Tactic(domain intel.Domain, shortName string) (Tactic, bool) {
	for _, t := range a.Tactics {
		if t.Domain == domain && t.ShortName == shortName {
			return t, true
		}
	}
	return Tactic{}, false
}

// Ref returns the active object with an id: a tactic, technique, mitigation, group, software or campaign.
// For a revoked id it returns the object that replaced it, except for a technique's: see [Attack.Current].
func (a *Attack) Ref(id string) (intel.AttackRef, bool) {
	ref, ok := a.refs[cmp.Or(a.replacements[id], id)]
	return ref, ok
}

// Current returns the active object that any id stands for, however old it is.
func (a *Attack) Current(id string) (intel.AttackRef, bool) {
	return a.Ref(cmp.Or(a.successors[id], id))
}

// Refs returns the active objects by id. The caller must not change it.
func (a *Attack) Refs() map[string]intel.AttackRef { return a.refs }

// Inactive maps each revoked id to the one that replaced it, and a retired technique's to "".
func (a *Attack) Inactive() map[string]string {
	ids := maps.Clone(a.successors)
	maps.Copy(ids, a.replacements)
	return ids
}

// Names returns an object's name, and then those that it or its forerunners had in
// the catalogues that this one replaced. Reports go on using them for years. The caller must not change them.
func (a *Attack) Names(id string) []string {
	return a.names[id]
}

// InactiveName returns the name that a revoked or retired technique had.
func (a *Attack) InactiveName(id string) string { return a.inactiveNames[id] }

// OldNames yields the names that ATT&CK has dropped, each with the id of the active object that took its place, in no order.
// Another active object may bear the same name.
func (a *Attack) OldNames() iter.Seq2[string, string] {
	return func(yield func(name, id string) bool) {
		for old, name := range a.inactiveNames {
			if id := a.successors[old]; id != "" && name != "" && !yield(name, id) {
				return
			}
		}
		for id, names := range a.names {
			for _, name := range names[1:] {
				if !yield(name, id) {
					return
				}
			}
		}
	}
}

// UsualDomain returns the matrix that most of some ids are from, or else Enterprise.
func (a *Attack) UsualDomain(ids []string) intel.Domain {
	counts := map[intel.Domain]int{}
	for _, id := range ids {
		counts[a.refs[id].Domain]++
	}
	return slices.MaxFunc([]intel.Domain{intel.Enterprise, intel.Mobile, intel.ICS}, func(x, y intel.Domain) int { return counts[x] - counts[y] })
}

func (c *Catalog) loadAttack() *Attack {
	a := &Attack{refs: map[string]intel.AttackRef{}, techniques: map[string]int{}, successors: map[string]string{}}
	a.replacements, a.names, a.inactiveNames = map[string]string{}, map[string][]string{}, map[string]string{}
	columns := map[intel.Domain]int{}
	for r := range rows(c.tables.Attack) {
		// The first cell is also the object's folder on MITRE's site.
		folder, id := r.cell(0), r.cell(1)
		switch folder {
		case "updated":
			a.Updated = id
			continue
		case "old":
			a.successors[id], a.inactiveNames[id] = r.cell(2), r.cell(3)
			continue
		case "replaced":
			a.replacements[id] = r.cell(2)
			continue
		case "formerly":
			a.names[id] = append(a.names[id], r.list(2)...)
			continue
		}
		created, _ := time.Parse(time.RFC3339, r.cell(4))
		ref := intel.AttackRef{
			ID: id, Domain: intel.Domain(r.cell(2)), STIXID: r.cell(3), Created: created, Name: r.cell(5),
			URL: "https://attack.mitre.org/" + folder + "/" + strings.ReplaceAll(id, ".", "/"),
		}
		a.refs[id], a.names[id] = ref, []string{ref.Name}
		switch folder {
		case "tactics":
			columns[ref.Domain]++
			a.Tactics = append(a.Tactics, Tactic{ref, r.cell(6), columns[ref.Domain]})
		case "techniques":
			a.techniques[id] = len(a.Techniques)
			a.Techniques = append(a.Techniques, Technique{ref, r.list(6)})
		case "mitigations":
			a.Mitigations = append(a.Mitigations, Mitigation{ref, r.list(6)})
		case "groups", "software", "campaigns":
			a.Threats = append(a.Threats, Threat{ref, intel.EntityKind(r.cell(6)), r})
		}
	}
	return a
}

// ParentName is empty for all but a sub-technique.
func (a *Attack) ParentName(t Technique) string {
	if parent, ok := a.Technique(t.ParentID()); ok && parent.ID != t.ID {
		return parent.Name
	}
	return ""
}
