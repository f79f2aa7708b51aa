package stixobject

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/jsonstream"
)

// Named is malware, a tool, an intrusion set, a campaign, a vulnerability or a course of action.
type Named struct {
	Common
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Aliases     []string `json:"aliases,omitempty"`
	IsFamily    bool     `json:"is_family,omitempty"`
}

type identity struct {
	Common
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Class       string   `json:"identity_class"`
	Sectors     []string `json:"sectors,omitempty"`
}

// AddEntity returns the object's id, and whether the object holds the entity's quotation.
func (b *Bundle) AddEntity(e intel.Entity) (id string, quoted bool) {
	switch e.Kind {
	case intel.Country, intel.Origin:
		return b.Stream(b.Fact("location", e.Code), OpenCTI{locationType: "Country", alias: e.Code}, func(w *jsonstream.Writer) {
			w.Text("name", e.Name)
			w.Text("country", e.Code)
		}), false
	case intel.Region:
		return b.Stream(b.Fact("location", "region", e.Name), OpenCTI{locationType: "Region"}, func(w *jsonstream.Writer) {
			w.Text("name", e.Name)
			w.Text("region", e.Code)
		}), false
	case intel.Sector:
		o := identity{Common: b.Fact("identity", "sector", e.Code), Name: e.Name, Class: "class", Sectors: []string{e.Code}}
		return b.Add(o.ID, o), false
	case intel.Organisation, intel.System:
		// Either name may tell who was attacked, so it has the report's marking.
		o := identity{Common: b.Claim("identity", Percent(e.Finding), e.ID), Name: e.Name, Description: Quotation(e.Finding), Class: "system"}
		if e.Kind == intel.Organisation {
			o.Class = "organization"
		}
		return b.Add(o.ID, o), true
	case intel.Vulnerability:
		o := Named{Common: b.Fact("vulnerability", e.Name), Name: e.Name}
		o.References = []Reference{{Source: "cve", ID: e.Name}}
		return b.Add(o.ID, o), false
	default:
	}
	kind := string(e.Kind)
	switch e.Kind {
	case intel.Actor:
		kind = "intrusion-set"
	case intel.Mitigation:
		kind = "course-of-action"
	default:
	}
	// Under another name or with this report's aliases it would be a false version of MITRE's object.
	if e.Attack != nil && len(e.Aliases) == 0 && strings.EqualFold(e.Name, e.Attack.Name) && strings.HasPrefix(e.Attack.STIXID, kind) {
		var extra OpenCTI
		if e.Kind == intel.Mitigation {
			extra.attackID = e.Attack.ID
		}
		return b.Stream(b.AttackFact(*e.Attack), extra, func(w *jsonstream.Writer) {
			w.Text("name", e.Attack.Name)
			w.Flag("is_family", e.Kind == intel.Malware)
		}), false
	}
	o := Named{Common: b.Claim(kind, Percent(e.Finding), e.ID), Name: e.Name, Description: Quotation(e.Finding), Aliases: e.Aliases, IsFamily: e.Kind == intel.Malware}
	if e.Attack != nil {
		o.References = attackReference(*e.Attack)
	}
	return b.Add(o.ID, o), true
}

// AddTechnique adds MITRE's attack pattern, and returns its id.
func (b *Bundle) AddTechnique(t intel.Technique) string {
	chain := "mitre-attack"
	if t.Attack.Domain != intel.Enterprise {
		chain = "mitre-" + string(t.Attack.Domain) + "-attack"
	}
	return b.Stream(b.AttackFact(t.Attack), OpenCTI{attackID: t.Attack.ID}, func(w *jsonstream.Writer) {
		if w.Text("name", t.Attack.Name); len(t.Tactics) == 0 {
			return
		}
		w.OpenList("kill_chain_phases")
		for _, tactic := range t.Tactics {
			w.Open("")
			w.Text("kill_chain_name", chain)
			w.Text("phase_name", tactic)
			w.Close()
		}
		w.CloseList()
	})
}
