package pdf

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/pdf/layout"
)

// A result is a parser's answer, in a form that can pass between processes.
type result struct {
	// Refusal says why the PDF was not read, if it was not.
	Refusal                string
	Title, Author, Created string
	Repaired               bool
	Text                   layout.Document
}

func (r *result) draft(limits limit.Limits) (*draft.Draft, error) {
	if r.Refusal != "" {
		return nil, errors.New(r.Refusal)
	}
	d := &draft.Draft{
		Properties: intel.Metadata{Title: r.Title, Publisher: r.Author, Published: parseDate(r.Created)},
		Margins:    r.Text.Margins,
	}
	if r.Repaired {
		d.Unread(0, "the PDF is damaged and was repaired, so parts may be missing")
	}
	for i, p := range r.Text.Pages {
		d.Page(i + 1)
		for _, block := range p.Blocks {
			add(d, block)
		}
		if p.Unread != "" {
			d.Unread(i+1, p.Unread)
		}
	}
	if d.Len() > limits.TextBytes {
		return nil, fmt.Errorf("%w; split it", limit.Exceeded("the PDF's text", int64(limits.TextBytes)))
	}
	return d, nil
}

func add(d *draft.Draft, block layout.Block) {
	switch {
	case block.Continued:
		d.Continue(block.Text)
	case block.Kind == intel.Heading:
		d.Heading(block.Level, block.Text)
	case block.Kind == intel.ListItem:
		d.Item(block.Text)
	case block.Kind == intel.Code:
		d.Code(block.Text)
	case block.Cells != nil:
		d.Row(block.Cells, block.Kind == intel.TableHead)
	default:
		d.Paragraph(block.Text)
	}
}

// parseDate returns the day of a date such as "D:20201028193000-04'00'", as its writer saw it.
func parseDate(date string) time.Time {
	const day = "20060102"
	date = strings.TrimPrefix(date, "D:")
	parsed, err := time.Parse(day, date[:min(len(date), len(day))])
	if err != nil {
		return time.Time{}
	}
	return parsed
}
