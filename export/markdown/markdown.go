// Package markdown writes a Report as a brief for a ticket, a wiki or a chat, in GitHub's dialect.
//
// The brief has no link or HTML, and nothing from the report is rendered as markup.
package markdown

import (
	"bufio"
	"io"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/brief"
)

type writer struct {
	*bufio.Writer
	*brief.Brief
	doc *intel.Document
}

// Write writes the brief.
func Write(w io.Writer, report *intel.Report) error {
	b := writer{bufio.NewWriter(w), brief.Of(report), report.Document}
	b.line("# ", plain(b.Title))
	if b.Marking != "" {
		b.paragraph("**", b.Marking, "** ", b.Sharing)
	}
	b.paragraph(plain(strings.Join(append([]string{"Threat brief"}, b.Facts...), " · ")))
	for _, warning := range b.Warnings {
		b.paragraph("> **Note:** ", plain(warning))
	}
	b.summary()
	b.quoted("Who, and with what", b.Attackers)
	b.quoted("Against whom", b.Victims)
	b.flow()
	b.matrix()
	b.quoted("Defence", b.Defences)
	b.values()
	b.relationships()
	b.setAside()
	b.paragraph("---")
	for _, line := range b.Origin {
		b.paragraph(plain(line))
	}
	if b.Marking != "" {
		b.paragraph("**", b.Marking, "**")
	}
	return b.Flush()
}

// line leaves any error to Flush.
func (b writer) line(parts ...string) {
	for _, part := range parts {
		_, _ = b.WriteString(part)
	}
	_ = b.WriteByte('\n')
}

func (b writer) paragraph(parts ...string) {
	b.line()
	b.line(parts...)
}

func (b writer) table(heads ...string) {
	b.line()
	b.row(heads...)
	b.line(strings.Repeat("|---", len(heads)), "|")
}

func (b writer) row(cells ...string) { b.line("| ", strings.Join(cells, " | "), " |") }

func (b writer) summary() {
	b.paragraph("## What happened")
	for i, s := range b.Headlines() {
		if i == 0 {
			b.line()
		}
		b.line("- ", subject(s), s.Ending(noted))
	}
	for _, e := range b.Passages {
		b.paragraph("> ", b.quote(e))
	}
	if found := b.Found(); found != "" {
		b.paragraph(found)
	}
	b.paragraph(b.Caveat)
}
