package wording

import (
	"cmp"
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

// phrase keeps punctuation and names as words, so that a cue may hold "," or "<actor>".
func (w Words) phrase() prose.Phrase {
	var b strings.Builder
	b.Grow(8*len(w) + 1)
	b.WriteByte(' ')
	for _, word := range w {
		b.WriteString(cmp.Or(word.lower, word.Stem))
		b.WriteByte(' ')
	}
	return prose.Phrase(b.String())
}

// Says reports whether the words hold one of the cues.
func (w Words) Says(cues prose.Cues) bool { return w.phrase().Has(cues) }

// Opens reports whether the words start with one of the cues.
func (w Words) Opens(cues prose.Cues) bool { return w.phrase().StartsWith(cues) }

// Closes reports whether the words end with one of the cues.
func (w Words) Closes(cues prose.Cues) bool { return w.phrase().EndsWith(cues) }

// Since returns the words after the last of the cues, and whether there is one.
func (w Words) Since(cues prose.Cues) (Words, bool) {
	if p := w.phrase(); p.Has(cues) {
		for n := len(w); n > 0; n, p = n-1, p.DropLast() {
			if p.EndsWith(cues) {
				return w[n:], true
			}
		}
	}
	return nil, false
}
