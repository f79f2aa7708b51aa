package plain

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// wrapWidth returns the usual length of the lines that break in mid-sentence,
// or 0 if too few do for the text to be wrapped.
func wrapWidth(text string) int {
	var broken []int
	lines, previous := 0, ""
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if isProse(previous) {
			lines++
			if !endsSentence(previous) && startsLower(line) {
				broken = append(broken, len(previous))
			}
		}
		previous = line
	}
	if len(broken)*6 <= lines {
		return 0
	}
	slices.Sort(broken)
	return broken[len(broken)/2]
}

func isProse(line string) bool { return strings.Count(line, " ") >= 4 }

func startsLower(line string) bool {
	r, _ := utf8.DecodeRuneInString(line)
	return unicode.IsLower(r)
}

func endsSentence(line string) bool {
	r, _ := utf8.DecodeLastRuneInString(strings.TrimRight(line, `"')*”’`))
	return strings.ContainsRune(".!?:。", r)
}

// isHeading accepts a few capitalised words that are no sentence, value or code.
func isHeading(line string) bool {
	line = strings.TrimSuffix(strings.Trim(line, "*_"), ":")
	if number, rest, ok := strings.Cut(line, " "); ok && len(number) <= 6 && strings.Trim(number, "0123456789.") == "" {
		line = rest
	}
	first, _ := utf8.DecodeRuneInString(line)
	if len(line) > 70 || !unicode.IsUpper(first) || strings.Count(line, " ") > 7 ||
		strings.ContainsAny(line, `.=\{}[]<>@_$;|"`) || strings.HasSuffix(line, ",") {
		return false
	}
	for word := range strings.FieldsSeq(line) {
		if len(word) > 20 {
			return false
		}
	}
	return !strings.HasSuffix(line, "-") && strings.Trim(line, "0123456789ABCDEFabcdef") != ""
}

// isPageNumber accepts "3/11" and "Page 3 of 11". A bare number may be data.
func isPageNumber(line string) bool {
	if len(line) > len("Page 1000 of 1000") {
		return false
	}
	page, total, ok := strings.Cut(line, "/")
	if rest, named := strings.CutPrefix(line, "Page "); named {
		page, total, ok = strings.Cut(rest, " of ")
	}
	return ok && isNumber(page) && isNumber(total)
}

func isNumber(s string) bool { return s != "" && len(s) <= 3 && strings.Trim(s, "0123456789") == "" }

func isMarked(line string) bool {
	level, _ := cutHashes(line)
	return level > 0 || isFence(line) || isRule(line) || isPageNumber(line) || splitCells(line) != nil
}

func isFence(line string) bool {
	return strings.HasPrefix(line, "```") && !strings.Contains(strings.TrimLeft(line, "`"), "`")
}

// isRule accepts a horizontal line, or the one under a table's head.
func isRule(line string) bool { return len(line) >= 4 && strings.Trim(line, "-=_|+: ") == "" }

func cutHashes(line string) (level int, title string) {
	title = strings.TrimLeft(line, "#")
	if level = len(line) - len(title); level > 6 || !strings.HasPrefix(title, " ") {
		return 0, ""
	}
	return level, title
}

func cutBullet(line string) (string, bool) {
	r, size := utf8.DecodeRuneInString(line)
	if strings.ContainsRune("•▪◦‣●■\uf0b7\uf0a7", r) || strings.ContainsRune("-*–", r) && strings.HasPrefix(line[size:], " ") {
		return line[size:], true
	}
	return line, false
}

// splitCells returns the cells of a trimmed line that tabs or bars divide, or nil.
func splitCells(line string) []string {
	if len(line) > 2 && line[0] == '|' && line[len(line)-1] == '|' {
		return strings.Split(line[1:len(line)-1], "|")
	}
	if strings.Contains(line, "\t") {
		return strings.Split(line, "\t")
	}
	return nil
}
