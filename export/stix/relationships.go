package stix

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

// addRelations returns the objects whose evidence now stands on a relationship.
func (b *builder) addRelations() (related map[string]bool) {
	related = map[string]bool{}
	targeted := map[string]bool{}
	for _, r := range b.report.Relations {
		source, verb, target := b.ids[r.Source], r.Type, b.ids[r.Target]
		if verb == intel.CommunicatesWith {
			target = b.observed[r.Target]
		}
		if !r.Kept() || source == "" || target == "" {
			continue
		}
		// In STIX only malware exploits a vulnerability.
		if verb == intel.Exploits && !strings.HasPrefix(source, "malware") {
			verb = intel.Targets
		}
		description := firmness(r) + caption.Quotation(r.Finding)
		if b.lacksVerb(source, verb, target) {
			verb, description = "related-to", string(verb)+": "+description
		}
		b.AddRelationship(source, string(verb), target, min(stixobject.Percent(r.Finding), ceiling(r.Firmness)), description)
		targeted[r.Target] = true
		// The quotation under "mitigates" is the advice, not the technique's.
		if verb == intel.Mitigates {
			related[source] = true
		} else {
			related[target] = true
		}
	}
	for _, e := range intel.Kept(b.report.Entities) {
		if e.Kind.IsVictim() && !targeted[e.ID] {
			b.AddRelationship(b.addActivity(), string(intel.Targets), b.ids[e.ID], stixobject.Percent(e.Finding), caption.Quotation(e.Finding))
			related[b.ids[e.ID]] = true
		}
	}
	return related
}

// lacksVerb reports whether STIX has no word for what a tool does, as after an analyst has retyped malware.
// Platforms refuse a word that they do not list, but an imported bundle keeps its own.
func (b *builder) lacksVerb(source string, verb intel.RelationType, target string) bool {
	listed := verb == intel.Targets || verb == intel.Drops && strings.HasPrefix(target, "malware")
	return strings.HasPrefix(source, "tool") && !listed && b.report.Document.Source.Format != "stix"
}

// addActivity adds what stands for the attacks of a report that does not say whose they
// are. STIX has no victim without an attacker, and a campaign claims the least: that there was activity.
func (b *builder) addActivity() string {
	o := stixobject.Named{
		Common: b.Claim("campaign", 0, "activity"), Name: `Activity in "` + b.Title() + `"`,
		Description: "Not a name from the report. It stands for the activity described there, and holds the victims that Dossier could tie to no named threat.",
	}
	return b.Add(o.ID, o)
}

// ceiling keeps a hedged claim within the Medium or the Low band of STIX's confidence scale.
func ceiling(f intel.Firmness) int {
	switch f {
	case intel.Likely:
		return 60
	case intel.Possible:
		return 28
	default:
		return 100
	}
}

// firmness opens a relationship's description, unless the report states it plainly.
func firmness(r intel.Relation) string {
	switch {
	case r.Type == intel.Mitigates:
		return ""
	case r.Hedge != "":
		return `The report says "` + r.Hedge + `" (` + string(r.Firmness) + "): "
	case r.Firmness == intel.Implied:
		return "Implied by the context of: "
	}
	return ""
}
