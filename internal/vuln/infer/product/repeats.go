package product

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// withRepeats adds the places where a name that was found stands again, before its versions. The tagger often
// takes a name only once, and the versions would then go to the product before. A repeat replaces a shorter name within it.
func withRepeats(text string, tokens []token.Token, found []Mention) []Mention {
	known := map[key]Mention{}
	for _, m := range found {
		known[keyOf(text[m.Start:m.End])] = m
	}
	if len(known) == 1 {
		return found
	}
	for r, k := range runs(tokens) {
		repeat, ok := known[k]
		if !ok || !leadsToVersion(tokens, r.end) || tokens[r.end].Joined && tokens[r.end].Kind != token.Mark || tokens[r.first].Joined && !is(tokens, r.first-1, ".", ";", ",") {
			continue
		}
		repeat.Span = spanOf(tokens, r)
		if last := lastBefore(found, repeat.Start); last.End == 0 || keyOf(text[last.Start:last.End]) == k {
			continue
		}
		within := func(m Mention) bool { return repeat.Start <= m.Start && m.End <= repeat.End && m.Span != repeat.Span }
		if !slices.ContainsFunc(found, func(m Mention) bool { return overlap(m.Span, repeat.Span) && !within(m) }) {
			found = append(slices.DeleteFunc(found, within), repeat)
		}
	}
	return found
}

// lastBefore returns the span of the mention that ends nearest before an offset, or an empty one.
func lastBefore(mentions []Mention, offset int) (last intel.Span) {
	for _, m := range mentions {
		if last.End < m.End && m.End <= offset {
			last = m.Span
		}
	}
	return last
}

// headings returns the names that head their versions, as in "Gateway: 1.2, 1.3; Relay Manager: 2.0", where the tagger found none.
func headings(text string, tokens []token.Token, found []Mention) (more []Mention) {
	l, vendor := newList(text, tokens, found), found[0].Vendor
	for i := range tokens {
		if opens := is(tokens, i, "are", "is") && is(tokens, i-1, "affected"); !opens && !is(tokens, i, ";") {
			continue
		}
		r := run{first: i + 1}
		if is(tokens, r.first, strings.ToLower(text[vendor.Start:vendor.End])) {
			r.first++
		}
		if r.end = l.nameEnd(r.first); r.end > r.first && is(tokens, r.end, ":") && leadsToVersion(tokens, r.end) && !slices.Contains(l.taken[r.first:r.end], true) &&
			strings.Count(prose.Key(text), prose.Key(text[tokens[r.first].Start:tokens[r.end-1].End])) > 1 {
			more = append(more, Mention{spanOf(tokens, r), vendor, leastChance})
		}
	}
	return more
}

// leadsToVersion reports whether a version, or a word that announces one, stands at a token.
func leadsToVersion(tokens []token.Token, i int) bool {
	for is(tokens, i, ":", "(", "*", "all") {
		i++
	}
	return i < len(tokens) && tokens[i].Kind == token.Number || is(tokens, i, "version", "versions", "before", "prior", "through", "from", "<", "<=")
}

func spanOf(tokens []token.Token, r run) intel.Span {
	return intel.Span{Start: tokens[r.first].Start, End: tokens[r.end-1].End}
}

func overlap(a, b intel.Span) bool { return a.Start < b.End && b.Start < a.End }
