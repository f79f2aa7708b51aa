// Package profile gathers what the stored reports and ATT&CK say of a name, a technique or an indicator.
package profile

import (
	"context"
	"errors"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/profile/identity"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// A Reader answers for one view.
type Reader struct {
	view    *store.View
	catalog *catalog.Catalog
	names   *identity.Resolver
}

// New returns a reader.
func New(ctx context.Context, view *store.View, cat *catalog.Catalog) (*Reader, error) {
	names, err := identity.New(ctx, view, cat)
	return &Reader{view, cat, names}, err
}

// Limits bounds the lists in a profile. Its counts always cover everything.
type Limits struct {
	// Entries is for the mentions and each facet's connections, and Quotes for the reports behind each connection or link.
	Entries, Quotes int
}

// Profiles returns a profile of each thing that a text names, those with the most reports first.
func (r *Reader) Profiles(ctx context.Context, text string, limits Limits) ([]intel.Profile, error) {
	subjects, err := r.subjects(ctx, text)
	if err != nil {
		return nil, err
	}
	profiles := make([]intel.Profile, len(subjects))
	for i, s := range subjects {
		if profiles[i], err = r.profile(ctx, s, limits); err != nil {
			return nil, err
		}
	}
	// Some minor malware bears almost any name, and would only be in the way.
	if told := slices.DeleteFunc(slices.Clone(profiles), isBare); len(told) > 0 {
		profiles = told
	}
	slices.SortStableFunc(profiles, func(a, b intel.Profile) int { return b.Reports - a.Reports })
	return profiles, nil
}

func isBare(p intel.Profile) bool { return p.Reports == 0 && len(p.Facets) == 0 }

func (r *Reader) profile(ctx context.Context, s subject, limits Limits) (p intel.Profile, err error) {
	if p.Node = s.value; p.Name == "" {
		if p.Node, _, err = r.lookUp(ctx, s.keys[0]); err != nil {
			return p, err
		}
	}
	if s.group != nil {
		if p.Identity, err = s.group.Describe(ctx, limits.Quotes); err != nil {
			return p, err
		}
	}
	coverage, err := r.view.Coverage(ctx, s.keys)
	if err != nil {
		return p, err
	}
	p.Period, p.Publishers, p.Months = coverage.Counts()
	if p.Mentions, err = coverage.Mentions(ctx, limits.Entries); err != nil {
		return p, err
	}
	p.Facets, err = r.facets(ctx, s, limits)
	return p, err
}

// lookUp describes a node as the catalogue does, or else a report, or else a ruling or one of ATT&CK's aliases.
func (r *Reader) lookUp(ctx context.Context, key graph.Key) (n intel.Node, known bool, err error) {
	if n, ok := r.attackNode(key); ok {
		return n, true, nil
	}
	if entry := r.names.Entry(key); entry != nil {
		i := slices.IndexFunc(entry.Names, func(name string) bool { return key.Names(entry.Kind, name) })
		n = intel.Node{Kind: string(entry.Kind), Name: entry.Names[i]}
		// An alias is described only if a user has parted it from its entry, whose id it then loses.
		if i == 0 {
			n.AttackID = entry.AttackID
		}
		return n, true, nil
	}
	if n, err = r.view.Node(ctx, key); errors.Is(err, store.ErrNotFound) {
		n, known = r.names.Linked(key)
		return n, known, nil
	}
	return n, err == nil, err
}
