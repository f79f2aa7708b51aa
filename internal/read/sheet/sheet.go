// Package sheet reads the CSV and TSV files in which indicators come beside a report.
package sheet

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/read/draft"
)

// Read drafts a table. Lines of one cell above it are its title and notes.
func Read(text string) (*draft.Draft, error) {
	text = strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
	rows := csv.NewReader(strings.NewReader(text))
	rows.Comma, rows.FieldsPerRecord, rows.LazyQuotes = separator(text), -1, true
	d, inTable := &draft.Draft{}, false
	for {
		cells, err := rows.Read()
		if errors.Is(err, io.EOF) {
			return d, nil
		} else if err != nil {
			return nil, err
		}
		if inTable = inTable || slices.ContainsFunc(cells[1:], isFilled); inTable {
			d.Row(cells, false)
		} else if !strings.HasPrefix(cells[0], "sep=") {
			d.Paragraph(cells[0])
		}
	}
}

func isFilled(cell string) bool { return strings.TrimSpace(cell) != "" }

// separator returns the mark that stands on the most lines. Commas lose a tie, as they also stand inside cells.
func separator(text string) rune {
	best, most := ',', 1
	for _, mark := range ",|;\t" {
		count := 0
		for line := range strings.Lines(text) {
			if strings.ContainsRune(line, mark) {
				count++
			}
		}
		if count >= most {
			best, most = mark, count
		}
	}
	return best
}
