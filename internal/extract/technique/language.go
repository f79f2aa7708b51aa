package technique

import (
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// englishness is above 0 for a sentence that looks English, below 0 for one in
// another language, and 0 where nothing tells, as in a command or a heading.
func englishness(text string) int {
	balance, foreignBytes := 0, 0
	for span := range prose.Words(text, intel.Span{End: len(text)}) {
		switch text[span.Start:span.End] {
		case "the", "The", "and", "of", "to", "is", "are", "with", "that", "this", "This", "it", "It", "from", "by", "for", "which":
			balance++
		// The commonest small words of German, Dutch, French, Spanish, Portuguese, Italian, Polish, Turkish and Indonesian.
		case "der", "die", "das", "und", "ist", "wird", "werden", "mit", "von", "den", "eine", "ein", "zu", "für", "auf",
			"het", "een", "van", "le", "la", "les", "des", "une", "un", "est", "et", "pour", "dans", "du", "de", "en",
			"el", "los", "las", "una", "que", "para", "por", "con", "se", "uma", "um", "não", "il", "di", "che",
			"się", "jest", "oraz", "na", "bir", "ve", "için", "yang", "dan", "untuk":
			balance--
		}
	}
	for _, r := range text {
		if r >= utf8.RuneSelf && unicode.IsLetter(r) {
			foreignBytes += utf8.RuneLen(r)
		}
	}
	// An English sentence may quote a lure's title in another script.
	if foreignBytes*4 > len(text) && balance < 2 {
		return -1
	}
	return balance
}

// inEnglish returns the passages that the model can read. In a report that is
// mostly in another language, those are its code and what is plainly English.
func inEnglish(doc *intel.Document, passages []passage) []passage {
	verdicts, lead := make([]int, len(passages)), 0
	for i, p := range passages {
		if p.kind != intel.Code {
			verdicts[i] = englishness(doc.Slice(p.Span))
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
