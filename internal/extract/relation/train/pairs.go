package train

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A pairCase is a pair with its labels and the classifiers' answers.
type pairCase struct {
	*pair.Pair
	// known says that the labels settle whether it is related. types is how, and cited where.
	known bool
	types []intel.RelationType
	cited []labels.Statement

	// optional says that analysts would differ on keeping an end.
	optional bool

	statements, verbs [][]float64
	verdict           []float64
}

func (c *pairCase) related() bool { return len(c.types) > 0 }

func (c *pairCase) citation(s pair.Statement) int {
	return slices.IndexFunc(c.cited, func(cited labels.Statement) bool { return cited.Overlaps(s.Span) })
}

func (t *trainer) fitPairs() {
	var statements, verbs, verdicts lesson
	if t.base.Statement == nil {
		addDrills(&statements, &verbs)
	}
	for _, r := range t.reports {
		r.pairs = pair.Find(r.cast)
		for _, p := range r.pairs {
			c := r.pairCase(p)
			r.cases = append(r.cases, c)
			for i, s := range p.Statements {
				related, weight := c.lesson(s)
				statements.add(r, s.Features, class(related), weight, &c.statements[i])
				if len(p.Types) > 1 {
					verb, weight := c.verbLesson(s)
					verbs.add(r, s.Features, verb, weight, &c.verbs[i])
				}
			}
		}
	}
	t.model.Statement = statements.fit(2, maxent.Options{L2: 2.5, MinCount: 4, Rounds: 80, Prior: t.base.Statement})
	t.model.Verb = verbs.fit(len(pair.Verbs()), maxent.Options{L2: 1, MinCount: 2, Prior: t.base.Verb})
	for _, r := range t.reports {
		var chances [][]float64
		for _, c := range r.cases {
			chances = append(chances, yes(c.statements))
		}
		for i, features := range pair.Features(r.pairs, chances) {
			verdicts.add(r, features, class(r.cases[i].related()), float64(class(r.cases[i].known)), &r.cases[i].verdict)
		}
	}
	t.model.Pair = verdicts.fit(2, maxent.Options{L2: 5, Prior: t.base.Pair})
	for _, r := range t.reports {
		t.scores.addPairs(r)
	}
}

func (r *report) pairCase(p *pair.Pair) *pairCase {
	c := &pairCase{Pair: p, statements: make([][]float64, len(p.Statements)), verbs: make([][]float64, len(p.Statements))}
	source, target := r.keys(p.Source), r.keys(p.Target)
	c.types = r.typesBetween(source, target, p.Types)
	for _, s := range r.Statements {
		if c.related() && source.has(s.Subject) && target.has(s.Object) {
			c.cited = append(c.cited, s)
		}
	}
	c.optional = r.optional(p.Source.Kind, source) || r.optional(p.Target.Kind, target)
	// Two names of one labelled entity are the entity model's fault, and no lesson.
	twins := p.Source.Kind == p.Target.Kind && slices.ContainsFunc(source, target.has)
	c.known = r.Relations != nil && source != nil && target != nil && !twins && (c.related() || r.lists(p.Family()))
	return c
}

// typesBetween returns the labelled relations of two members, each as one of the types that their kinds allow.
func (g gold) typesBetween(source, target keys, allowed []intel.RelationType) (types []intel.RelationType) {
	for _, r := range g.Relations {
		verb := intel.RelationType(r.Type)
		if !source.has(r.Subject) || !target.has(r.Object) {
			continue
		}
		switch {
		case slices.Contains(allowed, verb):
			types = append(types, verb)
		case delivers(verb) && delivers(allowed[0]) || verb == intel.Targets && allowed[0] == intel.Exploits:
			types = append(types, allowed[0])
		}
	}
	return types
}

func delivers(verb intel.RelationType) bool {
	return verb == "delivers" || verb == intel.Drops || verb == intel.Downloads || verb == intel.Uses
}

// lists reports whether the labels can be taken to list every relation of a family.
func (g gold) lists(family intel.RelationType) bool {
	// Our labels give at most so many addresses for a report.
	const maxAddresses = 3
	n := 0
	for _, r := range g.Relations {
		n += class(r.Type == string(family))
	}
	switch family {
	case intel.CommunicatesWith:
		return n < maxAddresses && g.Statements != nil
	case intel.Uses, intel.Drops:
		return true
	default:
		// Labels that cite no sentences may cover only some types.
		return n > 0 || g.Statements != nil
	}
}

// lesson says what a statement teaches. Labels cite a relation's best sentences, so its other ones are only probably right.
func (c *pairCase) lesson(s pair.Statement) (related bool, weight float64) {
	switch {
	case !c.known:
		return false, 0
	case !c.related():
		return false, 0.5
	case c.citation(s) >= 0:
		return true, 1
	case s.Implied():
		return true, 0.04 / float64(len(c.Statements))
	}
	return true, 0.4 / float64(len(c.Statements))
}

func (c *pairCase) verbLesson(s pair.Statement) (verb int, weight float64) {
	if i := c.citation(s); i >= 0 && c.known {
		verb = slices.Index(pair.Verbs(), intel.RelationType(c.cited[i].Type))
		return max(verb, 0), float64(class(verb >= 0))
	}
	if related, weight := c.lesson(s); related {
		return slices.Index(pair.Verbs(), c.types[0]), weight
	}
	return 0, 0
}
