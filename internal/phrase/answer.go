package phrase

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
)

// Answer returns an answer's text, in which the versions of a cited CVE do not pass for addresses.
func Answer(a intel.Answer) string {
	if i := slices.IndexFunc(a.Evidence, func(c intel.Citation) bool { return c.Versions != nil }); i >= 0 {
		return inert.Safe(a.Text, a.Evidence[i].Versions...)
	}
	return Node(intel.Node{Kind: a.Kind, Name: a.Text})
}

// Detail says how many reports give an answer, and a little more of it.
func Detail(a intel.Answer) string {
	var facts []string
	if a.Reports > 0 && a.Kind != "report" {
		facts = append(facts, caption.Count(a.Reports, "report"))
	}
	// A statement that follows may say the same.
	if !slices.ContainsFunc(a.Evidence, func(c intel.Citation) bool { return !c.Stored() && strings.Contains(c.Quote, a.Detail) }) {
		facts = append(facts, inert.Safe(a.Detail))
	}
	return Joined(facts)
}
