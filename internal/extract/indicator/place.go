package indicator

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

// listed reports whether the mention stands in the report's own list of indicators.
func (m *mention) listed() bool { return m.section == outline.Indicators }

// alone reports whether the value has its line or cell to itself.
func (m *mention) alone() bool {
	text := m.in.Doc.Text
	before := strings.TrimRight(text[max(0, m.Start-8):m.Start], " -–•*\"'`")
	after := strings.TrimLeft(text[m.End:min(len(text), m.End+8)], " ,;\"'`")
	return (before == "" || strings.HasSuffix(before, "\n") || strings.HasSuffix(before, "\t")) &&
		(after == "" || after[0] == '\n' || after[0] == '\t')
}

// inSentence reports whether the value is part of running text, and not an entry with a few words beside it.
func (m *mention) inSentence() bool {
	text := m.in.Doc.Slice(m.in.Doc.Sentences[m.sentence])
	return m.run == 1 && !m.alone() && !m.in.Heads.InCell(m.Start) && strings.HasSuffix(text, ".")
}

// lead returns the text just before the value, back to the value before it.
func (m *mention) lead() string {
	start := max(0, m.Start-closeReach)
	if m.previous != nil {
		start = max(start, min(m.previous.End, m.Start))
	}
	return m.in.Doc.Text[start:m.Start]
}

// column returns the head of the value's column, if it stands in a table.
func (m *mention) column() prose.Phrase { return prose.NewPhrase(m.in.Heads.At(m.Start)) }

// rowSays reports whether a cell in the value's row is one of the cues, as a column of verdicts has.
func (m *mention) rowSays(cues prose.Cues) bool {
	const maxCells, maxVerdict = 30, 24
	doc := m.in.Doc
	cells := doc.Blocks[m.block].Cells
	return slices.ContainsFunc(cells[:min(len(cells), maxCells)], func(cell intel.Span) bool {
		return cell.Len() <= maxVerdict && prose.NewPhrase(doc.Slice(cell)).Is(cues)
	})
}
