package summary

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// WriteProfile writes what a knowledge base says of one thing.
func WriteProfile(w io.Writer, profile intel.Profile, options Options) error {
	p := blankPage(options)
	p.line(p.bold(phrase.Node(profile.Node)) + "  " + inert.Line(profile.Kind))
	if profile.Reports == 0 {
		p.line("No stored report has it among its findings.")
	} else {
		p.line("In " + phrase.Period(profile.Period))
		p.publishers(profile.Publishers)
	}
	p.identity(profile.Identity)
	for _, facet := range profile.Facets {
		p.part(phrase.Facet(facet), len(facet.Connections), facet.Total)
		p.connections(facet.Connections)
	}
	p.part("Newest reports", len(profile.Mentions), profile.Reports)
	for _, m := range profile.Mentions {
		line := "  " + inert.Safe(cmp.Or(m.Title, "Untitled report"))
		if role := phrase.Role(m.Node); role != "" {
			line += "  " + p.faint(role)
		}
		p.line(line)
		if inert.Safe(m.Quote) == inert.Safe(m.Title) {
			m.Quote = ""
		}
		p.citation(m.Citation, "")
	}
	return p.flush(w)
}

// WriteSubjects says which things one name stands for, above their profiles.
func WriteSubjects(w io.Writer, profiles []intel.Profile, options Options) error {
	p, names := blankPage(options), make([]string, len(profiles))
	for i, profile := range profiles {
		names[i] = fmt.Sprintf("the %s %s", inert.Line(profile.Kind), phrase.Node(profile.Node))
	}
	p.list(fmt.Sprint(len(profiles), " things have this name: "), "  ", names)
	p.line("")
	return p.flush(w)
}

// part opens a section that may show only some of its entries.
func (p *page) part(title string, shown, total int) {
	if shown < total {
		p.line("\n" + p.bold(fmt.Sprintf("%s (%d of %d)", title, shown, total)))
	} else {
		p.heading(title, total)
	}
}

func (p *page) publishers(reports map[string]int) {
	if items := phrase.Publishers(reports); len(items) > 0 {
		p.list("By ", "   ", items)
	}
}

// connections lists together those that rest on the same quotations, and gives these once.
func (p *page) connections(all []intel.Connection) {
	same := func(a, b intel.Claim) bool { return samePassage(a.Citation, b.Citation) && a.Firmness == b.Firmness }
	var sets [][]intel.Connection
	for _, c := range all {
		i := slices.IndexFunc(sets, func(set []intel.Connection) bool {
			return len(c.Claims) > 0 && slices.EqualFunc(set[0].Claims, c.Claims, same)
		})
		if i < 0 {
			i, sets = len(sets), append(sets, nil)
		}
		sets[i] = append(sets[i], c)
	}
	for _, set := range sets {
		for _, c := range set {
			p.connection(c)
		}
		for _, claim := range set[0].Claims {
			p.citation(claim.Citation, string(claim.Firmness))
		}
	}
}

func samePassage(a, b intel.Citation) bool { return a.Report == b.Report && a.Span == b.Span }

func (p *page) connection(c intel.Connection) {
	p.line("  " + phrase.Node(c.Node) + "  " + p.faint(phrase.Sources(c)))
}

func (p *page) citation(c intel.Citation, firmness string) {
	const indent = "      "
	if c.Quote != "" {
		p.quotation(indent, c.Evidence)
	}
	p.line(indent + p.faint(phrase.Joined([]string{source(c.Report, c.Metadata, c.Page), firmness})))
}
