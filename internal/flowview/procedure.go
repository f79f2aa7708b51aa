package flowview

import (
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/diagram"
)

// Procedure returns the diagram of a sentence graph: a box for each relevant sentence, with the code that follows it.
func Procedure(p *intel.Procedure) *diagram.Graph {
	if len(p.Links) == 0 {
		g := &diagram.Graph{Notice: noProcedure}
		entitle(g, p.Document, false, "Procedure", "sentence")
		return g
	}
	boxes, boxOf := sentenceBoxes(p)
	g := &diagram.Graph{Boxes: boxes, Prose: true}
	entitle(g, p.Document, false, "Procedure", "sentence")
	g.Solid, g.Dashed, g.Framed = "Leads to", "Guessed link", "The frame's arrows apply to each sentence in it"
	for _, l := range p.Links {
		from, to := boxOf[l.From], boxOf[l.To]
		tooltip := fmt.Sprintf("%d → %d (%s)", from+1, to+1, caption.Percent(l.Confidence))
		if l.Guessed {
			tooltip += ": guessed"
		}
		g.Edges = append(g.Edges, diagram.Edge{From: from, To: to, Dashed: l.Guessed, Tooltip: []string{tooltip}})
	}
	return g
}

// sentenceBoxes also returns the index of each relevant sentence's box.
func sentenceBoxes(p *intel.Procedure) (boxes []diagram.Box, boxOf []int) {
	// Code that comes after more other sentences than this is not the last box's.
	const maxApart, maxCodeLines = 2, 20
	classes := map[intel.SentenceType]diagram.Class{
		intel.SentenceAction:      {Name: "Action", Colour: 4},
		intel.SentenceBoth:        {Name: "Action and information", Colour: 5},
		intel.SentenceInformation: {Name: "Information", Colour: 10},
	}
	boxOf = make([]int, len(p.Sentences))
	apart := maxApart + 1
	for i, s := range p.Sentences {
		switch text := p.Document.Slice(s.Span); {
		case s.Type.Relevant():
			box := diagram.Box{Number: len(boxes) + 1, Class: classes[s.Type], Tag: caption.Percent(s.Confidence), Title: text}
			box.Tooltip = quotations([]intel.Evidence{{Quote: text, Page: p.Document.PageAt(s.Start)}})
			boxOf[i], boxes, apart = len(boxes), append(boxes, box), 0
		case s.Type != intel.SentenceCode:
			apart++
		case apart <= maxApart:
			if box := &boxes[len(boxes)-1]; len(box.Details) < maxCodeLines {
				box.Details, box.Tooltip = append(box.Details, diagram.Detail{Text: text, Code: true}), append(box.Tooltip, text)
			}
		}
	}
	return boxes, boxOf
}
