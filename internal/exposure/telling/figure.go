package telling

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/diagram"
)

// Figure draws a goal's paths as one graph. The likeliest has the numbers and the solid arrows.
func Figure(goal exposure.Goal) *diagram.Graph {
	d := drawing{boxes: map[string]int{}}
	d.Solid, d.Dashed, d.Unsure = "the likeliest path", "another path", "not certain"
	var ends []diagram.Edge
	for rank, path := range goal.Paths {
		at := make([]int, len(path.Steps))
		for i, s := range path.Steps {
			var sources []int
			if len(s.After) == 0 {
				start := cmp.Or(s.From, s.Asset)
				if s.From == "" && s.UserAction {
					start = "A file or a link"
				}
				sources = append(sources, d.box(start, diagram.Box{Class: diagram.Class{Name: "Entry"}, Title: start}))
			}
			for _, earlier := range s.After {
				sources = append(sources, at[earlier])
			}
			box := stepBox(s)
			if rank == 0 {
				box.Number = i + 1
			}
			at[i] = d.box(s.Asset+"\x00"+Move(s), box)
			for _, source := range sources {
				d.edge(diagram.Edge{From: source, To: at[i], Dashed: rank > 0})
			}
		}
		if len(at) > 0 {
			ends = append(ends, diagram.Edge{From: at[len(at)-1], Dashed: rank > 0})
		}
	}
	last := d.box("", diagram.Box{Class: diagram.Class{Name: "Goal", Colour: goalColour}, Title: goal.Asset, Details: []diagram.Detail{{Text: Hold(goal.Hold)}}})
	for _, e := range ends {
		e.To = last
		d.edge(e)
	}
	return &d.Graph
}

// The classes' places in the diagram's palette.
const (
	exploitColour    = 3
	credentialColour = 4
	trustColour      = 5
	goalColour       = 9
)

func stepBox(s exposure.Step) diagram.Box {
	box := diagram.Box{Title: s.Asset, Class: diagram.Class{Name: "Credential", Colour: credentialColour}}
	what := caption.Capital(Move(s))
	switch s.Move {
	case exposure.UseTrust:
		box.Class = diagram.Class{Name: "Trust", Colour: trustColour}
	case exposure.Exploit:
		v := s.Verdict
		box.Class, box.Tag, what = diagram.Class{Name: "Exploit", Colour: exploitColour}, v.CVE, Software(v.Software)
		box.Unsure, box.Tooltip = v.Status == exposure.Unknown || v.GainAssumed, slices.Concat([]string{v.Title, v.Why}, Doubts(s))
	}
	if what != "" {
		box.Details = []diagram.Detail{{Text: what}}
	}
	if s.Move != exposure.TakeCredential {
		box.Details = append(box.Details, diagram.Detail{Text: "Gives " + Gives(s)})
	}
	return box
}

// A drawing has one box for a step that several paths share.
type drawing struct {
	diagram.Graph
	boxes map[string]int
}

func (d *drawing) box(key string, box diagram.Box) int {
	if _, drawn := d.boxes[key]; !drawn {
		d.boxes[key] = len(d.Boxes)
		d.Boxes = append(d.Boxes, box)
	}
	return d.boxes[key]
}

func (d *drawing) edge(e diagram.Edge) {
	joins := func(other diagram.Edge) bool {
		return other.From == e.From && other.To == e.To || other.From == e.To && other.To == e.From
	}
	if e.From != e.To && !slices.ContainsFunc(d.Edges, joins) {
		d.Edges = append(d.Edges, e)
	}
}
