package telling

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
)

// Further stands above the fixes that the goals do not need.
const Further = "For the other assets that can be reached:"

// StartsFurther reports whether [Further] goes before the fix with that index.
func StartsFurther(fixes []exposure.Fix, i int) bool {
	return fixes[i].Further && (i == 0 || !fixes[i-1].Further)
}

// Fix says what to do.
func Fix(f exposure.Fix) string {
	switch f.Remedy {
	case exposure.Rotate:
		return "Replace " + f.Credential + ", and keep the new one where it cannot be taken"
	case exposure.Block:
		return "Block connections from " + f.From + " to " + f.To
	case exposure.Distrust:
		return "End the control of " + f.From + " over " + f.To
	}
	const most = 3
	software, where := Software(exposure.Software{Name: f.Software, Check: f.Check}), " on "+caption.Some(f.Assets, most)
	if f.Assets == nil {
		where = ""
	}
	switch target := targets(f); {
	case f.Unlikely:
		return "Check that " + software + where + " is not affected, as its version suggests"
	case f.Check && target != "":
		return "Mend " + software + where + ", by an upgrade " + target
	case f.Check:
		return "Mend " + software + where
	case target != "" && software != "":
		return "Upgrade " + software + " " + target + where
	}
	return "Patch or remove " + cmp.Or(software, caption.Some(f.CVEs, most)) + where
}

// targets gives the version to upgrade to, or one for each that is installed.
func targets(f exposure.Fix) string {
	if f.Version != "" {
		return "to " + wanted(f.Version)
	}
	var moves []string
	for _, installed := range slices.Sorted(maps.Keys(f.Versions)) {
		moves = append(moves, "from "+cmp.Or(installed, "an unknown version")+" to "+wanted(f.Versions[installed]))
	}
	const most = 2
	return caption.Some(moves, most)
}

func wanted(version string) string {
	if last, isPast := strings.CutPrefix(version, exposure.After); isPast {
		return "a version after " + last
	}
	return version
}

// Fixes returns a result's for [Fix] and [Effect] to word. A lone asset is not named in each.
func Fixes(r *exposure.Result) []exposure.Fix {
	if r.Totals.Assets > 1 || len(r.Goals) > 1 {
		return r.Fixes
	}
	unnamed := func(goals []string) []string { return make([]string, len(goals)) }
	fixes := slices.Clone(r.Fixes)
	for i, f := range fixes {
		fixes[i].Assets, fixes[i].Cuts, fixes[i].Hinders = nil, unnamed(f.Cuts), unnamed(f.Hinders)
	}
	return fixes
}

// Effect says what a fix achieves once those before it are made.
func Effect(f exposure.Fix) string {
	const most = 4
	toward := func(goals []string) string {
		if goals[0] == "" {
			return "."
		}
		return " to " + caption.Some(goals, most) + "."
	}
	var effects []string
	if f.Unlikely {
		effects = append(effects, "Rules out "+caption.Some(f.CVEs, most)+".")
	} else if len(f.CVEs) > 0 {
		if effects = append(effects, "Removes "+removed(f)+"."); targets(f) == "" && !f.Check {
			effects = append(effects, "The sources name no fixed version.")
		}
	}
	if len(f.Cuts) > 0 {
		effects = append(effects, "Cuts the last known path"+toward(f.Cuts))
	}
	if len(f.Hinders) > 0 {
		effects = append(effects, "Cuts the likeliest path"+toward(f.Hinders))
	}
	if f.OffPath {
		effects = append(effects, "On no path that is left.")
	} else if len(f.Cuts)+len(f.Hinders) == 0 {
		effects = append(effects, "Another path is as likely.")
	}
	return strings.Join(effects, " ")
}

// removed names a patch's gravest CVE, and counts the others.
func removed(f exposure.Fix) string {
	facts := Gravity(f.Gravest)
	if f.Unconfirmed {
		facts = append(facts, "unknown if affected")
	}
	text := f.CVEs[0] + " (" + strings.Join(facts, ", ") + ")"
	switch others := f.CVEs[1:]; len(others) {
	case 0:
		return text
	case 1:
		return text + " and " + others[0]
	default:
		return fmt.Sprintf("%s and %d more", text, len(others))
	}
}
