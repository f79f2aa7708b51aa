package product

import (
	"slices"
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// siblings returns the names that the tagger passed over in a list of products with versions, as NVD spells
// them otherwise: the "iOS" of "watchOS 8.5, iOS 15.4". Their versions would else go to the product before.
func siblings(text string, tokens []token.Token, path []int, found []Mention) (more []Mention) {
	for i := 1; i+1 < len(tokens); i++ {
		t, before := tokens[i], tokens[i-1].Lower
		if path[i] != outside || t.Kind != token.Word || tokens[i+1].Kind != token.Number || before != "," && before != "and" && before != "in" {
			continue
		}
		written := text[t.Start:t.End]
		mixed := written[1:] != strings.ToLower(written[1:]) && written != strings.ToUpper(written)
		if mixed && !slices.ContainsFunc(found, func(m Mention) bool { return m.Start <= t.Start && t.Start < m.End }) {
			more = append(more, Mention{Span: t.Span, Confidence: leastChance})
		}
	}
	return more
}

// A list follows an enumeration of products past those that the tagger found.
type list struct {
	text   string
	tokens []token.Token
	found  []Mention
	// taken marks the tokens of the products that are known.
	taken []bool
}

func newList(text string, tokens []token.Token, found []Mention) *list {
	l := &list{text, tokens, found, make([]bool, len(tokens))}
	for _, m := range found {
		l.take(runOf(tokens, m.Span))
	}
	return l
}

func (l *list) take(r run) {
	for i := r.first; i < r.end; i++ {
		l.taken[i] = true
	}
}

// rest returns the names that are listed after a product: "Gateway before 2, Relay before 3", "Gateway, Relay and Agent".
func (l *list) rest() (more []Mention) {
	for _, m := range l.found {
		for at := runOf(l.tokens, m.Span).end; ; {
			r, ok := l.next(at, l.text[m.Vendor.Start:m.Vendor.End])
			if !ok {
				break
			}
			l.take(r)
			at = r.end
			more = append(more, Mention{spanOf(l.tokens, r), m.Vendor, leastChance})
		}
	}
	return more
}

// next returns the item after the name that ends at a token, if the list goes on.
func (l *list) next(at int, vendor string) (r run, ok bool) {
	r.first = l.pastVersions(at)
	versioned := slices.ContainsFunc(l.tokens[at:r.first], func(t token.Token) bool { return t.Kind == token.Number })
	if r.first == at || !is(l.tokens, r.first-1, ",", ";", "and") {
		return r, false
	}
	last := is(l.tokens, r.first-1, "and")
	if is(l.tokens, r.first, strings.ToLower(vendor)) {
		r.first++
	}
	if r.end = l.nameEnd(r.first); r.end == r.first || slices.Contains(l.taken[r.first:r.end], true) || l.isQualifier(r) {
		return r, false
	}
	// After "In Gateway before 2," comes the subject of the sentence, which has no versions.
	after := l.tokens[r.end:l.pastVersions(r.end)]
	if slices.ContainsFunc(after, func(t token.Token) bool { return t.Lower == "versions" || isDotted(t) }) {
		return r, true
	}
	// A plugin's name is often a list of what it does.
	if versioned || strings.Contains(l.text, "WordPress") {
		return r, false
	}
	end := r.end + len(after)
	return r, is(l.tokens, end-1, ",", "and") && (last || l.nameEnd(end) > end) ||
		last && (end == len(l.tokens) || isFullStop(l.tokens[end:]) || is(l.tokens, end, "contain", "contains", "allow", "allows", "could", "are", "have", "devices", "products"))
}

// isQualifier is true of an edition of the product before, and of a title's end.
func (l *list) isQualifier(r run) bool {
	return is(l.tokens, r.first, "lts", "r2") || is(l.tokens, r.end-1, "vulnerability") ||
		r.end == r.first+1 && is(l.tokens, r.first, "server", "client", "advanced", "standard", "enterprise", "pro", "premium", "ee", "ce")
}

func isFullStop(rest []token.Token) bool {
	return rest[0].Lower == "." && (len(rest) == 1 || !rest[1].Joined)
}

// pastVersions passes versions, the words around them, brackets and separators.
func (l *list) pastVersions(i int) int {
	const longestBracket = 24
	for ; i < len(l.tokens) && !l.taken[i]; i++ {
		if l.tokens[i].Lower == "(" {
			i += max(0, slices.IndexFunc(l.tokens[i:min(len(l.tokens), i+longestBracket)], func(t token.Token) bool { return t.Lower == ")" }))
		} else if l.tokens[i].Kind != token.Number && !is(l.tokens, i, ",", ";", ":", "<", "<=", "and", "all", "software", "firmware", "version", "versions",
			"before", "prior", "to", "through", "up", "including", "earlier", "than", "below") {
			break
		}
	}
	return i
}

// nameEnd returns the end of the words with a capital, and the numbers of a model, that start at a token.
func (l *list) nameEnd(first int) int {
	end := first
	for i := first; i < min(len(l.tokens), first+maxNameTokens); i++ {
		t := l.tokens[i]
		switch {
		case i > first && t.Joined && t.IsMark("-_/"):
			continue
		case t.Kind == token.Mark || is(l.tokens, i, "software", "firmware", "version", "versions", "all", "the", "this", "a", "an", "cve", "update", "build"):
			return end
		case t.Kind == token.Number && (i == first || t.Lower[0] == 'v' || strings.Contains(t.Lower, ".") && !t.Joined):
			return end
		case t.Kind == token.Word && (i == first || !t.Joined) && !strings.ContainsFunc(l.text[t.Start:t.End], unicode.IsUpper):
			return end
		}
		end = i + 1
	}
	return end
}

// is reports whether there is a token at an index, and it is one of some words.
func is(tokens []token.Token, i int, words ...string) bool {
	return i >= 0 && i < len(tokens) && slices.Contains(words, tokens[i].Lower)
}

// runOf returns the tokens of a mention.
func runOf(tokens []token.Token, span intel.Span) run {
	at := func(offset int) int {
		i, _ := slices.BinarySearchFunc(tokens, offset, func(t token.Token, offset int) int { return t.Start - offset })
		return i
	}
	return run{at(span.Start), at(span.End)}
}
