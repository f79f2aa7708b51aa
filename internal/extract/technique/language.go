package technique

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/language"
)

// inEnglish returns the passages that the model can read. In a report that is
// mostly in another language, those are its code and what is plainly English.
func inEnglish(doc *intel.Document, passages []passage) []passage {
	verdicts, lead := make([]int, len(passages)), 0
	for i, p := range passages {
		if p.kind != intel.Code {
			verdicts[i] = language.Englishness(doc.Slice(p.Span))
			lead += max(-1, min(1, verdicts[i]))
		}
	}
	var readable []passage
	for i, p := range passages {
		if p.kind == intel.Code || verdicts[i] > 1 || verdicts[i] >= 0 && lead >= 0 {
			readable = append(readable, p)
		}
	}
	return readable
}
