package review

import (
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/diagram"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// graph draws who did what to whom. A threat's indicators share one box, and its techniques are only counted.
func graph(report *intel.Report) *diagram.Graph {
	const limit = 80
	g := &diagram.Graph{Solid: "The text says so", Dashed: "Implied by the context"}
	relations := intel.Kept(report.Relations)
	degree := map[string]int{}
	for _, r := range relations {
		degree[r.Source]++
		degree[r.Target]++
	}
	shown := slices.DeleteFunc(intel.Kept(report.Entities), func(e intel.Entity) bool {
		return e.Kind == intel.Mitigation || degree[e.ID] == 0 && !e.Kind.IsThreat()
	})
	if len(shown) > limit {
		g.Notice = fmt.Sprintf("The %d entities with the most relations, of %d.", limit, len(shown))
		slices.SortStableFunc(shown, func(a, b intel.Entity) int { return degree[b.ID] - degree[a.ID] })
		shown = shown[:limit]
	}
	// Most arrows then lead to later boxes.
	order := []intel.EntityKind{
		intel.Campaign, intel.Actor, intel.Origin, intel.Malware, intel.Tool, intel.Vulnerability,
		intel.Organisation, intel.Sector, intel.Region, intel.Country, intel.System,
	}
	slices.SortStableFunc(shown, func(a, b intel.Entity) int { return slices.Index(order, a.Kind) - slices.Index(order, b.Kind) })
	places := map[string]int{}
	for i, e := range shown {
		places[e.ID], g.Boxes = i, append(g.Boxes, entityBox(e))
	}
	join(g, places, relations)
	attach(g, places, report, relations)
	return g
}

func entityBox(e intel.Entity) diagram.Box {
	box := diagram.Box{
		Class: ui.KindClass(string(e.Kind)),
		Title: e.Name, Filler: caption.Quotation(e.Finding), Tooltip: []string{e.Name, caption.Quotation(e.Finding)}, Anchor: e.ID,
	}
	if e.Attack != nil {
		box.Tag = e.Attack.ID
	}
	if len(e.Aliases) > 0 {
		box.Details = append(box.Details, diagram.Detail{Text: "also " + e.Aliases[0]})
	}
	return box
}

// join adds an arrow for each pair of boxes that relations link.
func join(g *diagram.Graph, places map[string]int, relations []intel.Relation) {
	pairs := map[[2]int]int{}
	for _, r := range relations {
		from, hasFrom := places[r.Source]
		to, hasTo := places[r.Target]
		if !hasFrom || !hasTo || from == to {
			continue
		}
		pair := [2]int{min(from, to), max(from, to)}
		if _, ok := pairs[pair]; !ok {
			pairs[pair] = len(g.Edges)
			g.Edges = append(g.Edges, diagram.Edge{From: from, To: to, Label: string(r.Type), Dashed: r.Firmness == intel.Implied})
		}
		edge := &g.Edges[pairs[pair]]
		edge.Tooltip = append(edge.Tooltip, g.Boxes[from].Title+" "+caption.Verb(r.Type)+" "+g.Boxes[to].Title, caption.Quotation(r.Finding))
	}
}

// attach counts each threat's techniques in its box, and adds a box for its indicators.
func attach(g *diagram.Graph, places map[string]int, report *intel.Report, relations []intel.Relation) {
	const colour, listed = 10, 3
	observables, isTechnique := map[string]*intel.Observable{}, map[string]bool{}
	for i, o := range report.Observables {
		observables[o.ID] = &report.Observables[i]
	}
	for _, t := range report.Techniques {
		isTechnique[t.ID] = true
	}
	used, values := make([]int, len(g.Boxes)), make([][]*intel.Observable, len(g.Boxes))
	for _, r := range relations {
		if i, ok := places[r.Source]; ok && isTechnique[r.Target] {
			used[i]++
		} else if i, ok := places[r.Target]; ok && observables[r.Source] != nil {
			values[i] = append(values[i], observables[r.Source])
		}
	}
	for i, n := range used {
		if n > 0 {
			g.Boxes[i].Details = append(g.Boxes[i].Details, diagram.Detail{Text: "uses " + caption.Count(n, "technique")})
		}
		if len(values[i]) == 0 {
			continue
		}
		box := diagram.Box{Class: diagram.Class{Name: "Indicators", Colour: colour}, Title: caption.Count(len(values[i]), "indicator"), Anchor: values[i][0].ID}
		box.Tooltip = []string{box.Title + " of " + g.Boxes[i].Title}
		for _, o := range values[i][:min(len(values[i]), listed)] {
			box.Details = append(box.Details, diagram.Detail{Text: inert.Value(o), Code: true})
		}
		g.Edges = append(g.Edges, diagram.Edge{From: i, To: len(g.Boxes), Label: "indicated by"})
		g.Boxes = append(g.Boxes, box)
	}
}
