package html

import (
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/internal/brief"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/diagram"
)

func tacticClass(tactic diagram.Class) string { return "t" + strconv.Itoa(tactic.Colour) }

func (b *writer) flow() {
	if len(b.Steps) == 0 {
		b.put("<p>$</p>", b.NoSteps)
		return
	}
	figure := b.Figure()
	figure.Width, figure.Height = figureWidth, figureHeight
	for i, s := range b.Steps {
		figure.Boxes[i].Anchor = s.ID
	}
	b.put("<figure>")
	_ = figure.WriteSVG(b.Writer) // Flush returns the error.
	b.put(`</figure><table class="rows steps">`)
	for _, s := range b.Steps {
		number := strconv.Itoa(s.Number)
		b.open("<tr", s.Finding, behaviour, "step "+number)
		b.put(`<td><span class="number $">$</span><td><b>$</b><br><small>$ · $</small><td><q>$</q>`,
			tacticClass(s.Tactic), number, s.Name, s.Label, s.Tactic.Name, b.Quote(s.Evidence[0]))
		if len(s.Commands) > 0 {
			b.put("<pre>$</pre>", strings.Join(s.Commands, "\n"))
		}
		b.remark(s.Note)
		b.grounds(s.Finding)
	}
	b.put("</table>")
}

func (b *writer) matrix() {
	b.put(`<p class="note">$ A solid edge shows that the report itself gives the id.</p><div class="matrix">`, brief.MatrixNote)
	for _, c := range b.Matrix {
		b.put(`<div class="$">`, tacticClass(c.Tactic))
		if c.Finding == nil {
			b.put("<h3>$", c.Tactic.Name)
		} else {
			// A tactic's evidence is its techniques', whose tags are enough.
			look := behaviour
			if len(c.Techniques) > 0 {
				look = silent
			}
			b.open("<h3", c.Finding, look, c.Tactic.Name)
			b.link(c.Finding, c.Tactic.Name)
		}
		if b.put("</h3>"); len(c.Techniques) == 0 {
			b.put(`<p><a><small>No one technique is clear</small></a></p>`)
		}
		for _, t := range c.Techniques {
			class := "described"
			if t.Note != "" {
				class = "stated"
			}
			b.open("<p", t.Finding, behaviour, t.Label)
			b.put(`<a class="$" href="#$" title="$">$ <small>$ · $</small></a></p>`,
				class, b.sentenceID(t.Evidence[0]), b.Quote(t.Evidence[0]), t.Name, t.Label, caption.Percent(t.Confidence))
		}
		b.put("</div>\n")
	}
	b.put("</div>")
}
