package estate

import (
	"cmp"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// A Flaw is a verdict with the operator that would exploit it. Assets that are alike share both.
type Flaw struct {
	*exposure.Verdict
	// Operator always has a gain. If the CVE states none, Verdict.GainAssumed is set.
	Operator *vuln.Operator
}

// WorseFirst orders the verdicts that are not cleared.
func WorseFirst(a, b *exposure.Verdict) int {
	// A flaw that will probably be exploited goes before any that only scores higher.
	const likely = 0.5
	return cmp.Or(First(!a.Unlikely, !b.Unlikely), First(a.KEV, b.KEV), First(a.Status == exposure.Affected, b.Status == exposure.Affected),
		First(a.EPSS >= likely, b.EPSS >= likely), cmp.Compare(b.Score, a.Score), cmp.Compare(b.EPSS, a.EPSS), cmp.Compare(a.CVE, b.CVE))
}

// First orders what has a property before what lacks it.
func First(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return -1
	}
	return 1
}
