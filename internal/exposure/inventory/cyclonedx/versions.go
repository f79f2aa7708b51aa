package cyclonedx

import (
	"cmp"
	"net/url"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// versions is one version or a range, with what a vulnerability does to it.
type versions struct {
	Version string `xml:"version"`
	Range   string `xml:"range"`
	Status  string `xml:"status"`
}

// statusAmong returns what a list says of the installed version, or "". Without a list, it is affected.
func statusAmong(list []versions, installed string) (status string) {
	if len(list) == 0 {
		return "affected"
	}
	for _, v := range list {
		// Trivy gives the epoch in one place and not in the other.
		if installed != "" && strings.HasSuffix(":"+v.Version, ":"+installed) {
			return cmp.Or(v.Status, "affected")
		}
		if status != "affected" && holds(v.Range, installed) {
			status = cmp.Or(v.Status, "affected")
		}
	}
	return status
}

// holds reports whether a range such as "vers:npm/1.2.3|>=2.0.0|<5.0.0" is sure to hold a version. Its constraints are sorted.
func holds(vers, installed string) (inside bool) {
	scheme, constraints, _ := strings.Cut(strings.ReplaceAll(strings.TrimPrefix(vers, "vers:"), " ", ""), "/")
	if constraints == "*" {
		return true
	}
	e, _ := vuln.ParseEcosystem(scheme)
	e.Packaging = cmp.Or(e.Packaging, map[string]string{"deb": "deb", "rpm": "rpm"}[scheme])
	compare := version.OrderOf(e)
	// opened says that the version is past the last lower bound, and isOpen that no upper bound has followed that.
	opened, isOpen := true, false
	for constraint := range strings.SplitSeq(constraints, "|") {
		bound := strings.TrimLeft(constraint, "<>!=")
		sign := constraint[:len(constraint)-len(bound)]
		bound, _ = url.PathUnescape(bound) // What is not sound cannot be compared.
		order, ok := compare(installed, bound)
		switch {
		case !ok || order == 0 && sign == "!=":
			return false
		case order == 0 && (sign == "" || strings.HasSuffix(sign, "=")):
			return true
		case strings.HasPrefix(sign, ">"):
			opened, isOpen = order > 0, true
		case strings.HasPrefix(sign, "<"):
			inside, opened, isOpen = inside || opened && order < 0, false, false
		}
	}
	return inside || opened && isOpen
}
