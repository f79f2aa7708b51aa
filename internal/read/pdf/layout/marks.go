package layout

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// A mark identifies a piece that recurs: by its text, or by its text around a number that counts the pages.
type mark struct {
	text string
	// The number is offset plus stride times the page's index. A spread's stride is 2.
	offset, stride int
	place          place
}

// A place is a rounded distance from the top or, if negative, from the bottom of the page.
type place int

func (s *sheet) place(p *piece) place {
	const grain = 3
	if down, up := p.baseline-s.box.Top, s.box.Bottom-p.baseline; up < down {
		return -2 - place(math.Round(float64(up/grain)))
	}
	return 2 + place(math.Round(float64((p.baseline-s.box.Top)/grain)))
}

// marksOf returns the ways in which a piece might recur.
func marksOf(text string, at place, pageIndex int) []mark {
	const longestText, longestNumber = 300, 4
	marks := []mark{{text: text, place: at}}
	for start := 0; start < len(text) && len(text) <= longestText; start++ {
		end := len(text) - len(strings.TrimLeft(text[start:], digits))
		word := lastWord(text[:start]) + firstWord(text[start:])
		// Addresses may count upwards too.
		if n, err := strconv.Atoi(text[start:end]); err == nil && end-start <= longestNumber && (!isValue(word) || isPageLabel(word)) {
			around := text[:start] + "#" + text[end:]
			marks = append(marks, mark{around, n - pageIndex, 1, at}, mark{around, n - 2*pageIndex, 2, at})
		}
		start = end
	}
	return marks
}

// pageNumbers returns the numbers in a text such as "7", "- 7 -", "7/12" or "Page 7 of 12", or nil for any other.
func pageNumbers(text string) []string {
	var numbers []string
	for word := range strings.FieldsFuncSeq(strings.ToLower(text), func(r rune) bool { return strings.ContainsRune(" /|-–—", r) }) {
		switch {
		case isNumber(word) && len(word) <= 4 && len(numbers) < 2:
			numbers = append(numbers, word)
		case !slices.Contains([]string{"page", "of", "seite", "von", "pagina", "página", "di", "de", "sur"}, word):
			return nil
		}
	}
	return numbers
}

func isPageLabel(text string) bool { return pageNumbers(text) != nil }

// isPageLabelFor reports whether a text can only be this page's number, even if no other page has one.
func isPageLabelFor(text string, pageIndex int) bool {
	numbers := pageNumbers(text)
	return numbers != nil && !isNumber(text) && numbers[0] == strconv.Itoa(pageIndex+1)
}
