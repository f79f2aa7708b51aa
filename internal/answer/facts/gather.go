package facts

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/frame"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// gather makes a finding of each wanted node, under its usual name, at which some grounds and facts end. They are in order of key.
func (q *Inquiry) gather(ctx context.Context, grounds []ground, facts []profile.Fact, want frame.Want) (found []*Finding, err error) {
	ends := make([]graph.Key, 0, len(grounds)+len(facts))
	for _, g := range grounds {
		ends = append(ends, g.lead().Other)
	}
	for _, f := range facts {
		ends = append(ends, f.Other)
	}
	usual, err := q.Names.Usual(ctx, ends)
	if err != nil {
		return nil, err
	}
	reported, listed := map[graph.Key][]ground{}, map[graph.Key][]intel.Citation{}
	for _, g := range grounds {
		reported[usual[g.lead().Other]] = append(reported[usual[g.lead().Other]], g)
	}
	for _, f := range facts {
		listed[usual[f.Other]] = []intel.Citation{q.citeFact(f)}
	}
	for _, key := range slices.Compact(slices.Sorted(slices.Values(slices.AppendSeq(slices.Collect(maps.Keys(reported)), maps.Keys(listed))))) {
		f := &Finding{Key: key, Answer: intel.Answer{Evidence: listed[key]}}
		q.weigh(f, reported[key])
		if err := q.describe(ctx, f); err != nil {
			return nil, err
		}
		if want.Has(f.Kind) {
			found = append(found, f)
		}
	}
	return found, nil
}

// describe names a finding as the catalogue does, or else as its strongest report.
func (q *Inquiry) describe(ctx context.Context, f *Finding) (err error) {
	var node intel.Node
	if i := slices.IndexFunc(f.parts[0], func(g ground) bool { return g.lead().Other == f.Key }); i >= 0 && !q.Names.Listed(f.Key) {
		node = f.parts[0][i].lead().Node
		if node.Kind == string(intel.Origin) {
			node.Kind = string(intel.Country)
		}
		if f.Detail = whose(node); f.parts[0][i].lead().Verb == intel.OriginatesFrom && node.Kind == string(intel.Country) {
			f.Detail = "origin"
		}
	} else if node, err = q.Names.Node(ctx, f.Key); err != nil {
		return err
	}
	f.Text, f.Kind, f.AttackID = node.Name, node.Kind, node.AttackID
	// Without this, the quotation would seem to be about something else.
	if f.Key.IsThreat() && len(f.parts[0]) > 0 && graph.Fold(f.parts[0][0].lead().Node.Name) != graph.Fold(f.Text) {
		f.Detail = "reported as " + f.parts[0][0].lead().Node.Name
	}
	if ref, ok := q.Catalog.Attack().Ref(node.AttackID); ok && f.Key.Family() == graph.Attack {
		f.Text = attackName(ref)
		// "Tool" and "DNS" say little without their parents.
		if parent, _ := q.Catalog.Attack().Ref(catalog.ParentOf(ref.ID)); parent.ID != ref.ID {
			f.Detail = "under " + parent.Name
		}
	}
	return nil
}

// whose says whose an observable is, in one report.
func whose(n intel.Node) string {
	role, doubt, doubted := strings.Cut(n.Role, ",")
	if doubted {
		return caption.Role(intel.Role(role)) + "," + doubt
	}
	return caption.Role(intel.Role(role))
}
