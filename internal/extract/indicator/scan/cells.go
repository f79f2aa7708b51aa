package scan

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

// cellWraps returns the offsets of the line breaks in cells that hold one wrapped value.
func cellWraps(doc *intel.Document) []int {
	var wraps []int
	for _, block := range doc.Blocks {
		for _, cell := range block.Cells {
			text := doc.Slice(cell)
			if !isOneWrappedValue(text) {
				continue
			}
			for i := range len(text) {
				if text[i] == '\n' {
					wraps = append(wraps, cell.Start+i)
				}
			}
		}
	}
	return wraps
}

func isOneWrappedValue(cell string) bool {
	if !strings.Contains(cell, "\n") || strings.Contains(cell, " ") {
		return false
	}
	lines := strings.Split(cell, "\n")
	// A wrapped value fills its first line, give or take the widths of its letters.
	if len(lines[0])*5 < len(lines[1])*4 || all(lines[0], isLetter) && isUpper(lines[0][0]) {
		return false
	}
	whole := func(text string) bool {
		matches := Text(text)
		return len(matches) > 0 && matches[0].Span == intel.Span{End: len(text)}
	}
	if whole(lines[0]) && (whole(lines[1]) || !isLower(lines[1][0]) && all(lines[1], isLetter)) {
		return false
	}
	return whole(strings.Join(lines, "")) && !strings.Contains(cell[len(lines[0]):], "//")
}
