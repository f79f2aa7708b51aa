package summary

import (
	"fmt"
	"io"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// WriteRuling writes one line of the log of rulings.
func WriteRuling(w io.Writer, r intel.Ruling, options Options) error {
	p := blankPage(options)
	p.line(fmt.Sprintf("%-9s  %s and %s (%s)  %s", inert.Line(string(r.Verdict)), inert.Safe(r.A), inert.Safe(r.B), inert.Line(string(r.Kind)), p.faint(phrase.Ruling(r))))
	return p.flush(w)
}

// identity lists links by their authorities, but sets apart those that have a note or a quotation to show.
func (p *page) identity(id intel.Identity) {
	p.heading("Other names", len(id.Aliases))
	var listed groups
	var others []intel.NameLink
	for _, l := range id.Links {
		title, item := fmt.Sprintf("%s calls %s also", l.By, inert.Safe(l.A)), inert.Safe(l.B)
		if l.By == intel.ByReports {
			title, item = "Reports agree that", fmt.Sprintf("%s = %s (%d)", inert.Safe(l.A), item, l.Reports)
		}
		if l.Ruling != nil || len(l.Citations) > 0 {
			others = append(others, l)
		} else {
			listed.add(title, item)
		}
	}
	p.sentences("  ", listed)
	p.nameLinks(others)
	p.heading("Disputed, and not joined", len(id.Disputes))
	p.nameLinks(id.Disputes)
}

// nameLinks quotes a passage once for a run of links, as one sentence often gives many names.
func (p *page) nameLinks(links []intel.NameLink) {
	for i, l := range links {
		p.nameLink(l)
		if i+1 < len(links) && slices.EqualFunc(l.Citations, links[i+1].Citations, samePassage) {
			continue
		}
		for _, c := range l.Citations {
			p.citation(c, "")
		}
	}
}

func (p *page) nameLink(l intel.NameLink) {
	pair, by := phrase.Link(l)
	p.line("  " + pair + "  " + p.faint(by))
}
