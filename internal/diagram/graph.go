// Package diagram draws a graph of boxes and arrows, as SVG or as Mermaid.
//
// Any text in a Graph may come from a report. The writers defang and escape all of it.
package diagram

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
)

// A Graph is what a picture shows. Only its boxes or its notice are required.
type Graph struct {
	Title, Subtitle string
	TLP             intel.TLP
	// Notice stands above the boxes, or in their place.
	Notice string
	// Boxes is in reading order. The picture is clearest if most edges lead to later boxes.
	Boxes []Box
	// Edges holds at most one edge for each pair of boxes.
	Edges []Edge
	// Solid, Dashed, Unsure and Framed say in the legend what is meant by the two
	// kinds of edge, an unsure box, and the frame around boxes that have the same edges.
	Solid, Dashed, Unsure, Framed string
	// Prose makes the boxes large enough for titles that are sentences.
	Prose bool
	// Width and Height are the room that the SVG tries to keep within, in pixels. They default to a screen's.
	Width, Height int
}

// A Box is a node.
type Box struct {
	// Number is shown unless it is 0.
	Number int
	Class  Class
	// Tag is a few characters, such as an id, that are never cut.
	Tag   string
	Title string
	// Unsure makes it pale, with a dashed border.
	Unsure bool
	// Details has the most important line first, as a crowded picture drops the last ones.
	Details []Detail
	// Filler takes what room the SVG has left under the details.
	Filler string
	// Tooltip holds lines.
	Tooltip []string
	// Anchor is the id of an element in the surrounding page that the box links to.
	Anchor string
	// Path is that of another page of the same site, for a box without an anchor to link to.
	Path string
}

// A Detail is a line under a box's title.
type Detail struct {
	Text string
	Code bool
}

// A Class is a kind of box. Each box shows its name, so colour is never the only cue.
type Class struct {
	Name string
	// Colour is 0 for grey. From 1, colours repeat after 15, and neighbours differ clearly.
	Colour int
}

// An Edge is an arrow between two different boxes, which it indexes.
type Edge struct {
	From, To int
	Dashed   bool
	Label    string
	Tooltip  []string
}

// classes returns those in use, in the order of their colours.
func (g *Graph) classes() []Class {
	var all []Class
	for _, box := range g.Boxes {
		all = append(all, box.Class)
	}
	slices.SortFunc(all, func(a, b Class) int { return cmp.Or(a.Colour-b.Colour, cmp.Compare(a.Name, b.Name)) })
	return slices.Compact(all)
}

func (g *Graph) hasUnsureBox() bool {
	return slices.ContainsFunc(g.Boxes, func(b Box) bool { return b.Unsure })
}

func (g *Graph) hasEdge(dashed bool) bool {
	return slices.ContainsFunc(g.Edges, func(e Edge) bool { return e.Dashed == dashed })
}
