// Package match ranks the campaigns, actors and malware that would explain what a defender has seen,
// and then the likely next steps and the mitigations. docs/match.md gives the model.
package match

import (
	"context"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/flow/succession"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/profile/identity"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
	weights "github.com/dossier-cti/dossier/models/succession"
)

// Input is what was seen.
type Input struct {
	// Items are as people type them. One may be a list, and neighbours may be the words of one name.
	Items []string
	// Notes are analyses of lists or of prose.
	Notes []*intel.Report
}

// maxObservations is far above what one incident has. maxEntries also counts those that are repeated or not understood.
const maxObservations, maxEntries = 20_000, 200_000

// A matcher serves one match, as what it learns from the store depends on the observations.
type matcher struct {
	view    *store.View
	catalog *catalog.Catalog
	attack  *catalog.Attack
	reader  *profile.Reader
	names   *identity.Resolver
	order   *succession.Table
	// threats holds ATT&CK's, and those that reports tie to an observation, under their usual names.
	threats map[graph.Key]*threat
	inOrder []*threat
	// everyone is what threats at large work with.
	everyone repertoire
	// usual holds the usual names that took a query to find.
	usual map[graph.Key]graph.Key
	// techniqueNames holds ids by folded name. It is made when first needed.
	techniqueNames map[string][]string
	// entries counts those that have been read.
	entries int
	// readings holds what each has been read as, since a log repeats itself.
	readings map[string]reading
}

func newMatcher(ctx context.Context, view *store.View, cat *catalog.Catalog) (*matcher, error) {
	reader, err := profile.New(ctx, view, cat)
	if err != nil {
		return nil, err
	}
	m := &matcher{
		view: view, catalog: cat, attack: cat.Attack(), reader: reader, names: reader.Names(),
		threats: map[graph.Key]*threat{}, usual: map[graph.Key]graph.Key{}, readings: map[string]reading{},
	}
	if m.order, err = succession.Decode(weights.Weights(), m.attack); err != nil {
		return nil, err
	}
	m.learnAttack()
	return m, m.learnRates(ctx)
}

// Run returns a match whose rankings have at most limit entries each.
func Run(ctx context.Context, view *store.View, cat *catalog.Catalog, in Input, limit int) (*intel.Match, error) {
	m, err := newMatcher(ctx, view, cat)
	if err != nil {
		return nil, err
	}
	got, err := m.observe(ctx, in)
	if err != nil {
		return nil, err
	}
	if len(got.seen) > maxObservations {
		return nil, fmt.Errorf("that is %d observations, and the limit is %d; match one incident at a time", len(got.seen), maxObservations)
	}
	if err := m.traceIndicators(ctx, got); err != nil {
		return nil, err
	}
	ranked, err := m.rank(ctx, got.seen, limit)
	if err != nil {
		return nil, err
	}
	result := &intel.Match{Seen: []intel.Observation{}, Unused: got.unused}
	for _, o := range got.seen {
		result.Seen = append(result.Seen, o.Observation)
	}
	for kind, into := range map[intel.EntityKind]*[]intel.Candidate{intel.Campaign: &result.Campaigns, intel.Actor: &result.Actors, intel.Malware: &result.Malware} {
		if *into, err = m.explain(ctx, ranked[kind], got.seen); err != nil {
			return nil, err
		}
	}
	result.Verdict = verdict(result)
	leads, err := m.leads(ctx, ranked, got.seen)
	if err != nil {
		return nil, err
	}
	if result.Next, err = m.nextSteps(ctx, got.seen, leads, limit); err != nil {
		return nil, err
	}
	result.Actions, err = m.actions(ctx, got.seen, result.Next, leads, limit)
	return result, err
}

// node describes a node. One that nothing knows of keeps its folded name.
func (m *matcher) node(ctx context.Context, key graph.Key) (intel.Node, error) {
	n, err := m.reader.Node(ctx, key)
	if n.Name == "" {
		n = intel.Node{Kind: key.Family(), Name: key.Name()}
	}
	return n, err
}

func techniqueNode(t catalog.Technique) intel.Node {
	return intel.Node{Kind: "technique", Name: t.Name, AttackID: t.ID}
}
