package review

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// A Lesson is a decision that holds beyond its report.
type Lesson struct {
	Node graph.Key
	// About is "value" or "name". The words are stored.
	About string
	// State is Accepted for a value that is no longer to be rejected.
	State intel.ReviewState
	Kind  string
	// Names has a line for each: a value and a file's other hashes, or a name and its aliases.
	Names        string
	Revision     int64
	Author, Note string
}

// Values returns the nodes of the values that it is about. A lesson on a name has none.
func (l Lesson) Values() (nodes []graph.Key) {
	if l.Node.Family() == graph.Value {
		for value := range strings.SplitSeq(l.Names, "\n") {
			nodes = append(nodes, graph.Observed(value))
		}
	}
	slices.Sort(nodes)
	return slices.Compact(nodes)
}

// Lessons returns those of the steps that stand, no two on one node.
//
// That a threat, victim, technique or relation was rejected says only that this report is not about it, so that teaches nothing.
func (d *Draft) Lessons() (all []Lesson) {
	seen := map[graph.Key]bool{}
	for _, s := range d.slots {
		if s.by == nil || s.change.OnlyHere {
			continue
		}
		l := Lesson{State: s.Finding().Review, Revision: s.by.Revision, Author: s.by.Author, Note: s.change.Reason}
		switch o, e := s.Observable, s.Entity; {
		case o != nil && Identifiers(o) != nil && (l.State == intel.Rejected || s.vouches()):
			l.Node, l.About, l.Kind, l.Names = graph.Observed(o.Value), "value", string(o.Kind), strings.Join(Identifiers(o), "\n")
			if l.State != intel.Rejected {
				l.State = intel.Accepted
			}
		case e != nil && e.Kind.IsThreat() && (l.State == intel.Added || l.State == intel.Changed):
			l.Node, l.About, l.Kind, l.Names = graph.Named(e.Kind, e.Name), "name", string(e.Kind), strings.Join(d.namesGiven(e), "\n")
		}
		if l.Node != "" && !seen[l.Node] {
			seen[l.Node], all = true, append(all, l)
		}
	}
	return all
}

// vouches reports whether an analyst has put a value among the attacker's. One that is kept as a victim's ends no rejection.
func (s slot) vouches() bool {
	return s.Observable.Role == intel.RoleAttacker && (s.Observable.Method == intel.MethodAnalyst || !s.change.Was.Kept())
}

// Identifiers returns the values that are an observable in any report. A file's
// name or a folder has none: what is harmless under it here may be malware there.
func Identifiers(o *intel.Observable) (values []string) {
	if o.File != nil {
		for _, kind := range intel.FileHashes() {
			if hash := o.File.Hashes[kind]; hash != "" {
				values = append(values, hash)
			}
		}
	} else if o.Kind != intel.Directory && o.Kind != intel.File {
		values = []string{o.Value}
	}
	return values
}

// namesGiven returns an entity's name, and the aliases that renaming or merging gave it. Those that the analysis gave it are only this report's word.
func (d *Draft) namesGiven(e *intel.Entity) []string {
	return append([]string{e.Name}, slices.DeleteFunc(slices.Clone(e.Aliases), func(alias string) bool {
		return slices.ContainsFunc(d.analysis.Entities, func(found intel.Entity) bool {
			return slices.ContainsFunc(found.Aliases, func(other string) bool { return prose.Key(other) == prose.Key(alias) })
		})
	})...)
}
