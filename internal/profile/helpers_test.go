package profile_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// A base is filled through the store, and asked as a program would ask it.
type base struct {
	*dossier.Base
	t        *testing.T
	store    *store.Store
	location string
}

func each(t *testing.T, test func(*testing.T, base)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		test(t, base{t: t, store: storetest.Open(t, location), location: location}.as(""))
	})
}

func (b base) as(clearance intel.TLP) base {
	var err error
	b.Base, err = dossier.OpenBase(b.t.Context(), b.location, dossier.BaseOptions{User: "ana", Clearance: clearance})
	check(b.t, err)
	b.t.Cleanup(func() { b.Close() })
	return b
}

func (b base) profiles(name string) []intel.Profile {
	b.t.Helper()
	profiles, err := b.Profiles(b.t.Context(), name, dossier.ProfileOptions{Limit: dossier.All, Quotes: dossier.All})
	check(b.t, err)
	return profiles
}

func (b base) profile(name string) intel.Profile {
	b.t.Helper()
	profiles := b.profiles(name)
	if len(profiles) == 0 {
		b.t.Fatalf("%s has no profile", name)
	}
	return profiles[0]
}

// equate stores a report that gives an actor other names.
func (b base) equate(name string, aliases ...string) storetest.Report {
	r := storetest.NewReport(name + " is also " + strings.Join(aliases, " and "))
	r.Entity(intel.Actor, name, aliases...)
	r.Add(b.t, b.store)
	return r
}

func (b base) rule(a string, verdict intel.Verdict, other string) {
	b.t.Helper()
	_, err := b.Rule(b.t.Context(), intel.Ruling{Kind: intel.Actor, A: a, B: other, Verdict: verdict})
	check(b.t, err)
}

func connection(t *testing.T, p intel.Profile, verb intel.RelationType, incoming bool, name string) intel.Connection {
	t.Helper()
	for _, f := range p.Facets {
		if i := slices.IndexFunc(f.Connections, func(c intel.Connection) bool { return c.Name == name }); i >= 0 && f.Verb == verb && f.Incoming == incoming {
			return f.Connections[i]
		}
	}
	t.Fatalf("%s has no connection %s to %s", p.Name, verb, name)
	return intel.Connection{}
}

var check, equal = storetest.Check, storetest.Equal
