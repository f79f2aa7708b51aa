package train

import (
	"math"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/victim"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A victimCase is a candidate with its labels and the classifiers' answers.
type victimCase struct {
	*victim.Candidate
	role victim.Role
	keys keys
	// weight is 0 where the labels are silent, and small where analysts would differ.
	weight   float64
	mentions [][]float64
	verdict  []float64
}

func (t *trainer) fitVictims() {
	cases, candidates := make([][]*victimCase, len(t.reports)), make([][]*victim.Candidate, len(t.reports))
	var mentions, verdicts lesson
	if t.base.Victims.Mention == nil {
		addPlaceDrills(&mentions, t.catalog)
	}
	for i, r := range t.reports {
		candidates[i] = victim.Candidates(r.in.Input, t.catalog, r.in.Entities)
		for _, candidate := range candidates[i] {
			c := r.victimCase(candidate)
			cases[i] = append(cases[i], c)
			for j, m := range c.Mentions {
				role, weight := r.mentionLesson(c, m.Span)
				mentions.add(r, m.Features, int(role), c.weight*weight, &c.mentions[j])
			}
		}
	}
	t.model.Victims.Mention = mentions.fit(victim.Roles, maxent.Options{L2: 4, MinCount: 5, Rounds: 60, Prior: t.base.Victims.Mention})
	for i, r := range t.reports {
		var chances [][][]float64
		for _, c := range cases[i] {
			chances = append(chances, c.mentions)
		}
		for j, features := range victim.Features(candidates[i], chances) {
			verdicts.add(r, features, int(cases[i][j].role), cases[i][j].weight, &cases[i][j].verdict)
		}
	}
	t.model.Victims.Verdict = verdicts.fit(victim.Roles, maxent.Options{L2: 1, Prior: t.base.Victims.Verdict})
	for i, r := range t.reports {
		t.scores.addVictims(r, cases[i])
	}
}

func (r *report) victimCase(candidate *victim.Candidate) *victimCase {
	c := &victimCase{Candidate: candidate, mentions: make([][]float64, len(candidate.Mentions))}
	sure, optional, labelled := r.victims(c.Kind)
	among := func(labels []string) keys { return r.victimKeys(c.Kind, c.Name, c.Code, labels) }
	switch {
	case !labelled:
	case among(sure) != nil:
		c.role, c.keys, c.weight = victim.Victim, among(sure), 1
	case c.Kind == intel.Country && among(r.Origins) != nil:
		c.role, c.keys, c.weight = victim.Origin, among(r.Origins), 1
	case among(optional) != nil:
		// These are mostly the victims of earlier activity, which are better set aside.
		c.weight = 0.1
	default:
		c.weight = 1
	}
	return c
}

// mentionLesson says what a mention teaches. Of a country that is both a victim and an origin, only cited sentences say which is meant.
func (r *report) mentionLesson(c *victimCase, mention intel.Span) (victim.Role, float64) {
	if c.role != victim.Victim || c.Kind != intel.Country || r.victimKeys(c.Kind, c.Name, c.Code, r.Origins) == nil {
		return c.role, r.mentionWeight(c, mention)
	}
	cited := func(verb intel.RelationType) bool {
		return slices.ContainsFunc(r.Statements, func(s labels.Statement) bool {
			return s.Type == string(verb) && s.Overlaps(mention) && c.keys.has(s.Object)
		})
	}
	if cited(intel.OriginatesFrom) {
		return victim.Origin, float64(class(!cited(intel.Targets)))
	}
	return victim.Victim, float64(class(cited(intel.Targets)))
}

// mentionWeight trusts the sentence that a label cites. Of a victim's other mentions, some show nothing.
func (r *report) mentionWeight(c *victimCase, mention intel.Span) float64 {
	if slices.ContainsFunc(r.Statements, func(s labels.Statement) bool { return s.Overlaps(mention) && c.keys.has(s.Object) }) {
		return 1
	}
	if c.role == victim.Bystander {
		return 1 / math.Sqrt(float64(len(c.Mentions)))
	}
	if c.Kind == intel.System {
		return 0.5 / float64(len(c.Mentions))
	}
	return 1 / float64(len(c.Mentions))
}

func (s *Scores) addVictims(r *report, cases []*victimCase) {
	for _, kind := range []intel.EntityKind{intel.Country, intel.Region, intel.Sector, intel.System, intel.Origin} {
		sure, _, _ := r.victims(kind)
		row, missed := s.row(victimTable, string(kind)), slices.Clone(sure)
		role, candidate := victim.Victim, kind
		if kind == intel.Origin {
			role, candidate = victim.Origin, intel.Country
		}
		for _, c := range cases {
			if c.Kind == candidate && c.weight == 1 {
				chance, believed := c.Plays(role, c.verdict, c.mentions)
				labelled := r.victimKeys(c.Kind, c.Name, c.Code, sure)
				row.Judge(believed, labelled != nil)
				s.calibration(victimTable).Add(chance, labelled != nil)
				missed = slices.DeleteFunc(missed, labelled.has)
			}
		}
		row.Gold += len(missed)
	}
}
