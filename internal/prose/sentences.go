// Package prose divides report text into sentences and words.
package prose

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
)

// Sentences divides blocks into sentences. A heading, a table row and a line of code are one each.
//
// A general splitter cuts at the dots in file names, versions and defanged
// addresses. Here a sentence ends only where white space and a fresh start follow.
func Sentences(text string, blocks []intel.Block) []intel.Span {
	spans := make([]intel.Span, 0, len(text)/96+1)
	for _, block := range blocks {
		start := block.Start
		cut := func(end int) {
			if span := trim(text, intel.Span{Start: start, End: end}); span.Len() > 0 {
				spans = append(spans, span)
			}
			start = end
		}
		switch block.Kind {
		case intel.Code:
			for line := range Lines(text, block.Span) {
				cut(line.End)
			}
		case intel.Paragraph, intel.ListItem:
			for end := range sentenceEnds(text[block.Start:block.End]) {
				cut(block.Start + end)
			}
		default:
		}
		cut(block.End)
	}
	return spans
}

// Lines yields the lines within a span of text, trimmed, less the empty ones.
func Lines(text string, within intel.Span) iter.Seq[intel.Span] {
	return func(yield func(intel.Span) bool) {
		at := within.Start
		for line := range strings.Lines(text[within.Start:within.End]) {
			span := trim(text, intel.Span{Start: at, End: at + len(line)})
			if at += len(line); span.Len() > 0 && !yield(span) {
				return
			}
		}
	}
}

func sentenceEnds(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < len(text); i++ {
			end := 0
			switch text[i] {
			case '.', '!', '?':
				end = endAfterStop(text, i)
			case '\n':
				if endsEntry(text, i) {
					end = i
				}
			case "。"[0]:
				if strings.HasPrefix(text[i:], "。") {
					end = i + len("。")
				}
			}
			if end > 0 && !yield(end) {
				return
			}
		}
	}
}

// endAfterStop returns where the sentence ends if the mark at i ends one, or else 0.
func endAfterStop(text string, i int) int {
	rest := text[i+1:]
	// Closing quotes belong to the sentence. The bound keeps runs of them linear.
	closers := rest[:min(len(rest), 9)]
	rest = rest[len(closers)-len(strings.TrimLeft(closers, `"')*”’`)):]
	next := strings.TrimLeftFunc(rest, unicode.IsSpace)
	if len(next) == len(rest) {
		return 0
	}
	if r, _ := utf8.DecodeRuneInString(next); unicode.IsLower(r) {
		return 0
	}
	if text[i] == '.' && endsInAbbreviation(text[:i]) {
		return 0
	}
	return len(text) - len(rest)
}

func endsInAbbreviation(text string) bool {
	tail := text[max(0, len(text)-8):]
	word := tail[strings.LastIndexAny(tail, " \n\t(")+1:]
	if len(word) == 1 {
		return word[0] >= 'A' && word[0] <= 'Z' && word != "C"
	}
	switch strings.ToLower(word) {
	case "e.g", "i.e", "a.k.a", "aka", "vs", "cf", "fig", "no", "mr", "mrs", "ms", "dr", "st", "approx", "ver",
		"u.s", "u.k", "u.n", "e.u", "u.a.e", "inc", "ltd", "co", "corp", "al",
		"jan", "feb", "mar", "apr", "jun", "jul", "aug", "sep", "sept", "oct", "nov", "dec":
		return true
	}
	return false
}

// endsEntry reports whether the line break at i lies between entries of a bare
// list, such as addresses one to a line, and not within wrapped prose.
func endsEntry(text string, i int) bool {
	before, after := text[:i], text[i+1:]
	before = before[strings.LastIndexByte(before, '\n')+1:]
	after, _, _ = strings.Cut(after, "\n")
	const fewSpaces = 3
	return strings.Count(before, " ") < fewSpaces && strings.Count(after, " ") < fewSpaces
}

func trim(text string, span intel.Span) intel.Span {
	s := text[span.Start:span.End]
	span.Start += len(s) - len(strings.TrimLeftFunc(s, unicode.IsSpace))
	span.End = span.Start + len(strings.TrimSpace(s))
	return span
}
