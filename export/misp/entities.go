package misp

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

func (b *builder) addEntity(e intel.Entity) {
	a := attribute{Type: "text", Value: e.Name}
	what := string(e.Kind)
	switch e.Kind {
	case intel.Actor:
		a.Type, a.Category = "threat-actor", attribution
	case intel.Campaign:
		a.Type, a.Category = "campaign-name", attribution
	case intel.Origin:
		a.Category, what = attribution, "attacker's origin"
	case intel.Malware:
		a.Type, a.Category = "malware-type", installation
	case intel.Tool:
		a.Category = installation
	case intel.Vulnerability:
		// MISP drops a vulnerability that has no id.
		if a.Category = analysis; stixobject.IsCVE(e) {
			a.Type = "vulnerability"
		}
	case intel.Country, intel.Region:
		a.Type, a.Category = "target-location", targeting
	case intel.Organisation, intel.Sector:
		a.Type, a.Category = "target-org", targeting
	case intel.System:
		a.Type, a.Category = "target-machine", targeting
	default:
		a.Category = other
	}
	// That two events name Germany or Windows does not relate them.
	a.Uncorrelated = !e.Kind.IsThreat() && e.Kind != intel.Vulnerability && e.Kind != intel.Organisation
	if len(e.Aliases) > 0 {
		what += ", also called " + strings.Join(e.Aliases, ", ")
	}
	a.Comment = what + ". " + b.comment(e.Finding)
	b.add(e.ID, a)
	b.addTag(galaxyOf(e))
}

// addTechnique adds an object beside the tag, which has no room for evidence.
func (b *builder) addTechnique(t intel.Technique) {
	b.addTag(attackGalaxy(t.Attack))
	b.addObject(template{"attack-pattern", "vulnerability", "35928348-56be-4d7f-9752-a80927936351", "1"}, t.ID, b.comment(t.Finding), []attribute{
		{Type: "text", Relation: "id", Category: other, Value: t.Attack.ID, Uncorrelated: true},
		{Type: "text", Relation: "name", Category: other, Value: t.Attack.Name, Uncorrelated: true},
	})
}
