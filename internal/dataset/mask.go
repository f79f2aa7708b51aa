package dataset

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/technique"
)

// masked is a text with parts cut out of it.
type masked struct {
	text string
	cuts []cut
}

// A cut is a span of the original, and the place in the text where it would stand.
type cut struct {
	intel.Span
	at int
}

// maskIDs cuts out ATT&CK's ids, with the brackets and commas that would still show where they stood.
func maskIDs(text string) masked {
	var runs []intel.Span
	for _, id := range technique.IDSpans(text) {
		if last := len(runs) - 1; last >= 0 && strings.Trim(text[runs[last].End:id.Start], " ,;/") == "" {
			runs[last].End = id.End
		} else {
			runs = append(runs, id)
		}
	}
	var m masked
	var kept strings.Builder
	done := 0
	for _, run := range runs {
		before, after := text[done:run.Start], text[run.End:]
		for _, pair := range []string{"()", "[]"} {
			if strings.HasSuffix(before, pair[:1]) && strings.HasPrefix(after, pair[1:]) {
				before, run.End = strings.TrimRight(before[:len(before)-1], " "), run.End+1
			}
		}
		kept.WriteString(before)
		run.Start, done = done+len(before), run.End
		m.cuts = append(m.cuts, cut{run, kept.Len()})
	}
	m.text = kept.String() + text[done:]
	return m
}

// move returns what is left of a span of the original.
func (m masked) move(s intel.Span) intel.Span {
	move := func(offset int) int {
		if i := intel.Locate(m.cuts, offset); i >= 0 {
			return m.cuts[i].at + max(0, offset-m.cuts[i].End)
		}
		return offset
	}
	return intel.Span{Start: move(s.Start), End: move(s.End)}
}
