package metadata

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	// The opening ends after so many lines, or so many of running text.
	maxOpeningLines = 40
	maxProseLines   = 8
	// maxLineBytes is more than any title, byline or address takes.
	maxLineBytes = 400
)

// A line is one line of a document's opening.
type line struct {
	text  string
	block *intel.Block
	// prose says that the line is running text, and body that such a line came before it or is this one.
	prose, body bool
}

func readOpening(doc *intel.Document) []line {
	lines := make([]line, 0, maxOpeningLines)
	proseLines := 0
	for i := range doc.Blocks {
		block := &doc.Blocks[i]
		for text := range strings.Lines(doc.Slice(block.Span)) {
			text = strings.Trim(strings.TrimSpace(text), "*\u200b")
			if text == "" {
				continue
			}
			prose := block.Kind == intel.Code || block.Kind != intel.Heading && block.Cells == nil && isProse(text, block.Len())
			if prose {
				proseLines++
			}
			lines = append(lines, line{text: text, block: block, prose: prose, body: proseLines > 0})
			if len(lines) == maxOpeningLines || proseLines == maxProseLines {
				return lines
			}
		}
	}
	return lines
}

// isProse accepts a sentence, a wrapped line of a long paragraph, or a line too long to be anything else.
func isProse(text string, blockBytes int) bool {
	if len(text) > maxLineBytes || strings.Contains(text, "。") {
		return true
	}
	spaces := strings.Count(text, " ")
	if spaces < 4 {
		return false
	}
	if label, _ := cutLabel(text); label == "title" {
		return false
	}
	if blockBytes > 3*len(text) && lowerWords(text) > 7 {
		return true
	}
	return spaces > 22 || strings.HasSuffix(strings.TrimRight(text, `"”)`), ".")
}

// cutLabel divides "Label: value", or a table row of the two. The label comes back in lower case.
func cutLabel(text string) (label, value string) {
	const maxLabelBytes = 28
	i := strings.IndexAny(text[:min(len(text), maxLabelBytes)], ":\t：")
	if i <= 0 || strings.HasPrefix(text[i:], "://") {
		return "", text
	}
	_, size := utf8.DecodeRuneInString(text[i:])
	return strings.ToLower(strings.Trim(text[:i], "* ")), strings.Trim(text[i+size:], "* \t")
}

// words returns the runs of letters and digits, in lower case.
func words(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

func anyAmong(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return prose.Among(word, list) })
}

func allAmong(words []string, list string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !prose.Among(word, list) && !isDigits(word) })
}

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

func startsLower(s string) bool {
	r, _ := utf8.DecodeRuneInString(s)
	return unicode.IsLower(r)
}

func lowerWords(text string) int {
	n := 0
	for word := range strings.FieldsSeq(text) {
		if startsLower(word) {
			n++
		}
	}
	return n
}

// oneLine makes a value that came from outside the text safe to show.
func oneLine(s string) string {
	parts := strings.FieldsFunc(s, func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) || r == '\u200b'
	})
	return strings.ToValidUTF8(strings.Join(parts, " "), "")
}
