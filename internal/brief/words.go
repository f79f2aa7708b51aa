package brief

import (
	"github.com/dossier-cti/dossier/intel"
)

// What every format says in the same words.
const (
	Implied      = "implied by the context"
	MatrixNote   = "The techniques that the report states or describes, under the tactics that they serve."
	SetAsideNote = "The text mentions these, but they are no part of the result."
)

// A Tally is a number of findings.
type Tally struct {
	N    int
	Noun string
}

// tallies leaves out what there is none of.
func tallies(report *intel.Report) (all []Tally) {
	add := func(n int, one, many string) {
		if n == 1 {
			all = append(all, Tally{n, one})
		} else if n > 1 {
			all = append(all, Tally{n, many})
		}
	}
	kinds, indicators := map[intel.EntityKind]int{}, 0
	for _, e := range intel.Kept(report.Entities) {
		kinds[e.Kind]++
	}
	for i := range report.Observables {
		if o := &report.Observables[i]; o.Indicator && o.Kept() {
			indicators++
		}
	}
	add(kinds[intel.Actor], "actor", "actors")
	add(kinds[intel.Malware], "malware family", "malware families")
	add(kinds[intel.Tool], "tool", "tools")
	add(kinds[intel.Vulnerability], "vulnerability", "vulnerabilities")
	add(len(intel.Kept(report.Techniques)), "technique", "techniques")
	add(indicators, "indicator", "indicators")
	return all
}

func (b *Brief) caveat(standing string) string {
	if len(b.Attackers)+len(b.Victims)+len(b.Defences)+len(b.Steps)+len(b.Matrix)+len(b.Values) == 0 {
		return "Nothing was found. " + standing
	}
	return standing + " A percentage is the chance that Dossier has read the report rightly, not that the report is right."
}

// Separator returns what stands before item i of a list of n in a sentence.
func Separator(i, n int) string {
	switch i {
	case 0:
		return ""
	case n - 1:
		return " and "
	}
	return ", "
}
