package scan

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

// spacedNameStart returns the start of a file name whose last word runs from i to end. Only
// quotation marks or a column of file names show that the words before are part of it.
func (s *scanner) spacedNameStart(i, end int) int {
	const maxName = 100
	if s.at(i-1) != ' ' {
		return i
	}
	before := s.text[max(0, i-maxName):i]
	words := before[len(strings.TrimRightFunc(before, func(r rune) bool {
		return prose.IsWordRune(r) || strings.ContainsRune(" -_#&()[]+", r)
	})):]
	start := i - len(words)
	span, _ := s.view.original(start, end)
	if !isAlnum(words[0]) || len(s.matches) > 0 && s.matches[len(s.matches)-1].End > span.Start {
		return i
	}
	wholeCell := oneOf(s.at(start-1), "\t\n") && (end == len(s.text) || oneOf(s.at(end), "\t\n"))
	column := prose.NewPhrase(s.heads.At(span.Start))
	// A quoted command starts in lower case; a document's name does not.
	if s.quotedEnd(start) == end && isUpper(words[0]) || wholeCell && column.Is("name|file|filename|file name|attachment|attachment name") {
		return start
	}
	return i
}
