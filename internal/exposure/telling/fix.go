package telling

import (
	"cmp"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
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
	software := exposure.Software{Name: f.Software}.ShortName()
	if f.Version != "" && software != "" {
		return "Upgrade " + software + " to " + f.Version + " on " + Some(f.Assets, most)
	}
	return "Patch or remove " + cmp.Or(software, Some(f.CVEs, most)) + " on " + Some(f.Assets, most)
}

// Effect says what a fix achieves once those before it are made.
func Effect(f exposure.Fix) string {
	const most = 4
	var effects []string
	if len(f.CVEs) > 0 {
		effects = append(effects, "Removes "+Some(f.CVEs, most)+".")
	}
	if len(f.Cuts) > 0 {
		effects = append(effects, "Cuts the last known path to "+Some(f.Cuts, most)+".")
	}
	if len(f.Hinders) > 0 {
		effects = append(effects, "Cuts the likeliest path to "+Some(f.Hinders, most)+".")
	}
	if len(f.Cuts)+len(f.Hinders) == 0 {
		effects = append(effects, "Another path is as likely, so the next fix is needed too.")
	}
	return strings.Join(effects, " ")
}
