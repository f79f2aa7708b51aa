package train

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A standing is how a report treats an entity. The greater one wins.
type standing int

const (
	unlisted standing = iota
	mentioned
	optional
	about
)

// A label is one labelled entity.
type label struct {
	names    labels.Group
	kind     mention.Kind
	standing standing
}

// gold is a report's labels, arranged for look-up.
type gold struct {
	report labels.Report
	labels []*label
	// byKey has each name under its own key and under its core's.
	byKey map[string][]*label
	// weak marks one of [Options.Weak].
	weak bool
}

func newGold(report labels.Report) gold {
	g := gold{report: report, byKey: map[string][]*label{}}
	for kind := mention.Malware; kind < mention.Shared; kind++ {
		t := report.Threats(kind.Entity())
		for s, groups := range [][]labels.Group{mentioned: t.Mentioned, optional: t.Optional, about: t.About} {
			for _, names := range groups {
				l := &label{names, kind, standing(s)}
				g.labels = append(g.labels, l)
				for _, name := range names {
					for _, key := range []string{prose.Key(name), coreKey(name)} {
						if !slices.Contains(g.byKey[key], l) {
							g.byKey[key] = append(g.byKey[key], l)
						}
					}
				}
			}
		}
	}
	return g
}

// named returns the entities that have a name.
func (g gold) named(name string) []*label {
	if exact := g.byKey[prose.Key(name)]; exact != nil {
		return exact
	}
	return g.byKey[coreKey(name)]
}

// best returns the entity of a kind's family that has one of some names and the highest standing, or an unlisted one.
func (g gold) best(kind mention.Kind, names ...string) *label {
	best := &label{}
	for _, name := range names {
		for _, l := range g.named(name) {
			if l.kind.Family() == kind.Family() && l.standing > best.standing {
				best = l
			}
		}
	}
	return best
}

// judges reports whether the labels say which entities of a kind the report is about.
func (g gold) judges(kind mention.Kind) bool { return g.report.Threats(kind.Entity()).About != nil }

// exhausts reports whether the labels list every name of a kind, so that any other word is none.
func (g gold) exhausts(kind mention.Kind) bool {
	t := g.report.Threats(kind.Entity())
	return t.Mentioned != nil || kind == mention.Organisation && g.weak && t.About != nil
}

// kindOf returns what a name stands for.
func (g gold) kindOf(name string) mention.Kind {
	named := g.named(name)
	switch {
	case named == nil:
		return mention.None
	case g.best(mention.Malware, name).standing > unlisted && g.best(mention.Actor, name).standing > unlisted:
		return mention.Shared
	}
	return named[0].kind
}

// ownNames returns the names of the malware and actors that a report is about.
func ownNames(report labels.Report) []string {
	var names []string
	for _, name := range slices.Concat(slices.Concat(report.Malware, report.Actors)...) {
		names = append(names, name, mention.Core(name))
	}
	return names
}

func coreKey(name string) string { return prose.Key(mention.Core(name)) }
