package layout

import (
	"slices"
	"strings"
	"unicode"
)

// markHead decides whether a table's first row names its columns.
func markHead(rows []line) {
	const longestName = 80
	first := &rows[0]
	named := 0
	for _, cell := range first.cells {
		if len(cell) > longestName || slices.ContainsFunc(strings.Fields(cell), isDatum) {
			return
		}
		if isColumnName(cell) {
			named++
		}
	}
	if len(rows) == 1 {
		first.head = first.isBold() && named > 0
		return
	}
	second := &rows[1]
	// In a table of labels and values, the names run down the first column instead.
	across := named > 0 && !isColumnName(first.cells[0]) || named > 1 && !isColumnName(second.cells[0])
	first.head = first.isBold() && !second.isBold() || named == len(first.cells) ||
		across && !slices.ContainsFunc(first.cells, isNumber) && !isColumnName(second.cells[1%len(second.cells)])
}

func isDatum(word string) bool {
	return isValue(word) && (hasDigit(word) || strings.Contains(word, "."))
}

// isColumnName reports whether a cell is a few words, with one that reports often head a column with.
func isColumnName(cell string) bool {
	words := strings.FieldsFunc(strings.ToLower(cell), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	return len(words) <= 3 && slices.ContainsFunc(words, func(word string) bool {
		switch strings.TrimSuffix(word, "s") {
		case "name", "type", "description", "indicator", "ioc", "value", "md5", "sha", "sha1", "sha256", "hash", "hashe",
			"filename", "size", "date", "domain", "ip", "url", "id", "technique", "tactic", "comment", "note", "path",
			"use", "detail", "command", "seen", "compiled", "c2", "purpose", "context", "family", "offset", "port", "protocol":
			return true
		}
		return false
	})
}
