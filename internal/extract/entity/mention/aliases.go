package mention

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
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
	full, next := t.detection(r), t.Near(r.End-1, 1)
	if full == r && t.Gap(r.End) == " " && next.Class == MalwareNoun && isEpithet(next.Text) && t.Tokens[r.End].capital {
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

// Shortens reports whether a name is only a piece of a longer one, and would not tell what it means outside this report.
func (t *Text) Shortens(short, long *Name) bool {
	r := short.Mentions[0].Range
	core := prose.Key(Core(t.Written(long.Mentions[0].Range)))
	core = strings.TrimPrefix(core, "operation")
	return r.Len() == 1 && t.isOrdinary(r) && short.Key != core && strings.Contains(core, short.Key) && (short.Entry() == nil || short.Entry() != long.Entry())
}
