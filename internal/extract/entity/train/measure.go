package train

import (
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// Scores is how well some reports were read, pooled over them.
type Scores struct {
	// Kept counts the entities that the reports are about. Names counts all named ones, kept or set aside.
	Kept, Names [mention.Shared]tally.Counts
	// Aliases counts the names beside an entity's first; References, the labelled pronouns and phrases.
	Aliases, References tally.Counts
	Reliability         calibrate.Reliability
}

// A Measurement holds the scores with the whole catalogue, and with each report's own malware and actors hidden from it.
type Measurement struct {
	Reports       int
	Whole, Hidden Scores
}

// Measure scores a weights file on labelled reports.
func Measure(weights []byte, reports []labels.Report, cat *catalog.Catalog) (Measurement, error) {
	model, err := entity.Decode(weights)
	if err != nil {
		return Measurement{}, err
	}
	views, err := read(reports, cat)
	if err != nil {
		return Measurement{}, err
	}
	return measure(views, func(*view) *entity.Model { return model })
}

func measure(views []*view, modelFor func(*view) *entity.Model) (Measurement, error) {
	var m Measurement
	for _, v := range views {
		found, err := modelFor(v).Threats(v.text)
		if err != nil {
			return m, fmt.Errorf("the report %q %w", v.report.ID, err)
		}
		s := &m.Hidden
		if !v.hidden {
			s, m.Reports = &m.Whole, m.Reports+1
		}
		s.addEntities(v, found)
		s.addReferences(v, found)
	}
	return m, nil
}

func kindOf(f entity.Found) mention.Kind {
	kind := mention.Malware
	for kind.Entity() != f.Kind {
		kind++
	}
	return kind
}

func (g gold) labelOf(f entity.Found) *label {
	return g.best(kindOf(f), append([]string{f.Name}, f.Aliases...)...)
}

// addEntities counts a finding under its label's kind if it has one. Optional labels count neither way, and a second finding for one entity is wrong.
func (s *Scores) addEntities(v *view, found []entity.Found) {
	seen := map[*label]bool{}
	for _, l := range v.labels {
		if v.exhausts(l.kind) {
			s.Names[l.kind].Gold++
		}
		if l.standing == about {
			s.Kept[l.kind].Gold++
		}
	}
	kept := map[*label]bool{}
	for _, f := range found {
		l, kind := v.labelOf(f), kindOf(f)
		first := l.standing != unlisted && !seen[l]
		if seen[l] = true; l.standing != unlisted {
			kind = l.kind
		}
		if v.exhausts(kind) {
			s.Names[kind].Find(first)
		}
		if first {
			s.addAliases(f, l)
		}
		if l.standing == optional || !v.judges(kind) {
			continue
		}
		right := l.standing == about && !kept[l]
		if s.Reliability.Add(f.Confidence, right); f.Kept() {
			s.Kept[kind].Find(right)
			kept[l] = true
		}
	}
}

func (s *Scores) addAliases(f entity.Found, l *label) {
	cores := func(names []string) []string {
		keys := make([]string, len(names))
		for i, name := range names {
			keys[i] = coreKey(name)
		}
		slices.Sort(keys)
		return slices.Compact(keys)
	}
	got, want := cores(append([]string{f.Name}, f.Aliases...)), cores(l.names)
	shared := len(slices.DeleteFunc(slices.Clone(got), func(key string) bool { return !slices.Contains(want, key) }))
	s.Aliases = s.Aliases.Add(tally.Counts{Gold: len(want) - 1, Found: len(got) - 1, Right: max(shared-1, 0)})
}

func (s *Scores) addReferences(v *view, found []entity.Found) {
	for _, r := range v.report.References {
		if r.Name != "" {
			s.References.Gold++
		}
		for _, f := range found {
			if slices.ContainsFunc(f.References, func(s intel.Span) bool { return s.Overlaps(r.Span) }) {
				s.References.Find(slices.Contains(v.named(r.Name), v.labelOf(f)))
			}
		}
	}
}
