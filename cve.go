package dossier

import (
	"context"
	"errors"
	"slices"

	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/importer"
	"github.com/dossier-cti/dossier/internal/vuln/operator"
)

type (
	// A CVE is all that a knowledge base holds of one vulnerability: its records, its operator and users' corrections.
	CVE = vuln.Stored
	// An Operator is a vulnerability as a step in a plan: where it applies, what it needs and what it gives.
	Operator = vuln.Operator
	// Exploitation is a CVE's entries in KEV and EPSS, each of which may be nil.
	Exploitation = vuln.Exploitation
	// A CVECorrection sets the fields of an operator that are not nil in it.
	CVECorrection = vuln.Correction
)

// ErrNoCVE says that an id names no stored vulnerability.
var ErrNoCVE = store.ErrNoCVE

// CVEs returns the stored vulnerabilities that a CVE's or an advisory's id names: none, one or, for some advisories, several.
func (b *Base) CVEs(ctx context.Context, id string) ([]*CVE, error) {
	return ask(ctx, b, func(v *store.View) ([]*CVE, error) {
		ids, err := v.FindCVE(ctx, id)
		all := make([]*CVE, len(ids))
		for i := 0; i < len(ids) && err == nil; i++ {
			all[i], err = v.CVE(ctx, ids[i])
		}
		return all, err
	})
}

// Exploitation returns what KEV and EPSS say of a CVE, even if no record of it is stored.
func (b *Base) Exploitation(ctx context.Context, id string) (Exploitation, error) {
	id = vuln.CleanID(id)
	return ask(ctx, b, func(v *store.View) (Exploitation, error) {
		known, err := v.Exploitation(ctx, []string{id})
		return known[id], err
	})
}

// OperatorsFor returns a page of the operators that name a product, a package or a CPE, the newest first, and how many there are.
func (b *Base) OperatorsFor(ctx context.Context, product string, skip, size int) (page []*Operator, total int, err error) {
	page, err = ask(ctx, b, func(v *store.View) ([]*Operator, error) {
		ids, err := v.Affecting(ctx, vuln.Affected{Product: product, CPE: product})
		if total = len(ids); err != nil {
			return nil, err
		}
		slices.SortFunc(ids, vuln.NewestFirst)
		ids = ids[min(max(skip, 0), total):]
		operators := []*Operator{}
		for o, err := range v.Operators(ctx, ids[:min(limit(size, 50), len(ids))]) {
			if err != nil {
				return nil, err
			}
			operators = append(operators, o)
		}
		return operators, nil
	})
	return page, total, err
}

// CorrectCVE sets fields of a stored operator for good, and returns the operator. A nil correction takes back all the earlier ones.
func (b *Base) CorrectCVE(ctx context.Context, id string, correction *CVECorrection, note string) (*Operator, error) {
	if correction != nil {
		if *correction == (CVECorrection{}) {
			return nil, errors.New("the correction sets no field")
		} else if err := correction.Check(); err != nil {
			return nil, err
		}
	}
	maker := importer.Importer{Store: b.store, Builder: operator.Builder{Reader: b.descriptions}, Release: Version()}
	return maker.Correct(ctx, b.viewer, id, correction, note)
}
