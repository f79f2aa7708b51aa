package eval

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

func link(subject, verb, object string) string { return subject + " " + verb + " " + object }

// victims scores the countries and sectors that were kept. In a bundle, each is the object of "targets".
func (c *comparison) victims() ([]Mark, bool) {
	labelled := map[intel.EntityKind]bool{intel.Country: c.gold.Countries != nil, intel.Sector: c.gold.Sectors != nil}
	found := findings{}
	for _, victim := range intel.Kept(c.found.Entities) {
		if labelled[victim.Kind] {
			found.add(victim.Code, victim.Confidence)
		}
	}
	wanted := slices.Concat(respelt(c.gold.Countries, strings.ToUpper), respelt(c.gold.Sectors, strings.ToLower))
	optional := slices.Concat(respelt(c.gold.CountriesOptional, strings.ToUpper), respelt(c.gold.SectorsOptional, strings.ToLower))
	return found.against(wanted, optional), labelled[intel.Country] || labelled[intel.Sector]
}

func respelt(values []string, spell func(string) string) []string {
	spelt := make([]string, len(values))
	for i, value := range values {
		spelt[i] = spell(strings.TrimSpace(value))
	}
	return spelt
}

// threatVerb returns what a relation between two threats is scored as, or "" if it is of another type.
// Whether malware drops, downloads or uses other malware is often a matter of wording.
func threatVerb(subject intel.EntityKind, verb string) string {
	switch verb = prose.Key(verb); {
	case verb == "variantof":
		return "variant-of"
	case verb == "uses" && subject != intel.Malware:
		return verb
	case slices.Contains([]string{"uses", "delivers", "drops", "downloads"}, verb):
		return "delivers"
	}
	return ""
}

// threatRelations scores uses, delivers and variant-of between the threats that the labels say the report is about.
func (c *comparison) threatRelations() ([]Mark, bool) {
	var wanted []string
	for _, r := range c.gold.Relations {
		// Where an actor and its malware share a name, the actor is the one that uses.
		preferred := intel.Malware
		if r.Type == string(intel.Uses) {
			preferred = intel.Actor
		}
		subject, object := c.subjectNamed(r.Subject, preferred), c.subjectNamed(r.Object, intel.Malware)
		if subject != nil && object != nil && threatVerb(subject.kind, r.Type) != "" {
			wanted = append(wanted, link(subject.names[0], threatVerb(subject.kind, r.Type), object.names[0]))
		}
	}
	found := findings{}
	for _, r := range intel.Kept(c.found.Relations) {
		subject, object := c.byID[r.Source], c.byID[r.Target]
		if subject != nil && object != nil && subject.is(about) && object.is(about) && threatVerb(subject.Kind, string(r.Type)) != "" {
			found.add(link(subject.scoredName(), threatVerb(subject.Kind, string(r.Type)), object.scoredName()), r.Confidence)
		}
	}
	return found.against(wanted, nil), c.gold.Relations != nil
}

// subjectNamed returns the labelled entity with a name that the report is about, or nil.
func (c *comparison) subjectNamed(name string, preferred intel.EntityKind) (named *goldEntity) {
	for _, g := range c.labelled[nameKey(name)] {
		if g.standing == about && (named == nil || g.kind == preferred && (named.kind != preferred || g.names[0] == name)) {
			named = g
		}
	}
	return named
}

// relations scores one further type of relation, whose ends may be any entity or observable.
func relations(verb string) func(*comparison) ([]Mark, bool) {
	return func(c *comparison) ([]Mark, bool) {
		var wanted []string
		labelled := map[string]bool{}
		for _, r := range c.gold.Relations {
			if prose.Key(r.Type) == prose.Key(verb) {
				wanted = append(wanted, link(bare(c.mainName(r.Subject)), verb, bare(c.mainName(r.Object))))
				labelled[bare(r.Subject)], labelled[bare(r.Object)] = true, true
			}
		}
		// A file stands for each of its hashes that the labels give.
		ends := map[string][]string{}
		for _, e := range c.entities {
			if !e.is(optional) {
				ends[e.ID] = []string{bare(e.scoredName())}
			}
		}
		for _, o := range c.found.Observables {
			if ends[o.ID] = slices.DeleteFunc(valuesOf(o), func(value string) bool { return !labelled[value] }); len(ends[o.ID]) == 0 {
				ends[o.ID] = []string{bare(o.Value)}
			}
		}
		found := findings{}
		for _, r := range intel.Kept(c.found.Relations) {
			if string(r.Type) != verb {
				continue
			}
			for _, source := range ends[r.Source] {
				for _, target := range ends[r.Target] {
					found.add(link(source, verb, target), r.Confidence)
				}
			}
		}
		return found.against(wanted, nil), c.gold.Relations != nil
	}
}
