package verdict

import (
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// An entry is an operator that is sure to have a gain.
type entry struct {
	*vuln.Operator
	gains          []string
	gainAssumed    bool
	scoreEstimated bool
}

func newEntry(o *vuln.Operator) *entry {
	e := &entry{Operator: o, gainAssumed: len(o.Gains) == 0}
	e.scoreEstimated = o.Basis[vuln.FieldCVSS3] == vuln.Inferred || o.Basis[vuln.FieldCVSS3] == vuln.Assumed
	if e.gainAssumed {
		assumed := *o
		assumed.Gains = assumeGains(o)
		assumed.Basis = map[vuln.Field]vuln.Basis{}
		maps.Copy(assumed.Basis, o.Basis)
		assumed.Basis[vuln.FieldGains], e.Operator = vuln.Assumed, &assumed
	}
	for _, g := range e.Gains {
		e.gains = append(e.gains, string(g))
	}
	return e
}

func (e *entry) flaw(s exposure.Software, r ruling) estate.Flaw {
	v := &exposure.Verdict{
		CVE: e.ID, Aliases: e.Aliases, Status: r.status, Why: r.why, Software: s, FixedIn: r.fixedIn, Upgrade: r.upgrade, Unlikely: r.unlikely,
		Title: e.Title, Score: e.Score, ScoreEstimated: e.scoreEstimated, KEV: e.KEV != nil, Gains: e.gains, GainAssumed: e.gainAssumed,
	}
	if e.EPSS != nil {
		v.EPSS = e.EPSS.Probability
	}
	return estate.Flaw{Verdict: v, Operator: e.Operator}
}

// names returns the ids by which it is known to be the same as another. An advisory's CVEs are not one another's.
func (e *entry) names() []string {
	return append(slices.DeleteFunc(slices.Clone(e.Aliases), vuln.IsCVE), e.ID)
}

// load returns the stored operators among some ids, the CVEs first.
func (j *judge) load(ctx context.Context, ids []string) ([]*entry, error) {
	var missing []string
	for _, id := range ids {
		if _, asked := j.entries[id]; !asked {
			j.entries[id], missing = nil, append(missing, id)
		}
	}
	for o, err := range j.Store.Operators(ctx, missing) {
		if err != nil {
			return nil, err
		}
		// The evidence is much of an operator's size, and no verdict uses it.
		o.Evidence = nil
		j.entries[o.ID] = newEntry(o)
	}
	var cves, advisories []*entry
	for _, id := range ids {
		if e := j.entries[id]; e != nil && strings.HasPrefix(id, "CVE-") {
			cves = append(cves, e)
		} else if e != nil {
			advisories = append(advisories, e)
		}
	}
	return append(cves, advisories...), nil
}
