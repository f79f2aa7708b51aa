package knowledge

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/diagram"
	"github.com/dossier-cti/dossier/internal/phrase"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// neighbours draws a thing among its best-attested connections, taken from each facet in turn.
func neighbours(p intel.Profile) *diagram.Graph {
	const most = 10
	g := &diagram.Graph{Solid: "Stated", Dashed: "Hedged or implied", Width: 1120, Height: 420}
	g.Boxes = append(g.Boxes, nodeBox(p.Node, caption.Count(p.Reports, "report")))
	drawn := []string{ui.NodeURL(p.Node)}
	for rank := range most {
		for _, facet := range p.Facets {
			if rank >= len(facet.Connections) || len(g.Edges) == most || facet.Family == "value" {
				continue
			}
			c := facet.Connections[rank]
			if slices.Contains(drawn, ui.NodeURL(c.Node)) {
				continue
			}
			edge := diagram.Edge{To: len(g.Boxes), Label: string(facet.Verb), Dashed: !c.InAttack && c.Firmness[intel.Stated] == 0}
			if facet.Incoming {
				edge.From, edge.To = edge.To, edge.From
			}
			box := nodeBox(c.Node, attested(c))
			box.Path = ui.NodeURL(c.Node)
			g.Boxes, g.Edges, drawn = append(g.Boxes, box), append(g.Edges, edge), append(drawn, box.Path)
		}
	}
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
