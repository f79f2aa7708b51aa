package knowledge

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/diagram"
	"github.com/dossier-cti/dossier/internal/phrase"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// A neighbour is a connection with its sort.
type neighbour struct {
	intel.Connection
	facet intel.Facet
}

// nearest returns the best-attested connections in one direction, with no verb crowding the others out.
func nearest(p intel.Profile, incoming bool) (all []neighbour) {
	// The diagram stacks six boxes at most.
	const most, mostOfAVerb = 6, 3
	for _, facet := range p.Facets {
		if facet.Incoming == incoming && facet.Family != "value" {
			for _, c := range facet.Connections {
				all = append(all, neighbour{c, facet})
			}
		}
	}
	slices.SortStableFunc(all, func(a, b neighbour) int { return b.Reports - a.Reports })
	var spare []neighbour
	taken := map[intel.RelationType]int{}
	all = slices.DeleteFunc(all, func(n neighbour) bool {
		if taken[n.facet.Verb]++; taken[n.facet.Verb] > mostOfAVerb {
			spare = append(spare, n)
		}
		return taken[n.facet.Verb] > mostOfAVerb
	})
	all = append(all, spare...)
	all = all[:min(len(all), most)]
	slices.SortStableFunc(all, func(a, b neighbour) int { return cmp.Compare(a.facet.Verb, b.facet.Verb) })
	return all
}

// neighbours draws a thing between what leads to it and what it leads to.
func neighbours(p intel.Profile) *diagram.Graph {
	before, after := nearest(p, true), nearest(p, false)
	g := &diagram.Graph{Solid: "Stated", Dashed: "Hedged or implied", Width: 724}
	for i, n := range slices.Concat(before, after) {
		box := nodeBox(n.Node, attested(n.Connection))
		box.Path = ui.NodeURL(n.Node)
		edge := diagram.Edge{From: len(before), To: i + 1, Label: string(n.facet.Verb), Dashed: !n.InAttack && n.Firmness[intel.Stated] == 0}
		if n.facet.Incoming {
			edge.From, edge.To = i, len(before)
		}
		g.Boxes, g.Edges = append(g.Boxes, box), append(g.Edges, edge)
	}
	g.Boxes = slices.Insert(g.Boxes, len(before), nodeBox(p.Node, caption.Count(p.Reports, "report")))
	return g
}

func nodeBox(n intel.Node, detail string) diagram.Box {
	return diagram.Box{Class: ui.KindClass(n.Kind), Title: n.Name, Tag: n.AttackID, Details: []diagram.Detail{{Text: detail}}, Tooltip: []string{phrase.Node(n)}}
}

// attested is the short form of [phrase.Sources].
func attested(c intel.Connection) string {
	var sources []string
	if c.InAttack {
		sources = append(sources, "ATT&CK")
	}
	if c.Reports > 0 {
		sources = append(sources, caption.Count(c.Reports, "report"))
	}
	return phrase.Joined(sources)
}
