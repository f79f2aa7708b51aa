package mention

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
)

// Spellings returns the ways in which the report writes a name:
// first the usual one, preferring capitals, and then longer forms such as "Foo RAT" and "Win32/Foo.A".
func (t *Text) Spellings(n *Name) []string {
	const most = 4
	counts, usual := map[string]int{}, ""
	var longer []string
	for _, m := range n.Mentions {
		written := t.Written(m.Range)
		if counts[written]++; t.Tokens[m.First].capital {
			counts[written] += 2
		}
		if counts[written] > counts[usual] {
			usual = written
		}
		if full := t.fullForm(m.Range, n.Kind); full != m.Range && t.standsInProse(full) && len(longer) < most && !slices.Contains(longer, t.Written(full)) {
			longer = append(longer, t.Written(full))
		}
	}
	return append([]string{usual}, longer...)
}

// fullForm widens a mention of malware to the detection name that holds it, or to the capitalised epithet after it.
func (t *Text) fullForm(r Range, kind Kind) Range {
	if kind.Family() != Malware {
		return r
	}
	full := r
	for full.Len() < r.Len()+3 && isDetectionGap(t.Gap(full.First)) && isPlatform(t.Near(full.First, -1).Text) {
		full.First--
	}
	switch next := t.Near(r.End-1, 1); {
	case full != r && t.Gap(r.End) == ".":
		full.End++
	case full == r && t.Gap(r.End) == " " && next.Class == MalwareNoun && isEpithet(next.Text) && t.Tokens[r.End].capital:
		full.End++
	}
	return full
}

// standsInProse reports whether some tokens are a whole name in a sentence of the narrative.
// The signatures in a list of detections, and pieces of them, are nobody's aliases.
func (t *Text) standsInProse(r Range) bool {
	const fewestOthers = 5
	s := t.SentenceOf(r.First)
	return s.Section == outline.Narrative && s.Block == intel.Paragraph && s.Len()-r.Len() >= fewestOthers && !s.TitleCase && !t.IsFragment(r)
}

// IsFragment reports whether some tokens are only a piece of an identifier, as "AJ" is of "Foo.AJ".
func (t *Text) IsFragment(r Range) bool {
	tied := func(gap string) bool { return gap == "." || gap == "_" }
	return tied(t.Gap(r.First)) || tied(t.Gap(r.End))
}
