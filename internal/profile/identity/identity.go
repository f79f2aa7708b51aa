// Package identity works out which names stand for one actor, campaign or piece of software.
//
// Nothing is ever merged. An identity is worked out for each question, from the links that the viewer may see:
//
//  1. Users' rulings hold over all else.
//  2. The names in one entry of the catalogue are joined.
//  3. A name that the catalogue lacks joins the entry with which reports equate it, if there is just one.
//
// So no report, and no alias that two groups share, can join two of the catalogue's entries.
// Such a link is kept as a dispute.
package identity

import (
	"context"
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// maxNames bounds the names whose reports are asked for more. The actor with the most has under a hundred.
const maxNames = 1000

// A Resolver answers for one view.
type Resolver struct {
	view    *store.View
	catalog *catalog.Catalog
	// rulings holds those in force under both of their names.
	rulings map[graph.Key][]*link
	usual   map[graph.Key]graph.Key
	// aliases holds ATT&CK's threats under each of their aliases. It is made when first needed.
	aliases map[graph.Key][]catalog.Threat
}

// New returns a resolver.
func New(ctx context.Context, view *store.View, cat *catalog.Catalog) (*Resolver, error) {
	log, err := view.Rulings(ctx)
	r := &Resolver{view: view, catalog: cat, rulings: map[graph.Key][]*link{}, usual: map[graph.Key]graph.Key{}}
	for _, ruling := range InForce(log) {
		l := &link{ends: Ends(ruling), NameLink: intel.NameLink{A: ruling.A, B: ruling.B, By: intel.ByUser, Ruling: &ruling}}
		for _, key := range l.ends {
			r.rulings[key] = append(r.rulings[key], l)
		}
	}
	return r, err
}

// Ends returns the nodes that a ruling is on, in order.
func Ends(r intel.Ruling) [2]graph.Key {
	return ordered(graph.Named(r.Kind, r.A), graph.Named(r.Kind, r.B))
}

// InForce returns the last ruling in a log on each pair of names, unless it was undone.
func InForce(log []intel.Ruling) (rulings []intel.Ruling) {
	seen := map[[2]graph.Key]bool{}
	for _, r := range slices.Backward(log) {
		if !seen[Ends(r)] && r.Verdict != intel.Undone {
			rulings = append(rulings, r)
		}
		seen[Ends(r)] = true
	}
	return rulings
}

// A Group is the names of one thing.
type Group struct {
	// Keys starts with the usual name's.
	Keys      []graph.Key
	partition *partition
}

// Of returns the group that a name is in. Each of its names gives the same group.
func (r *Resolver) Of(ctx context.Context, key graph.Key) (Group, error) {
	w, asked := r.newWeb(), map[graph.Key]bool{}
	w.visit(key)
	for {
		p := w.partition()
		keys := p.members(key)
		fresh := slices.DeleteFunc(slices.Clone(keys), func(k graph.Key) bool { return asked[k] })
		if len(fresh) == 0 || len(keys) > maxNames {
			return Group{keys[:min(len(keys), maxNames)], p}, nil
		}
		edges, err := r.view.Aliases(ctx, fresh)
		if err != nil {
			return Group{}, err
		}
		for _, k := range fresh {
			asked[k] = true
			w.addAttackAliases(k)
		}
		w.addReported(edges)
	}
}

// Unlisted returns the usual name of each of some threats that the catalogue lacks, as [Resolver.Of] would, in a few queries for all.
func (r *Resolver) Unlisted(ctx context.Context, keys []graph.Key) (map[graph.Key]graph.Key, error) {
	w, asked := r.newWeb(), map[graph.Key]bool{}
	for len(keys) > 0 {
		var fresh []graph.Key
		for _, k := range keys {
			if !asked[k] && k.IsThreat() && r.Entry(k) == nil {
				fresh = append(fresh, k)
			}
			asked[k] = true
		}
		for some := range slices.Chunk(fresh, maxNames) {
			edges, err := r.view.Aliases(ctx, some)
			if err != nil {
				return nil, err
			}
			w.addReported(edges)
		}
		for _, k := range fresh {
			w.visit(k)
			w.addAttackAliases(k)
		}
		keys = slices.DeleteFunc(slices.Collect(maps.Keys(w.visited)), func(k graph.Key) bool { return asked[k] })
	}
	usual := map[graph.Key]graph.Key{}
	for _, set := range w.partition().sets() {
		for _, k := range set {
			usual[k] = set[0]
		}
	}
	return usual, nil
}

// Usual returns the usual name of any node's, by the rulings and the catalogue alone, which takes no query.
func (r *Resolver) Usual(key graph.Key) graph.Key {
	if r.usual[key] != "" {
		return r.usual[key]
	}
	keys := []graph.Key{key}
	if entry := r.Entry(key); entry != nil && len(r.rulings) == 0 {
		return graph.Named(entry.Kind, entry.Names[0])
	} else if entry != nil {
		keys = keysOf(entry)
	}
	if slices.ContainsFunc(keys, func(k graph.Key) bool { return r.rulings[k] != nil }) {
		w := r.newWeb()
		w.visit(key)
		keys = w.partition().members(key)
	}
	for _, k := range keys {
		r.usual[k] = keys[0]
	}
	return keys[0]
}

// Entry returns the catalogue's entry with a node's name, or nil.
func (r *Resolver) Entry(key graph.Key) *catalog.Entry {
	if key.IsThreat() {
		entries, _ := r.catalog.Names().Get(key.Name())
		for _, entry := range entries {
			if slices.ContainsFunc(entry.Names, func(name string) bool { return key.Names(entry.Kind, name) }) {
				return entry
			}
		}
	}
	return nil
}

// Linked describes a node as a ruling or one of ATT&CK's aliases has it.
func (r *Resolver) Linked(key graph.Key) (intel.Node, bool) {
	if !key.IsThreat() {
		return intel.Node{}, false
	}
	var nodes []intel.Node
	for _, l := range r.rulings[key] {
		nodes = append(nodes, intel.Node{Kind: string(l.Ruling.Kind), Name: l.A}, intel.Node{Kind: string(l.Ruling.Kind), Name: l.B})
	}
	for _, t := range r.attackThreats(key) {
		for _, name := range append(t.Aliases(), t.Name) {
			nodes = append(nodes, intel.Node{Kind: string(t.Kind), Name: name})
		}
	}
	for _, n := range nodes {
		if graph.Named(intel.EntityKind(n.Kind), n.Name) == key {
			return n, true
		}
	}
	return intel.Node{}, false
}

func keysOf(entry *catalog.Entry) []graph.Key {
	keys := make([]graph.Key, len(entry.Names))
	for i, name := range entry.Names {
		keys[i] = graph.Named(entry.Kind, name)
	}
	return keys
}
