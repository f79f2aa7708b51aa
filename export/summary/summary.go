// Package summary writes a Report, or what a knowledge base holds, for a person at a terminal.
// Addresses are defanged, and nothing from the report can steer the terminal.
package summary

import (
	"cmp"
	"io"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/brief"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// Options shapes a summary.
type Options struct {
	// Width is where quotations are cut, in columns. It defaults to 100. Values are never cut.
	Width int
	// Style makes headings bold and quotations faint.
	Style bool
}

// Write writes the summary.
func Write(w io.Writer, report *intel.Report, options Options) error {
	p := newPage(report.Document, options)
	start := p.Len()
	p.gist(brief.Gist(report))
	p.entities(report)
	p.techniques(report)
	p.observables(report)
	p.relations(report)
	if p.Len() == start {
		p.line("\nNothing found.")
	}
	p.flow(report)
	p.setAside(report)
	p.consultation(report)
	return p.flush(w)
}

// gist opens a summary with what is needed to judge whether to read on.
func (p *page) gist(b *brief.Brief) {
	if len(b.Tallies) == 0 {
		return
	}
	p.line("\n" + p.bold("In short"))
	for _, s := range b.Headlines() {
		p.wrap("  ", "      ", strings.Fields(s.Subject+" "+s.Verb+" "+s.Ending(brief.Item.Noted)))
	}
	p.wrap("  ", "      ", strings.Fields(b.Found()))
}

// newPage returns a page that has a document's header.
func newPage(doc *intel.Document, options Options) *page {
	p := blankPage(options)
	p.doc = doc
	p.header(doc)
	return p
}

func (p *page) header(doc *intel.Document) {
	p.line(p.bold(inert.Safe(cmp.Or(doc.Title, "Untitled report"))))
	facts := []string{inert.Safe(doc.Publisher), "", "no TLP marking", inert.Line(doc.Source.Name)}
	if !doc.Published.IsZero() {
		facts[1] = doc.Published.Format(time.DateOnly)
	}
	if doc.TLP != "" {
		facts[2] = "TLP:" + string(doc.TLP)
	}
	if strings.Contains(doc.Source.Name, "://") {
		facts[3] = inert.Address(facts[3])
	}
	if len(doc.Pages) > 0 {
		facts = append(facts, caption.Count(len(doc.Pages), "page"))
	}
	if len(doc.OCR) > 0 {
		facts = append(facts, "text in pictures read by OCR")
	}
	p.line(phrase.Joined(facts))
	for _, gap := range doc.Gaps() {
		p.line(p.bold("Not read: ") + inert.Line(gap))
	}
}
