package review

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/inert"
)

// A mention is a place in the text where findings are named, or the start of a sentence that one rests on.
type mention struct {
	intel.Span
	kind string
	// ids holds all the findings that share a name's span.
	ids []string
	// tag is set for a sentence's.
	tag string
}

// mentions returns those of all rows, in order. The longer comes first where two start together.
func mentions(sections []section) (all []mention) {
	shared := map[intel.Span]int{}
	for _, s := range sections {
		for _, g := range s.groups {
			for _, r := range g.rows {
				for _, e := range r.Evidence {
					if i, ok := shared[e.Match]; ok && r.named() {
						all[i].ids = append(all[i].ids, r.ID)
					} else if r.named() {
						shared[e.Match], all = len(all), append(all, mention{e.Match, r.kind, []string{r.ID}, ""})
					} else if r.tag != "" {
						all = append(all, mention{e.Match, r.kind, []string{r.ID}, r.tag})
					}
				}
			}
		}
	}
	slices.SortFunc(all, func(a, b mention) int { return cmp.Or(a.Start-b.Start, b.End-a.End, cmp.Compare(a.tag, b.tag)) })
	return all
}

// shape identifies the text's markup. Most edits leave that as it is, and then it is not sent again.
func shape(doc *intel.Document, mentions []mention) string {
	digest := sha256.New()
	fmt.Fprint(digest, doc.Text, mentions)
	return fmt.Sprintf("%x", digest.Sum(nil)[:8])
}

// A sheet is a run of blocks that are laid out together: the rows of a table, or one other block.
type sheet struct {
	blocks []intel.Block
	// turns says that it starts a page, or a part that OCR read or did not read.
	turns bool
	page  int
	ocr   bool
}

func inTable(b intel.Block) bool { return b.Kind == intel.TableHead || b.Kind == intel.TableRow }

func sheets(doc *intel.Document) (all []sheet) {
	var last sheet
	for _, block := range doc.Blocks {
		next := sheet{blocks: []intel.Block{block}, page: doc.PageAt(block.Start), ocr: doc.ReadByOCR(block.Span)}
		next.turns = next.page != last.page || next.ocr != last.ocr
		if !next.turns && block.Kind == intel.TableRow && len(all) > 0 && inTable(last.blocks[0]) {
			all[len(all)-1].blocks = append(all[len(all)-1].blocks, block)
			continue
		}
		all, last = append(all, next), next
	}
	return all
}

// widths shares a table's width among its columns, in per cent, by the roots of their longest cells.
// The browser's own choice would differ between the parts of a long table, and break short words to make room for a hash.
func (s sheet) widths() []string {
	const shortest, longest = 12, 200
	var weights []float64
	for _, block := range s.blocks {
		for i, cell := range cells(block) {
			if i == len(weights) {
				weights = append(weights, 0)
			}
			weights[i] = max(weights[i], math.Sqrt(float64(min(max(cell.Len(), shortest), longest))))
		}
	}
	var sum float64
	for _, weight := range weights {
		sum += weight
	}
	widths := make([]string, len(weights))
	for i, weight := range weights {
		widths[i] = fmt.Sprintf("%.1f%%", 100*weight/sum)
	}
	return widths
}

// counted reports whether an item of a list starts with its own number, as in "2. Encrypt", and so needs no bullet.
func counted(item string) bool {
	rest := strings.TrimLeft(item, "0123456789")
	return rest != item && (strings.HasPrefix(rest, ". ") || strings.HasPrefix(rest, ") "))
}

// sentencesOf returns those of a block.
func sentencesOf(doc *intel.Document, block intel.Block) []intel.Span {
	return doc.Sentences[intel.Locate(doc.Sentences, block.Start-1)+1 : intel.Locate(doc.Sentences, block.End-1)+1]
}

// cells returns those of a table's row.
func cells(block intel.Block) []intel.Span {
	if len(block.Cells) == 0 {
		return []intel.Span{block.Span}
	}
	return block.Cells
}

// cited returns the passage that a link names by its offsets, as in "120-180", or by its words.
func cited(doc *intel.Document, at, quote string) (span intel.Span, ok bool) {
	if _, err := fmt.Sscanf(at, "%d-%d", &span.Start, &span.End); err == nil && 0 <= span.Start && span.Start < span.End && span.End <= len(doc.Text) {
		return span, true
	}
	// A quotation may be defanged, have other line breaks, or be cut short.
	wanted := plain(strings.Trim(quote, "… "))
	if wanted == "" {
		return span, false
	}
	var text strings.Builder
	places := make([]intel.Span, len(doc.Sentences))
	for i, sentence := range doc.Sentences {
		places[i].Start = text.Len()
		text.WriteString(plain(doc.Slice(sentence)))
	}
	start := strings.Index(text.String(), wanted)
	if start < 0 {
		return span, false
	}
	return intel.Span{Start: doc.Sentences[intel.Locate(places, start)].Start, End: doc.Sentences[intel.Locate(places, start+len(wanted)-1)].End}, true
}

// plain drops what differs between two copies of one sentence.
func plain(text string) string { return strings.Join(strings.Fields(inert.Defang(text)), "") }
