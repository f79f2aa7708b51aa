package network

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// hold reads one of the holds that steps can need, which is usual if none is given.
func (r *reading) hold(w word, usual exposure.Hold) exposure.Hold {
	if w.text == "" {
		return usual
	}
	hold, ok := parseHold(w.text)
	if !ok {
		r.fault(w.line, "%q is no hold: use user-account, admin-account, runs-code or runs-as-root", w.text)
	}
	return hold
}

// harm is like hold for a goal, which may also be a gain.
func (r *reading) harm(w word) exposure.Hold {
	hold, ok := parseHold(w.text)
	switch {
	case w.text == "":
		return exposure.Compromise
	case !ok && hold != exposure.Compromise && !slices.Contains(vuln.Gains(), vuln.Gain(hold)):
		r.fault(w.line, "%q is no hold: use compromise, user-account, admin-account, runs-code, runs-as-root, or a gain such as data-read", w.text)
	}
	return hold
}

func parseHold(text string) (hold exposure.Hold, known bool) {
	switch hold = exposure.Hold(strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(text))); hold {
	case exposure.UserAccount, "user":
		return exposure.UserAccount, true
	case exposure.AdminAccount, "admin":
		return exposure.AdminAccount, true
	case exposure.RunsCode, "code":
		return exposure.RunsCode, true
	case exposure.RunsAsRoot, "root":
		return exposure.RunsAsRoot, true
	}
	return hold, false
}
