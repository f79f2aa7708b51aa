package telling

import (
	"cmp"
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
		return "to " + f.Version
	}
	var moves []string
	for _, installed := range slices.Sorted(maps.Keys(f.Versions)) {
		moves = append(moves, "from "+cmp.Or(installed, "an unknown version")+" to "+f.Versions[installed])
	}
	const most = 2
	return caption.Some(moves, most)
}

// Effect says what a fix achieves once those before it are made.
func Effect(f exposure.Fix) string {
	const most = 4
	var effects []string
	switch {
	case f.Unlikely:
		effects = append(effects, "Rules out "+caption.Some(f.CVEs, most)+".")
	case len(f.CVEs) > 0 && f.Unconfirmed:
		effects = append(effects, "Removes "+caption.Some(f.CVEs, most)+" (unknown if affected).")
	case len(f.CVEs) > 0:
		effects = append(effects, "Removes "+caption.Some(f.CVEs, most)+".")
	}
	if len(f.Cuts) > 0 {
		effects = append(effects, "Cuts the last known path to "+caption.Some(f.Cuts, most)+".")
	}
	if len(f.Hinders) > 0 {
		effects = append(effects, "Cuts the likeliest path to "+caption.Some(f.Hinders, most)+".")
	}
	if len(f.Cuts)+len(f.Hinders) == 0 {
		effects = append(effects, "Another path is as likely, so the next fix is needed too.")
	}
	return strings.Join(effects, " ")
}
