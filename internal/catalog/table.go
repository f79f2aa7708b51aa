package catalog

import (
	"iter"
	"strings"
)

// A row is the cells of one line. Cells past its end are empty.
type row []string

func (r row) cell(i int) string {
	if i < len(r) {
		return r[i]
	}
	return ""
}

// list returns the values that "|" divides a cell into.
func (r row) list(i int) []string {
	if r.cell(i) == "" {
		return nil
	}
	return strings.Split(r[i], "|")
}

// rows yields a table's lines, less comments and empty ones.
func rows(table string) iter.Seq[row] {
	return func(yield func(row) bool) {
		for line := range strings.Lines(table) {
			line = strings.TrimRight(line, "\r\n")
			if line != "" && line[0] != '#' && !yield(strings.Split(line, "\t")) {
				return
			}
		}
	}
}

func wordSet(table string) map[string]bool {
	set := make(map[string]bool, len(table)/8)
	for r := range rows(table) {
		for word := range strings.FieldsSeq(r[0]) {
			set[word] = true
		}
	}
	return set
}

// search returns what follows key on its line of a sorted table. It bisects the
// text itself, so a large table costs nothing to load.
func search(table, key string) (string, bool) {
	for table != "" {
		start := strings.LastIndexByte(table[:len(table)/2], '\n') + 1
		line, after, _ := strings.Cut(table[start:], "\n")
		first, rest, _ := strings.Cut(line, "\t")
		switch {
		case key == first:
			return rest, true
		case key < first:
			table = table[:start]
		default:
			table = after
		}
	}
	return "", false
}
