package markdown

import (
	"fmt"
	"strings"
)

const (
	maxNesting = 32
	// maxParts bounds the lines and table cells, each of which costs the parser hundreds of bytes.
	maxParts = 1_000_000
)

// checkCost refuses the texts on which the parser's work is not linear: deep
// quotes and lists, and wide tables whose short rows it would fill out.
func checkCost(body string) error {
	parts, columns := 0, 0
	for line := range strings.Lines(body) {
		if nesting(line) > maxNesting {
			return fmt.Errorf("its lists or quotes are nested deeper than the limit of %d", maxNesting)
		}
		if strings.TrimSpace(line) == "" {
			columns = 0
		} else if strings.Trim(line, "|:-> \t\n") == "" {
			columns = max(columns, strings.Count(line, "|"))
		}
		if parts += 1 + columns; parts > maxParts {
			return fmt.Errorf("it has more than the limit of %d lines and table cells", maxParts)
		}
	}
	return nil
}

// nesting estimates how many quotes and lists a line opens or stands in.
func nesting(line string) int {
	rest := strings.TrimLeft(line, " \t>-+*0123456789.)")
	prefix := line[:len(line)-len(rest)]
	if strings.Trim(line, "- \n") == "" || strings.Trim(line, "* \n") == "" {
		return 0 // a horizontal rule
	}
	markers := strings.Count(prefix, ">")
	for _, marker := range []string{"- ", "+ ", "* ", ". ", ") ", "\t"} {
		markers += strings.Count(prefix, marker)
	}
	if markers > 0 {
		markers += strings.Count(prefix, "    ")
	}
	return markers
}
