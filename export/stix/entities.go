package stix

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

// named is malware, a tool, an intrusion set, a campaign, a vulnerability or a course of action.
type named struct {
	common
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Aliases     []string `json:"aliases,omitempty"`
	IsFamily    bool     `json:"is_family,omitempty"`
}

type identity struct {
	common
	Name        string   `json:"name"`
	Description string   `json:"description,omitempty"`
	Class       string   `json:"identity_class"`
	Sectors     []string `json:"sectors,omitempty"`
}

type location struct {
	common
	Name    string `json:"name"`
	Country string `json:"country,omitempty"`
	Region  string `json:"region,omitempty"`
}

type attackPattern struct {
	common
	Name   string  `json:"name"`
	Phases []phase `json:"kill_chain_phases,omitempty"`
}

type phase struct {
	Chain string `json:"kill_chain_name"`
	Name  string `json:"phase_name"`
}

// addEntity returns the object's id, and whether the object holds the entity's quotation.
func (b *builder) addEntity(e intel.Entity) (id string, quoted bool) {
	switch e.Kind {
	case intel.Country, intel.Origin:
		o := location{common: b.fact("location", e.Code), Name: e.Name, Country: e.Code}
		return b.add(o.ID, o), false
	case intel.Region:
		o := location{common: b.fact("location", "region", e.Name), Name: e.Name, Region: e.Code}
		return b.add(o.ID, o), false
	case intel.Sector:
		o := identity{common: b.fact("identity", "sector", e.Code), Name: e.Name, Class: "class", Sectors: []string{e.Code}}
		return b.add(o.ID, o), false
	case intel.Organisation, intel.System:
		// Either name may tell who was attacked, so it has the report's marking.
		o := identity{common: b.claim("identity", e.Confidence, e.ID), Name: e.Name, Description: quotation(e.Finding), Class: "system"}
		if e.Kind == intel.Organisation {
			o.Class = "organization"
		}
		return b.add(o.ID, o), true
	case intel.Vulnerability:
		o := named{common: b.fact("vulnerability", e.Name), Name: e.Name}
		o.References = []reference{{Source: "cve", ID: e.Name}}
		return b.add(o.ID, o), false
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
	o := named{Name: e.Name, IsFamily: e.Kind == intel.Malware}
	// Under another name or with this report's aliases it would be a false version of MITRE's object.
	if e.Attack != nil && len(e.Aliases) == 0 && strings.EqualFold(e.Name, e.Attack.Name) && strings.HasPrefix(e.Attack.STIXID, kind) {
		o.common, o.Name = b.attackFact(*e.Attack), e.Attack.Name
		return b.add(o.ID, o), false
	}
	o.common, o.Aliases, o.Description = b.claim(kind, e.Confidence, e.ID), e.Aliases, quotation(e.Finding)
	if e.Attack != nil {
		o.References = attackReference(*e.Attack)
	}
	return b.add(o.ID, o), true
}

func (b *builder) addTechnique(t intel.Technique) string {
	chain := "mitre-attack"
	if t.Attack.Domain != intel.Enterprise {
		chain = "mitre-" + string(t.Attack.Domain) + "-attack"
	}
	o := attackPattern{common: b.attackFact(t.Attack), Name: t.Attack.Name}
	for _, tactic := range t.Tactics {
		o.Phases = append(o.Phases, phase{chain, tactic})
	}
	return b.add(o.ID, o)
}
