package markdown

import (
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/brief"
	"github.com/dossier-cti/dossier/internal/caption"
)

func (b writer) quote(e intel.Evidence) string {
	return strings.TrimSpace("“" + plain(b.Quote(e)) + "” " + b.place(e))
}

func (b writer) place(e intel.Evidence) string {
	var notes []string
	if e.Page > 0 {
		notes = append(notes, "p. "+strconv.Itoa(e.Page))
	}
	if b.doc.ReadByOCR(e.Match) {
		notes = append(notes, "OCR")
	}
	if len(notes) == 0 {
		return ""
	}
	return "(" + strings.Join(notes, ", ") + ")"
}

// noted returns an item's label, name and note.
func noted(item brief.Item) string { return plain(item.Noted()) }

func subject(s brief.Statement) string { return "**" + plain(s.Subject) + "** " + s.Verb + " " }

func (b writer) quoted(title string, groups []brief.Group) {
	if len(groups) > 0 {
		b.paragraph("## ", title)
		b.table("Kind", "Name", "Evidence", "Confidence")
	}
	for _, g := range groups {
		kind := "**" + g.Title + "**"
		for _, item := range g.Items {
			b.row(kind, noted(item), b.quote(item.Evidence[0]), caption.Percent(item.Confidence))
			kind = ""
		}
	}
}

func (b writer) flow() {
	if b.paragraph("## Attack flow"); len(b.Steps) == 0 {
		b.paragraph(b.NoSteps)
		return
	}
	b.table("Step", "Tactic", "Technique", "Evidence", "Confidence")
	for _, s := range b.Steps {
		evidence := []string{b.quote(s.Evidence[0])}
		for _, command := range s.Commands {
			evidence = append(evidence, code(command))
		}
		b.row(strconv.Itoa(s.Number), plain(s.Tactic.Name), noted(s.Item), strings.Join(evidence, " Command: "), caption.Percent(s.Confidence))
	}
	// The table has the evidence. What is left of the chart has no backtick to end the fence.
	figure := b.Figure()
	for i := range figure.Boxes {
		figure.Boxes[i].Tooltip = nil
	}
	for i := range figure.Edges {
		figure.Edges[i].Tooltip = nil
	}
	b.paragraph("```mermaid")
	_ = figure.WriteMermaid(b.Writer) // Flush returns the error.
	b.line("```")
}

func (b writer) matrix() {
	if len(b.Matrix) == 0 {
		return
	}
	b.paragraph("## ATT&CK techniques")
	b.paragraph(brief.MatrixNote)
	b.table("Tactic", "Technique", "Evidence", "Confidence")
	shown := map[string]bool{}
	for _, c := range b.Matrix {
		if len(c.Techniques) == 0 {
			b.row(plain(c.Tactic.Name), "", b.quote(c.Evidence[0]), caption.Percent(c.Confidence))
		}
		for _, t := range c.Techniques {
			evidence := "As above"
			if !shown[t.ID] {
				shown[t.ID], evidence = true, b.quote(t.Evidence[0])
			}
			b.row(plain(c.Tactic.Name), noted(t), evidence, caption.Percent(t.Confidence))
		}
	}
}

func (b writer) values() {
	// A row of a list or table says no more than its value does.
	const fewestSpaces = 5
	if len(b.Values) > 0 {
		b.paragraph("## Indicators")
	}
	for _, g := range b.Values {
		b.paragraph("### ", g.Title, " (", strconv.Itoa(len(g.Items)), ")")
		b.paragraph(g.Note)
		b.table("Kind", "Value", "Note", "Evidence", "Confidence")
		for _, item := range g.Items {
			value, e := code(item.Name), item.Evidence[0]
			for _, more := range item.More {
				value += ", " + code(more)
			}
			evidence := strings.TrimSpace("Listed " + b.place(e))
			if strings.Count(e.Quote, " ") >= fewestSpaces {
				evidence = b.quote(e)
			}
			b.row(item.Label, value, plain(item.Note), evidence, caption.Percent(item.Confidence))
		}
	}
}

func (b writer) relationships() {
	if len(b.Statements) == 0 {
		return
	}
	b.paragraph("## Relationships")
	b.table("Statement", "Evidence")
	for _, s := range b.Statements {
		// Objects that follow from one passage share its row. Implied ones have no passage that says so.
		for objects := s.Objects; len(objects) > 0; {
			var names []string
			first := objects[0].Evidence[0]
			for ; len(objects) > 0 && (s.Implied || objects[0].Evidence[0].Span == first.Span); objects = objects[1:] {
				names = append(names, noted(objects[0]))
			}
			evidence := caption.Capital(brief.Implied)
			if !s.Implied {
				evidence = b.quote(first)
			}
			b.row(subject(s)+strings.Join(names, ", "), evidence)
		}
	}
}

func (b writer) setAside() {
	if len(b.SetAside) == 0 {
		return
	}
	b.paragraph("## Set aside")
	b.paragraph(brief.SetAsideNote)
	b.table("Why", "What")
	for _, g := range b.SetAside {
		names := make([]string, len(g.Items))
		for i, item := range g.Items {
			names[i] = noted(item)
		}
		b.row(plain(g.Title), strings.Join(names, ", "))
	}
}
