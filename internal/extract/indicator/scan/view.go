package scan

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A view is a text with its defanging undone and its invisible characters
// removed, and the way back to the original's offsets.
type view struct {
	text  string
	edits []edit
}

// An edit says that the bytes from in the original became the bytes to in the view.
type edit struct {
	from, to intel.Span
	defang   bool
}

// newView also removes the line breaks at the sorted offsets in wraps.
func newView(text string, wraps []int) view {
	var (
		out    []byte
		edits  []edit
		copied int
	)
	for i := 0; i < len(text); i++ {
		if isPlain(text[i]) {
			continue
		}
		var (
			from   = intel.Span{Start: i}
			with   string
			defang bool
		)
		switch c := text[i]; {
		case c == '[' || c == '(' || c == '{' || c == '<':
			if from, with = bracketed(text, i, copied); from.End == 0 && isHalfMark(text, i, "[.") {
				from, with = intel.Span{Start: i, End: i + 2}, "."
			}
			defang = true
		case c == ']' && i > copied && isHalfMark(text, i-1, ".]"):
			from, with, defang = intel.Span{Start: i - 1, End: i + 1}, ".", true
		case c == '\\' && escapesHostDot(text, i):
			// Patterns escape every dot, so this says nothing of the value's danger.
			from.End, with = i+2, "."
		case c == '\n' && len(wraps) > 0:
			if _, wrapped := slices.BinarySearch(wraps, i); wrapped {
				from.End = i + 1
			}
		case c >= 0xc2:
			from.End, with = plainForm(text, i)
		}
		if from.End == 0 {
			continue
		}
		if out == nil {
			out = make([]byte, 0, len(text))
		}
		out = append(append(out, text[copied:from.Start]...), with...)
		edits = append(edits, edit{from, intel.Span{Start: len(out) - len(with), End: len(out)}, defang})
		copied, i = from.End, from.End-1
	}
	if edits == nil {
		return view{text: text}
	}
	return view{string(append(out, text[copied:]...)), edits}
}

// isPlain rules out most bytes with one test: lower-case letters and the space start no edit.
func isPlain(c byte) bool { return c-'a' < 26 || c == ' ' }

// bracketed reads a mark such as "[.]" or "(at)" at i. It returns an empty span if there is none.
func bracketed(text string, i, floor int) (intel.Span, string) {
	window := text[i+1 : min(i+8, len(text))]
	n := strings.IndexAny(window, "])}>")
	if n <= 0 {
		return intel.Span{}, ""
	}
	span := intel.Span{Start: i, End: i + n + 2}
	mark := strings.TrimSpace(window[:n])
	switch {
	case mark == "." || mark == "," && text[i] == '[' || strings.EqualFold(mark, "dot"):
		mark = "."
	case mark == "@" || strings.EqualFold(mark, "at"):
		mark = "@"
	case text[i] == '[' && prose.Among(mark, ": :// / // :/ :: t tt x xx"):
		return span, mark
	default:
		return intel.Span{}, ""
	}
	// "a [.] b" is one value, and so is one that a line break meets at its mark.
	isGap := func(at int, gaps string) bool { return at >= floor && at < len(text) && oneOf(text[at], gaps) }
	spaced := isGap(i-1, " ") && isGap(span.End, " ")
	if spaced || isGap(i-1, "\n") && i > 1 && isAlnum(text[i-2]) {
		span.Start--
	}
	if spaced || isGap(span.End, "\n") && span.End+1 < len(text) && isAlnum(text[span.End+1]) {
		span.End++
	}
	return span, mark
}

// isHalfMark reports whether a mark that lost one bracket stands at i, inside a name.
func isHalfMark(text string, i int, mark string) bool {
	after := text[min(len(text), i+len(mark)):]
	if i == 0 || !strings.HasPrefix(text[i:], mark) || !isAlnum(text[i-1]) || after == "" || !isAlnum(after[0]) {
		return false
	}
	// "heron[.com]" has both.
	n := strings.IndexAny(after[:min(len(after), maxLabel)], "[] \n")
	return n < 0 || after[n] != ']'
}

// escapesHostDot tells the "\." in portal\.example\.com from the one in C:\Users\.cache.
func escapesHostDot(text string, i int) bool {
	if i == 0 || i+2 >= len(text) || text[i+1] != '.' || !isAlnum(text[i-1]) || !isAlnum(text[i+2]) {
		return false
	}
	const reach = 100
	before, after := text[max(0, i-reach):i], text[i:min(len(text), i+reach)]
	if end := strings.IndexAny(after, " \n\t"); end >= 0 {
		after = after[:end]
	}
	word := before[strings.LastIndexAny(before, " \n\t")+1:] + after
	return strings.Count(word, `\`) == strings.Count(word, `\.`)
}

// plainForm returns the end of the typographic character at i and what stands for it, or 0.
func plainForm(text string, i int) (int, string) {
	r, size := utf8.DecodeRuneInString(text[i:])
	switch {
	case r == '\u00ad' && strings.HasPrefix(text[i+size:], "\n"):
		return i + size + 1, ""
	case r == '‐' || r == '‑' || r == '−':
		return i + size, "-"
	case r == '․', r == '。' && i > 0 && isAlnum(text[i-1]) && i+size < len(text) && (isLower(text[i+size]) || isDigit(text[i+size])):
		return i + size, "."
	case r == 'ﬁ':
		return i + size, "fi"
	case r == 'ﬂ':
		return i + size, "fl"
	case r == 'ﬀ':
		return i + size, "ff"
	case unicode.Is(unicode.Zs, r):
		return i + size, " "
	case unicode.Is(unicode.Cf, r):
		return i + size, ""
	}
	return 0, ""
}

// original maps a range of the view back, and says whether it was defanged.
func (v view) original(start, end int) (span intel.Span, defanged bool) {
	first := sort.Search(len(v.edits), func(i int) bool { return v.edits[i].to.End > start })
	span = intel.Span{Start: start, End: end}
	if first > 0 {
		shift := v.edits[first-1].from.End - v.edits[first-1].to.End
		span = intel.Span{Start: start + shift, End: end + shift}
	}
	for _, e := range v.edits[first:] {
		if e.to.Start >= end {
			break
		}
		if e.to.Start <= start {
			span.Start = e.from.Start
		}
		span.End = e.from.End + max(0, end-e.to.End)
		defanged = defanged || e.defang
	}
	return span, defanged
}
