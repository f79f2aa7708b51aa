package outline

import "github.com/dossier-cti/dossier/intel"

// Heads lists a document's table cells in order, each with the head of its column.
type Heads []cell

type cell struct {
	intel.Span
	head string
}

// HeadsOf indexes a document's tables. Where no row is marked as the head, the first stands in.
func HeadsOf(doc *intel.Document) Heads {
	const maxHead = 60
	var heads Heads
	var columns []intel.Span
	for _, block := range doc.Blocks {
		first := block.Kind == intel.TableHead || len(block.Cells) != len(columns)
		for i, span := range block.Cells {
			c := cell{Span: span}
			// In a table of labels and values, the first row heads nothing.
			if !first && columns[i].Len() <= maxHead {
				c.head = doc.Slice(columns[i])
			}
			heads = append(heads, c)
		}
		if first {
			columns = block.Cells
		}
	}
	return heads
}

// At returns the head of the column that holds a byte offset, or "".
func (h Heads) At(offset int) string {
	if h.InCell(offset) {
		return h[intel.Locate(h, offset)].head
	}
	return ""
}

// InCell reports whether a byte offset lies in a table.
func (h Heads) InCell(offset int) bool {
	i := intel.Locate(h, offset)
	return i >= 0 && offset < h[i].End
}
