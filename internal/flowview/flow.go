package flowview

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/diagram"
)

// Flow returns the diagram of a report's attack flow. Its boxes are in the order of [Steps].
func Flow(report *intel.Report) *diagram.Graph {
	g := Figure(Steps(report))
	entitle(g, report.Document, report.IsReviewed(), "Attack flow", "step")
	if len(g.Boxes) == 0 {
		g.Notice = Absence(report)
	}
	return g
}

// Figure returns the diagram of some steps without a title, for a page that has its own.
func Figure(steps []Step) *diagram.Graph {
	g := &diagram.Graph{Solid: "The text links the steps", Dashed: "Guessed order", Framed: "Parallel steps; the frame's arrows apply to each", Unsure: Tentative}
	for i, s := range steps {
		g.Boxes = append(g.Boxes, stepBox(s))
		for _, e := range s.After {
			grounds := e.Why
			if e.Guessed {
				grounds = "guessed; " + grounds
			}
			tooltip := append([]string{fmt.Sprintf("%d → %d (%s): %s", e.Number, s.Number, caption.Percent(e.Confidence), grounds)}, quotations(e.Evidence)...)
			g.Edges = append(g.Edges, diagram.Edge{From: e.Number - 1, To: i, Dashed: e.Guessed, Tooltip: tooltip})
		}
	}
	return g
}

func stepBox(s Step) diagram.Box {
	box := diagram.Box{
		Number: s.Number, Class: diagram.Class{Name: s.Tactic.Name, Colour: s.Column},
		Tag: s.Technique.ID, Title: s.Technique.Name, Unsure: s.Tentative, Filler: "“" + s.Evidence[0].Quote + "”",
		Tooltip: []string{fmt.Sprintf("%d. %s %s (%s, %s)", s.Number, s.Technique.ID, s.Name(), s.Tactic.Name, caption.Percent(s.Confidence))},
	}
	// "Tool" or "Software" says little without its parent, for which two lines must have room.
	const roomy = 46
	if !strings.Contains(box.Title, " ") && len(s.Name()) <= roomy {
		box.Title = s.Name()
	}
	if s.Tentative {
		box.Title, box.Tooltip = box.Title+"?", append(box.Tooltip, Tentative+".")
	}
	box.Tooltip = append(box.Tooltip, quotations(s.Evidence)...)
	add := func(heading string, d diagram.Detail) {
		if d.Text != "" {
			box.Details, box.Tooltip = append(box.Details, d), append(box.Tooltip, heading+d.Text)
		}
	}
	add("With: ", diagram.Detail{Text: strings.Join(s.Things(), ", ")})
	add("When: ", diagram.Detail{Text: s.When})
	for _, command := range s.Commands {
		add("Command: ", diagram.Detail{Text: command, Code: true})
	}
	return box
}

// entitle heads a diagram with what the document says of itself. The noun is what a box stands for.
func entitle(g *diagram.Graph, doc *intel.Document, reviewed bool, kind, noun string) {
	if n := len(g.Boxes); n > 0 {
		kind += " of " + caption.Count(n, noun)
	}
	facts := []string{kind, doc.Publisher, "", "not yet reviewed"}
	if reviewed {
		facts[3] = "reviewed"
	}
	if !doc.Published.IsZero() {
		facts[2] = doc.Published.Format(time.DateOnly)
	}
	if gaps := doc.Gaps(); len(gaps) > 0 {
		for i, gap := range gaps {
			// What follows is advice on flags, which has no place on a slide.
			gaps[i], _, _ = strings.Cut(gap, "; ")
		}
		facts = append(facts, "not read: "+strings.Join(gaps, "; "))
	}
	g.Title, g.TLP = caption.Title(doc), doc.TLP
	g.Subtitle = strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}

// quotations returns the first few passages, with their pages.
func quotations(evidence []intel.Evidence) (lines []string) {
	const limit = 3
	for _, e := range evidence[:min(len(evidence), limit)] {
		line := "“" + e.Quote + "”"
		if e.Page > 0 {
			line = fmt.Sprintf("Page %d: %s", e.Page, line)
		}
		lines = append(lines, line)
	}
	return slices.Compact(lines)
}
