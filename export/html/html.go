// Package html writes a Report, or a network's exposure, as a brief to forward: one page that needs no other file.
//
// The page has no script, its policy forbids every request, and all of its links lead to places in itself.
package html

import (
	"bufio"
	_ "embed" // For the style sheet.
	"fmt"
	"io"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/brief"
	"github.com/dossier-cti/dossier/internal/diagram"
)

//go:embed brief.css
var styleSheet string

type writer struct {
	page
	*brief.Brief
	doc *intel.Document
	// anchored holds the ids of the findings that have their place in the page.
	anchored map[string]bool
	mentions []mention
}

// Write writes the brief.
func Write(w io.Writer, report *intel.Report) error {
	const buffer = 64 << 10
	b := &writer{page: page{bufio.NewWriterSize(w, buffer)}, Brief: brief.Of(report), doc: report.Document, anchored: make(map[string]bool, len(report.Observables))}
	b.head(strings.TrimSpace(b.Marking+" "+b.Title), styleSheet+b.ownStyle())
	sections := b.wanted()
	b.banner()
	b.put(`<main><header><p class="kicker">Threat brief</p><h1>$</h1><p class="facts">$</p>`, b.Title, strings.Join(b.Facts, " · "))
	b.contents(sections)
	for _, warning := range b.Warnings {
		b.put(`<p class="warning">$</p>`, warning)
	}
	b.sections(sections)
	b.put("<footer>")
	for _, line := range b.Origin {
		b.put("<p>$</p>", line)
	}
	b.put("</footer></main>")
	b.banner()
	b.put("</body></html>\n")
	return b.Flush()
}

// wanted returns the sections that have something to say. The text comes last, as it links to what the others have listed.
func (b *writer) wanted() (all []section) {
	add := func(wanted bool, id, title string, write func()) {
		if wanted {
			all = append(all, section{id, title, write})
		}
	}
	add(true, "summary", "What happened", b.summary)
	add(len(b.Attackers) > 0, "who", "Who, and with what", func() { b.quoted(b.Attackers) })
	add(len(b.Victims) > 0, "victims", "Against whom", func() { b.listed(b.Victims, named) })
	add(true, "flow", "Attack flow", b.flow)
	add(len(b.Matrix) > 0, "matrix", "ATT&CK matrix", b.matrix)
	add(len(b.Defences) > 0, "defence", "Defence", func() { b.quoted(b.Defences) })
	add(len(b.Values) > 0, "indicators", "Indicators", b.values)
	add(len(b.Statements) > 0, "relationships", "Relationships", b.relationships)
	add(len(b.SetAside) > 0, "aside", "Set aside", b.setAside)
	add(len(b.doc.Blocks) > 0, "text", "The text", b.fullText)
	return all
}

// ownStyle returns the rules for this report's marking and tactics. The policy allows no style attributes.
func (b *writer) ownStyle() string {
	var css strings.Builder
	if b.Marking != "" {
		colour := diagram.TLPColour(b.doc.TLP)
		fmt.Fprintf(&css, ".tlp b{color:%s}@page{@top-right{content:%[2]q}@bottom-right{content:%[2]q}}", colour, b.Marking)
	}
	last := 0
	for _, s := range b.Steps {
		last = max(last, s.Tactic.Colour)
	}
	for _, c := range b.Matrix {
		last = max(last, c.Tactic.Colour)
	}
	for colour := range last + 1 {
		class := diagram.Class{Colour: colour}
		fmt.Fprintf(&css, ".%s{--dark:%s;--pale:%s}", tacticClass(class), class.Tint(0), class.Tint(93))
	}
	return css.String()
}

func (b *writer) banner() {
	if b.Marking != "" {
		b.put(`<p class="tlp"><span>$</span> <b>$</b></p>`+"\n", b.Sharing, b.Marking)
	}
}
