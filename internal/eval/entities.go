package eval

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/prose"
)

// standing is the list of the labels that an entity is on.
type standing uint8

const (
	about standing = iota
	optional
	mentioned
)

type goldEntity struct {
	names    labels.Group
	kind     intel.EntityKind
	standing standing
}

// An entity is a found one, with the labelled entity that it is taken for, if any.
type entity struct {
	intel.Entity
	gold *goldEntity
}

func (e *entity) names() []string { return append([]string{e.Name}, e.Aliases...) }

func (e *entity) is(s standing) bool { return e.gold != nil && e.gold.standing == s }

// scoredName is what stands for the entity in a relation.
func (e *entity) scoredName() string {
	if e.gold != nil {
		return e.gold.names[0]
	}
	if e.Kind == intel.Region {
		return e.Name
	}
	return cmp.Or(e.Code, e.Name)
}

var classWord = regexp.MustCompile(`(?i)\s+(ransomware|malware|backdoor|trojan|botnet|group|gang|team|apt)$`)

// nameKey makes "Agent Tesla" and "AgentTesla malware" one.
func nameKey(name string) string {
	return cmp.Or(prose.Key(classWord.ReplaceAllString(name, "")), strings.ToLower(name))
}

// alike reports whether one kind may stand for another. Analysts do not agree where tools end and malware begins.
func alike(a, b intel.EntityKind) bool {
	return a == b || a == intel.Malware && b == intel.Tool || a == intel.Tool && b == intel.Malware
}

func (c *comparison) matchEntities() {
	c.labelled, c.byID = map[string][]*goldEntity{}, map[string]*entity{}
	for _, kind := range labels.Kinds() {
		t := c.gold.Threats(kind)
		for s, groups := range [][]labels.Group{about: t.About, optional: t.Optional, mentioned: t.Mentioned} {
			for _, names := range groups {
				g := &goldEntity{names, kind, standing(s)}
				for _, name := range names {
					c.labelled[nameKey(name)] = append(c.labelled[nameKey(name)], g)
				}
			}
		}
	}
	for _, found := range intel.Kept(c.found.Entities) {
		e := &entity{Entity: found}
		for _, name := range e.names() {
			for _, g := range c.labelled[nameKey(name)] {
				if alike(g.kind, e.Kind) && (e.gold == nil || g.standing < e.gold.standing) {
					e.gold = g
				}
			}
		}
		c.entities, c.byID[e.ID] = append(c.entities, e), e
	}
}

// mainName returns the first name of the labelled entity that has a name.
func (c *comparison) mainName(name string) string {
	namesakes := c.labelled[nameKey(name)]
	if len(namesakes) == 0 || slices.ContainsFunc(namesakes, func(g *goldEntity) bool { return g.names[0] == name }) {
		return name
	}
	return namesakes[0].names[0]
}

// threats scores one kind of named entity. A second finding for one entity is extra.
func threats(kind intel.EntityKind) func(*comparison) ([]Mark, bool) {
	return func(c *comparison) (marks []Mark, labelled bool) {
		found := findings{}
		for _, e := range c.entities {
			scoredAs := e.Kind
			if e.gold != nil {
				scoredAs = e.gold.kind
			}
			if scoredAs != kind || e.is(optional) {
				continue
			}
			if _, repeated := found[e.scoredName()]; e.is(about) && !repeated {
				found.add(e.scoredName(), e.Confidence)
			} else {
				marks = append(marks, Mark{e.Name, Extra, e.Confidence})
			}
		}
		var wanted []string
		for _, names := range c.gold.Threats(kind).About {
			wanted = append(wanted, names[0])
		}
		return append(found.against(wanted, nil), marks...), c.gold.Threats(kind).About != nil
	}
}

// aliases scores the further names of the entities that were rightly found.
func (c *comparison) aliases() (marks []Mark, labelled bool) {
	done := map[*goldEntity]bool{}
	for _, e := range c.entities {
		if !e.is(about) || done[e.gold] {
			continue
		}
		done[e.gold] = true
		spellings, found := map[string]string{}, findings{}
		spelling := func(name string) string {
			spellings[nameKey(name)] = cmp.Or(spellings[nameKey(name)], name)
			return spellings[nameKey(name)]
		}
		var wanted []string
		for _, name := range e.gold.names {
			wanted = append(wanted, spelling(name))
		}
		for _, name := range e.names() {
			found.add(spelling(name), e.Confidence)
		}
		// One name in common is what made it the entity, and is no alias.
		ofEntity := found.against(wanted, nil)
		shared := slices.IndexFunc(ofEntity, func(m Mark) bool { return m.Verdict == Right })
		for i, m := range ofEntity {
			if i != shared {
				marks = append(marks, Mark{link(ofEntity[shared].Name, "is", m.Name), m.Verdict, m.Confidence})
			}
		}
	}
	return marks, len(marks) > 0
}
