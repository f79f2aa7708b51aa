// Package telling words and draws a result of exposure, for the terminal, the page to forward and the workbench alike.
// Names come from users' files and hosts' banners, and are left as they are: each output escapes them in its own way.
package telling

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
)

// Reachable returns the goals that have a path, and the others.
func Reachable(r *exposure.Result) (open, closed []exposure.Goal) {
	i := slices.IndexFunc(r.Goals, func(g exposure.Goal) bool { return len(g.Paths) == 0 })
	if i < 0 {
		return r.Goals, nil
	}
	return r.Goals[:i], r.Goals[i:]
}

// Headline answers the question. It never says that a network is safe.
func Headline(r *exposure.Result) string {
	open, _ := Reachable(r)
	t, can := r.Totals, "can"
	if !slices.ContainsFunc(open, func(g exposure.Goal) bool { return slices.ContainsFunc(g.Paths, isOnAffected) }) {
		can = "may be able to"
	}
	switch {
	case len(open) == 0 && t.Affected+t.Unknown == 0 && t.Unchecked > 0 && t.Unchecked == t.Software:
		return "Cannot tell, as none of the software could be fully checked."
	case len(r.Goals) == 1 && len(open) == 1:
		return "An attacker " + can + " reach " + open[0].Asset + "."
	case len(r.Goals) == 1 && t.Assets == 1 && t.Affected > 0:
		return r.Goals[0].Asset + " is affected, but no path to it is known."
	case len(r.Goals) == 1:
		return "No path to " + r.Goals[0].Asset + " is known."
	case len(open) == 0:
		return fmt.Sprintf("No path is known to any of the %d assets that matter.", len(r.Goals))
	}
	return fmt.Sprintf("An attacker %s reach %d of the %d assets that matter.", can, len(open), len(r.Goals))
}

func isOnAffected(p exposure.Path) bool {
	return !slices.ContainsFunc(p.Steps, func(s exposure.Step) bool { return s.Verdict != nil && s.Verdict.Status != exposure.Affected })
}

// Tally counts the verdicts. It is empty if none is affected or unknown.
func Tally(t exposure.Totals) string {
	var counts []string
	for _, mark := range countMarks(t.Counts) {
		counts = append(counts, mark.Text)
	}
	if counts == nil {
		return ""
	}
	return "Verdicts: " + strings.Join(counts, ", ") + "."
}

// staleAfter is the age past which stored CVEs are worth a warning.
const staleAfter = 30 * 24 * time.Hour

// Stock says how many CVEs the result rests on, and how old they are.
func Stock(r *exposure.Result) string {
	text := "The knowledge base holds " + caption.Count(r.Stock.CVEs, "CVE")
	if r.Stock.CVEs == 0 {
		return "The knowledge base holds no CVEs."
	}
	if r.Stock.Newest.IsZero() {
		return text + ", of unknown age."
	}
	days := max(int(r.Time.Sub(r.Stock.Newest).Hours()/24), 0)
	return fmt.Sprintf("%s. The newest is of %s, %s old.", text, r.Stock.Newest.Format(time.DateOnly), caption.Count(days, "day"))
}

// Blind says where the result may miss a path.
func Blind(r *exposure.Result) (warnings []string) {
	t := r.Totals
	if r.Stock.CVEs == 0 {
		warnings = append(warnings, `Only what scanners reported is counted. "dossier cve sync" or "dossier cve import" stores CVEs to check the software against.`)
	} else if r.Time.Sub(r.Stock.Newest) > staleAfter {
		warnings = append(warnings, `CVEs that are newer than the knowledge base count only where a scanner reported them. "dossier cve sync" fetches them.`)
	}
	if t.Unchecked > 0 {
		reason := " For " + strconv.Itoa(t.GapCount) + ": " + t.Gap
		if r.Stock.CVEs == 0 && !strings.Contains(t.Gap, "sync") {
			reason = ""
		} else if t.GapCount == t.Unchecked {
			reason = " " + t.Gap
		}
		warnings = append(warnings, fmt.Sprintf("%s could not be fully checked, which does not make %s safe.",
			caption.Count(t.Unchecked, "installed product"), pronoun(t.Unchecked))+reason)
	}
	if t.Unlisted > 0 {
		warnings = append(warnings, fmt.Sprintf("No software or flaw is listed for %s.", caption.Count(t.Unlisted, "asset")))
	}
	return warnings
}

func pronoun(count int) string {
	if count == 1 {
		return "it"
	}
	return "them"
}

// Scope says what limits or changes the result, if anything does.
func Scope(r *exposure.Result) (sentences []string) {
	if t := r.Threat; t != nil {
		sentences = append(sentences, fmt.Sprintf("Limited to the %s known from %s: %s.", caption.Count(len(t.CVEs), "CVE"), t.Name, caption.Some(t.CVEs, 8)))
	}
	if r.WhatIf != nil {
		sentences = append(sentences, "What if: "+strings.Join(r.WhatIf.Changes, "; ")+".")
	}
	return sentences
}

// Shifts says what the what-if changes do to each goal that they move.
func Shifts(t *exposure.Trial) (sentences []string) {
	for _, s := range t.Shifts {
		name := Goal(s.Asset, s.Hold)
		switch {
		case s.Before != nil && s.After == nil:
			sentences = append(sentences, fmt.Sprintf("%s: no known path is left (one cost %d)", name, *s.Before))
		case s.Before == nil && s.After != nil:
			sentences = append(sentences, fmt.Sprintf("%s: can now be reached, at cost %d", name, *s.After))
		case s.Before != nil && *s.Before != *s.After:
			sentences = append(sentences, fmt.Sprintf("%s: the likeliest path's cost goes from %d to %d", name, *s.Before, *s.After))
		}
	}
	if sentences == nil {
		return []string{"No goal becomes harder or easier to reach."}
	}
	return sentences
}

// Inventory says what a file gave.
func Inventory(i exposure.Inventory) string {
	return fmt.Sprintf("%s: %s, %s, %s", i.Format, caption.Count(i.Assets, "asset"), caption.Count(i.Software, "product"), caption.Count(i.Findings, "finding"))
}
