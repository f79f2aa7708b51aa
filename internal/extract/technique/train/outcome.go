package train

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
	"github.com/dossier-cti/dossier/internal/ml/calibrate"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

// An outcome is the support for a label in a held-out report, and whether the report has the label.
type outcome struct {
	calibrate.Sample
	label  string
	report *Report
}

// outcomes reads a report as extraction does, and says which of the candidates were right.
func (r *Report) outcomes(attack *catalog.Attack, model *classifier.Model) (techniques, tactics []outcome) {
	for _, c := range technique.Candidates(r.input(), attack, model) {
		right, known := r.has(attack, c.ID)
		if c.SetAside != "" || !known {
			continue
		}
		o := outcome{calibrate.Sample{Scores: c.Support(), Right: right}, c.ID, r}
		if _, ok := attack.Technique(c.ID); ok {
			techniques = append(techniques, o)
		} else {
			tactics = append(tactics, o)
		}
	}
	return techniques, tactics
}

// has reports whether the report's labels bear out a technique or tactic, and whether they can tell.
func (r *Report) has(attack *catalog.Attack, id string) (right, known bool) {
	if ref, _ := attack.Ref(id); !r.Scope.judges(ref) {
		return false, false
	}
	if i := slices.IndexFunc(attack.Tactics, func(t catalog.Tactic) bool { return t.ID == id }); i >= 0 {
		surely, maybe := serves(attack, r.Labels, attack.Tactics[i])
		return surely, surely || !maybe
	}
	return covers(r.Labels, id), true
}

func (r *Report) input() technique.Input {
	doc := plain.Read(r.Text).Document()
	return technique.Input{Doc: doc, Outline: outline.Of(doc)}
}
