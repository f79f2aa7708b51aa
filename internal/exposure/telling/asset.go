package telling

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
)

// A Mark is a few words beside an asset's name, as grave as a verdict of some status.
type Mark struct {
	Text string
	Like exposure.Status
}

// markIf returns a list of one mark, or of none.
func markIf(wanted bool, like exposure.Status, text ...any) []Mark {
	if !wanted {
		return nil
	}
	return []Mark{{fmt.Sprint(text...), like}}
}

// Marks sums an asset up. It gives at least one.
func Marks(a exposure.Asset) []Mark {
	marks := slices.Concat(
		markIf(a.Reached, exposure.Affected, "can be reached"),
		countMarks(a.Counts),
		markIf(len(a.Unchecked) > 0, exposure.Unknown, caption.Count(len(a.Unchecked), "product"), " not fully checked"),
		markIf(a.Unlisted, exposure.Unknown, "no software listed"),
	)
	return append(marks, markIf(len(marks) == 0, exposure.NotAffected, "no known flaw")...)
}

func countMarks(c exposure.Counts) []Mark {
	return slices.Concat(
		markIf(c.Affected > 0, exposure.Affected, c.Affected, " affected"),
		markIf(c.Unknown > c.Unlikely, exposure.Unknown, c.Unknown-c.Unlikely, " unknown"),
		markIf(c.KEV > 0, exposure.Affected, c.KEV, " in KEV"),
		markIf(c.Unlikely > 0, exposure.Unknown, c.Unlikely, " unlikely"),
	)
}

// Status words a verdict's.
func Status(s exposure.Status) string { return strings.ReplaceAll(string(s), "-", " ") }

// Likelihood is like [Status], and tells the unlikely verdicts from the other unknown ones.
func Likelihood(v *exposure.Verdict) string {
	if v.Unlikely {
		return "unlikely"
	}
	return Status(v.Status)
}

// Gravity gives a verdict's score, and what is known of its use in attacks.
func Gravity(v *exposure.Verdict) []string {
	facts := []string{fmt.Sprintf("CVSS %.1f", v.Score)}
	if v.ScoreEstimated {
		facts[0] = "estimated " + facts[0]
	}
	if v.KEV {
		facts = append(facts, "in KEV")
	}
	if v.EPSS >= 0.01 {
		facts = append(facts, "EPSS "+caption.Percent(v.EPSS))
	}
	return facts
}

// Reason says why a verdict is as it is, and which version mends a flaw.
func Reason(v *exposure.Verdict) string {
	if v.FixedIn == "" || v.Status == exposure.NotAffected || strings.Contains(v.Why, "before "+v.FixedIn) {
		return v.Why
	}
	return v.Why + " Fixed in " + v.FixedIn + "."
}
