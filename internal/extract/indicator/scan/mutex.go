package scan

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	maxMutex = 120

	mutexLabels prose.Cues = "mutex|mutexes|mutex name|mutex names|mutexes created|created mutexes|mutex created"
)

// namespacedMutex reads a name in the Global or Local namespace.
func (s *scanner) namespacedMutex(i int) int {
	end := s.mutexEnd(i)
	name := joinSegments(s.text[i:end])
	// "Local\Temp\x" is the tail of a path.
	if s.at(i-1) == '\\' && !s.before(i, 20).EndsWith("basenamedobjects") || strings.Count(name, `\`) != 1 || strings.HasSuffix(name, `\`) ||
		s.text[i] == 'L' && !s.before(i, 100).Has("mutex*") {
		return 0
	}
	return s.emit(i, end, Match{Kind: Mutex, Value: name})
}

// namedMutex reads the name that follows the word "mutex", which ends at i.
func (s *scanner) namedMutex(i int) int {
	announced := false
	for range 6 {
		gapEnd := s.peek(i, 4, func(c byte) bool { return oneOf(c, " \n:=(,") })
		announced = announced || strings.ContainsAny(s.text[i:gapEnd], ":=")
		if gapEnd == i || strings.Contains(s.text[i:gapEnd], "\n\n") {
			return 0
		}
		wordEnd := s.peek(gapEnd, 12, isLetter)
		word := s.text[gapEnd:wordEnd]
		if !prose.Among(word, "named name Name called with the is of value string object a") || !oneOf(s.at(wordEnd), " \n:") {
			return s.mutexName(gapEnd, announced)
		}
		i, announced = wordEnd, announced || word == "named" || word == "called"
	}
	return 0
}

func (s *scanner) mutexName(i int, announced bool) int {
	_, size := utf8.DecodeRuneInString(s.text[i:])
	start, end := i+size, s.quotedEnd(i+size)
	if end <= start {
		start, end = i, s.mutexEnd(i)
		name := s.text[start:end]
		if name == "" || all(name, isLower) || !announced && !looksCoined(name) {
			return 0
		}
	}
	if end-start < 3 || end-start > maxMutex {
		return 0
	}
	return s.emit(start, end, Match{Kind: Mutex, Value: joinSegments(s.text[start:end])})
}

func (s *scanner) mutexEnd(i int) int {
	end := s.peek(i, maxMutex, func(c byte) bool { return isInk(c) && c < utf8.RuneSelf && !oneOf(c, "\"'`,;") })
	return i + len(strings.TrimRight(s.text[i:end], ".:)"))
}

// looksCoined accepts what no dictionary holds: a word with digits, marks or capitals inside.
func looksCoined(word string) bool {
	return len(word) >= 6 && some(word, isAlnum) && (some(word, isDigit) || strings.ContainsAny(word, `_{\`) || some(word[1:], isUpper))
}

// withListedMutexes adds the names under a "Mutexes" heading or column, or beside such a cell.
// A mutex may look like anything, so these replace what else was found there.
func withListedMutexes(doc *intel.Document, heads outline.Heads, matches []Match) []Match {
	var listedNames []Match
	add := func(span intel.Span) {
		for name := range prose.Lines(doc.Text, span) {
			if text := doc.Slice(name); len(text) <= maxMutex && !strings.Contains(text, " ") && looksCoined(text) {
				listedNames = append(listedNames, Match{Span: name, Kind: Mutex, Value: text})
			}
		}
	}
	isLabel := func(text string) bool {
		return len(text) < 20 && len(text) > 4 && prose.NewPhrase(text).Is(mutexLabels)
	}
	underLabel := false
	for _, block := range doc.Blocks {
		for i, cell := range block.Cells {
			beside := i > 0 && isLabel(doc.Slice(block.Cells[i-1])) || i == 0 && len(block.Cells) > 1 && isLabel(doc.Slice(block.Cells[1]))
			if block.Kind == intel.TableRow && (beside || isLabel(heads.At(cell.Start))) {
				add(cell)
			}
		}
		if underLabel && block.Cells == nil && block.Kind != intel.Heading {
			add(block.Span)
		}
		underLabel = isLabel(doc.Slice(block.Span)) || underLabel && block.Kind == intel.ListItem
	}
	if listedNames == nil {
		return matches
	}
	matches = slices.DeleteFunc(matches, func(m Match) bool {
		i := intel.Locate(listedNames, m.End-1)
		return i >= 0 && listedNames[i].Overlaps(m.Span)
	})
	matches = append(matches, listedNames...)
	slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(a.Start, b.Start) })
	return matches
}
