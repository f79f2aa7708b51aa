// Package victim decides which of the countries, regions, sectors and systems in a report were attacked.
//
// Lists and wording give the candidates. One classifier reads each mention, and
// a second weighs all the mentions of a candidate into a calibrated verdict.
package victim

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A Model is the two classifiers.
type Model struct{ Mention, Verdict *maxent.Model }

// Find returns the victims, the attacker's origins, and the candidates that were set aside.
func (m Model) Find(in entity.Input, cat *catalog.Catalog, threats []entity.Found) []entity.Found {
	candidates := Candidates(in, cat, threats)
	chances := make([][][]float64, len(candidates))
	for i, c := range candidates {
		for _, mention := range c.Mentions {
			chances[i] = append(chances[i], m.Mention.Probabilities(mention.Features))
		}
	}
	var found []entity.Found
	for i, features := range Features(candidates, chances) {
		c, verdict := candidates[i], m.Verdict.Probabilities(features)
		chance, attacked := c.Plays(Victim, verdict, chances[i])
		victim, best := c.found(in.Doc, c.Kind, Victim, chance, chances[i])
		chance, home := c.Plays(Origin, verdict, chances[i])
		if home {
			origin, _ := c.found(in.Doc, intel.Origin, Origin, chance, chances[i])
			found = append(found, origin)
		}
		switch {
		case attacked:
		case home:
			victim.SetAside = "named as the attacker's origin, not as a victim"
		case c.Kind != intel.Country && verdict[Victim] < keepFrom/3 && best.excuse != spared && best.excuse != hosting:
			// "Power" and "Windows" are in most reports. Only a near miss is worth a reader's time.
			continue
		case best.excuse != "":
			victim.SetAside = string(best.excuse)
		default:
			victim.SetAside = "not named as a target"
		}
		found = append(found, victim)
	}
	return found
}

// found makes the entity for one of a candidate's roles, and returns the mention that shows it best.
func (c *Candidate) found(doc *intel.Document, kind intel.EntityKind, role Role, chance float64, chances [][]float64) (entity.Found, Mention) {
	f := entity.Found{Entity: intel.Entity{Kind: kind, Name: c.Name, Code: c.Code}}
	f.ID, f.Method, f.Confidence = intel.FindingID(string(kind), prose.Key(c.Name)), "victim-model", maxent.Rounded(chance)
	order := make([]int, len(c.Mentions))
	for i := range order {
		order[i] = i
	}
	// "Windows" counts wherever it stands, but a sentence about an attack shows a reader most.
	worth := func(i int) float64 {
		if role == Victim && !c.Mentions[i].attack {
			return c.chance(chances, i, role) / 2
		}
		return c.chance(chances, i, role)
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(worth(b), worth(a)) })
	// A victim's name also stands where it means something else, and those places show nothing.
	for i, mention := range c.Mentions {
		if worth(i) >= worth(order[0])/3 {
			f.Mentions = append(f.Mentions, mention.Span)
		}
	}
	for _, i := range order[:min(len(f.Mentions), intel.MaxEvidence)] {
		f.Evidence = append(f.Evidence, doc.Cite(c.Mentions[i].Span))
	}
	return f, c.Mentions[order[0]]
}
