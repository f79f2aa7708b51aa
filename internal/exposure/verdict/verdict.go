// Package verdict says which CVEs affect each asset, and why. docs/inventories.md has the rules.
package verdict

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/operator"
)

// A Store holds CVEs, as a view of the knowledge base does.
type Store interface {
	Affecting(ctx context.Context, product vuln.Affected) ([]string, error)
	FindCVE(ctx context.Context, id string) ([]string, error)
	Operators(ctx context.Context, ids []string) iter.Seq2[*vuln.Operator, error]
	Exploitation(ctx context.Context, ids []string) (map[string]vuln.Exploitation, error)
	HasAdvisories(ctx context.Context, e vuln.Ecosystem) (bool, error)
}

// A Source is what verdicts are drawn from.
type Source struct {
	Store Store
	// Builder reads a scanner's description of a CVE that is not stored.
	Builder operator.Builder
}

// A judge works each thing out once, however many assets have it.
type judge struct {
	Source
	// entries holds nil for an id that is not stored.
	entries  map[string]*entry
	products map[productKey][]record
	covered  map[vuln.Ecosystem]bool
	pieces   map[pieceKey]*piece
	outcomes map[outcomeKey]*outcome
	reports  map[*estate.Finding][]report
	adopted  map[adoption]*exposure.Verdict
	// alike holds the first asset of each make-up.
	alike map[string]*estate.Asset
}

// Judge fills in each asset's Flaws, Cleared and Unchecked.
func Judge(ctx context.Context, source Source, network *estate.Network) error {
	j := &judge{
		Source: source, entries: map[string]*entry{}, products: map[productKey][]record{}, covered: map[vuln.Ecosystem]bool{},
		pieces: map[pieceKey]*piece{}, outcomes: map[outcomeKey]*outcome{}, adopted: map[adoption]*exposure.Verdict{}, alike: map[string]*estate.Asset{},
	}
	if err := j.readFindings(ctx, network.Assets); err != nil {
		return fmt.Errorf("looking up the scanners' findings: %w", err)
	}
	for _, a := range network.Assets {
		if err := cmp.Or(ctx.Err(), j.asset(ctx, a)); err != nil {
			return fmt.Errorf("judging %s: %w", a.Name, err)
		}
	}
	return nil
}

func (j *judge) asset(ctx context.Context, a *estate.Asset) error {
	h := hostOf(a)
	outcomes := make([]*outcome, len(a.Software))
	makeUp := make([]byte, 0, 8*len(outcomes))
	for i, s := range a.Software {
		p, err := j.piece(ctx, pieceKey{s, h.distribution})
		if err != nil {
			return err
		}
		outcomes[i] = j.outcome(p, h)
		makeUp = fmt.Appendf(makeUp, "%p", outcomes[i])
	}
	for _, f := range a.Findings {
		makeUp = fmt.Appendf(makeUp, "%p", f)
	}
	if first := j.alike[string(makeUp)]; first != nil {
		a.Flaws, a.Cleared, a.Unchecked = first.Flaws, first.Cleared, first.Unchecked
		return nil
	}
	j.alike[string(makeUp)] = a
	j.assemble(a, outcomes)
	return nil
}

// assemble joins what the scanners report with what the store says of each piece of software.
func (j *judge) assemble(a *estate.Asset, outcomes []*outcome) {
	reported := j.standing(a.Findings, outcomes)
	size, hasPackages := len(reported.flaws), false
	for _, o := range outcomes {
		size, hasPackages = size+len(o.flaws), hasPackages || o.of.ecosystem.Packaging != ""
	}
	a.Flaws, a.Cleared, a.Unchecked = append(make([]estate.Flaw, 0, size), reported.flaws...), nil, nil
	if reported.cleared != nil {
		a.Cleared = append(a.Cleared, reported.cleared)
	}
	// Two files may list one piece of software in words of their own.
	type place struct {
		label
		port int
	}
	listed := map[place]map[string]exposure.Status{}
	twice := map[place]int{}
	for _, o := range outcomes {
		twice[place{o.of.label, o.of.Port}]++
	}
	for _, o := range outcomes {
		at := place{o.of.label, o.of.Port}
		if twice[at] > 1 && listed[at] == nil {
			listed[at] = map[string]exposure.Status{}
		}
		seen := listed[at]
		for _, f := range o.flaws {
			if !reported.covers(f, o.of) && seen[f.CVE] != f.Status && seen[f.CVE] != exposure.Affected {
				if a.Flaws = append(a.Flaws, f); seen != nil {
					seen[f.CVE] = f.Status
				}
			}
		}
		if len(o.cleared) > 0 {
			a.Cleared = append(a.Cleared, o.cleared)
		}
		if u := o.of.unchecked; u != nil && (!o.of.isDistribution || !hasPackages) {
			a.Unchecked = append(a.Unchecked, u)
		}
	}
	a.Flaws, a.Cleared, a.Unchecked = slices.Clip(a.Flaws), slices.Clip(a.Cleared), slices.Clip(a.Unchecked)
}
