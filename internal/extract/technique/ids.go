package technique

import (
	"iter"
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

// A writtenID is something in the text with the shape of a tactic's or technique's id.
type writtenID struct {
	intel.Span
	// id is in ATT&CK's own spelling: "T1059.001" or "TA0002".
	id string
}

func isTactic(id string) bool { return strings.HasPrefix(id, "TA") }

func holdsID(text string) bool {
	for range writtenIDs(text) {
		return true
	}
	return false
}

// writtenIDs yields the id-shaped words of a text, in order.
func writtenIDs(text string) iter.Seq[writtenID] {
	return func(yield func(writtenID) bool) {
		for i := 0; i < len(text); i++ {
			if text[i]|0x20 != 't' || i > 0 && isAlphanumeric(text[i-1]) {
				continue
			}
			for w, ok := parseID(text, i); ok; w, ok = sibling(text, w) {
				if !yield(w) {
					return
				}
				i = w.End - 1
			}
		}
	}
}

// parseID reads the id whose "T" stands at start.
func parseID(text string, start int) (writtenID, bool) {
	prefix, at := "T", start+1
	if at < len(text) && text[at]|0x20 == 'a' {
		prefix, at = "TA", at+1
	}
	number, end := readDigits(text, at, 4)
	if number == "" {
		return writtenID{}, false
	}
	w := writtenID{intel.Span{Start: start, End: end}, prefix + number}
	if isTactic(w.id) {
		return w, true
	}
	at = skipWrap(text, end)
	for _, dot := range [...]string{".", "/", "[.]"} {
		if !strings.HasPrefix(text[at:], dot) {
			continue
		}
		// A reader may take the dot for the end of a paragraph. Sub-techniques are
		// numbered from 001, which tells them from a sentence that opens with a number.
		if sub, end := readDigits(text, skipWrap(text, at+len(dot)), 3); sub != "" && sub[0] == '0' {
			w.id, w.End = w.id+"."+sub, end
		}
	}
	return w, true
}

// sibling reads the sub-technique that shorthand adds to one, as in "T1021.001/.002".
func sibling(text string, w writtenID) (writtenID, bool) {
	parent, _, isSub := strings.Cut(w.id, ".")
	for _, joint := range [...]string{"/.", ", .", "/"} {
		if isSub && strings.HasPrefix(text[w.End:], joint) {
			sub, end := readDigits(text, w.End+len(joint), 3)
			return writtenID{intel.Span{Start: w.End, End: end}, parent + "." + sub}, sub != "" && sub[0] == '0'
		}
	}
	return writtenID{}, false
}

// readDigits reads exactly n digits that end a word and may be wrapped. It returns "" if they are not there.
func readDigits(text string, at, n int) (digits string, end int) {
	var read [4]byte
	for i := range n {
		if at = skipWrap(text, at); at == len(text) || !isDigit(text[at]) {
			return "", 0
		}
		read[i] = text[at]
		at++
	}
	if at < len(text) && isAlphanumeric(text[at]) {
		return "", 0
	}
	return string(read[:n]), at
}

// skipWrap steps over one line break, with the hyphen or space that may come before it.
func skipWrap(text string, at int) int {
	for _, wrap := range [...]string{"\n", "-\n", " \n"} {
		if strings.HasPrefix(text[at:], wrap) {
			return at + len(wrap)
		}
	}
	return at
}

func isDigit(b byte) bool { return '0' <= b && b <= '9' }

func isAlphanumeric(b byte) bool { return isDigit(b) || 'a' <= b|0x20 && b|0x20 <= 'z' }
