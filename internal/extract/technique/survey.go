package technique

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
)

// A Lead is a technique that a report may describe.
type Lead struct {
	ID         string
	Confidence float64
	// Places starts with the passage that speaks most for it.
	Places []intel.Span
}

// A Survey is the classifier's view of one report, however unsure, for a second reader to choose from.
type Survey struct {
	// Leads is in order of id.
	Leads []Lead

	report report
	attack *catalog.Attack
	model  *classifier.Model
}

// Survey reads one report.
func (e *Extractor) Survey(in Input) (*Survey, error) {
	model, err := e.model()
	if err != nil {
		return nil, err
	}
	s := &Survey{report: readReport(in), attack: e.cat.Attack(), model: model}
	for _, c := range candidates(s.report, s.attack, model) {
		if c.SetAside == "" && !isTactic(c.ID) {
			lead := Lead{ID: c.ID, Confidence: c.confidence(model.TechniqueScale)}
			for _, h := range c.quotable() {
				lead.Places = append(lead.Places, h.Span)
			}
			s.Leads = append(s.Leads, lead)
		}
	}
	return s, nil
}

// Covers reports whether the report is about a domain.
func (s *Survey) Covers(domain intel.Domain) bool { return slices.Contains(s.report.domains, domain) }

// Objection returns the reason why a part of a sentence cannot show a technique in use, or "" if it can.
func (s *Survey) Objection(part intel.Span) string {
	return s.report.passages[max(intel.Locate(s.report.passages, part.Start), 0)].objection(part)
}

// Suggest returns, for each English text, the chance of each technique if that were all that the report said of it.
func (s *Survey) Suggest(texts []string) []map[string]float64 {
	scored, _ := s.model.Score(texts)
	chances := make([]map[string]float64, len(texts))
	for i, scores := range scored {
		chances[i] = map[string]float64{}
		for _, score := range scores {
			for _, id := range current(s.attack, score.Label, s.report.domains) {
				if c := (Candidate{ID: id, hits: []hit{{margin: score.Margin, label: score.Label}}}); !isTactic(id) {
					chances[i][id] = max(chances[i][id], c.confidence(s.model.TechniqueScale))
				}
			}
		}
	}
	return chances
}
