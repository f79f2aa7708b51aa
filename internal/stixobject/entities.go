package stixobject

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/jsonstream"
	"github.com/dossier-cti/dossier/internal/lazy"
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
	Name    string   `json:"name"`
	Class   string   `json:"identity_class"`
	Sectors []string `json:"sectors,omitempty"`
}

// AddEntity returns the object's id, and whether the object holds the entity's quotation.
func (b *Bundle) AddEntity(e intel.Entity) (id string, quoted bool) {
	if id := b.addPublic(e); id != "" {
		return id, false
	}
	// Any other name may be confidential, so it has the report's marking.
	o := struct {
		Named
		Class  string `json:"identity_class,omitempty"`
		Region string `json:"region,omitempty"`
	}{Named: Named{Common: b.Claim(typeOfEntity(e.Kind), Percent(e.Finding), e.ID), Name: e.Name, Description: caption.Quotation(e.Finding), IsFamily: e.Kind == intel.Malware}}
	if e.Kind.IsThreat() {
		o.Aliases = e.Aliases
	} else if o.Type == "location" {
		o.Region = strings.Join(strings.Fields(strings.ToLower(e.Name)), "-")
	}
	if o.Class = map[intel.EntityKind]string{intel.Organisation: "organization", intel.System: "system", intel.Sector: "class"}[e.Kind]; e.Attack != nil {
		o.References = attackReference(*e.Attack)
	}
	return b.Add(o.ID, o), true
}

func typeOfEntity(kind intel.EntityKind) string {
	switch kind {
	case intel.Actor:
		return "intrusion-set"
	case intel.Mitigation:
		return "course-of-action"
	case intel.Country, intel.Origin, intel.Region:
		return "location"
	case intel.Sector, intel.Organisation, intel.System:
		return "identity"
	default:
		return string(kind)
	}
}

// addPublic adds an entity that is the same in every report, and returns its id. For any other it returns "".
func (b *Bundle) addPublic(e intel.Entity) string {
	switch {
	case e.Kind == intel.Country || e.Kind == intel.Origin:
		return b.Stream(b.Fact("location", e.Code), OpenCTI{locationType: "Country", alias: e.Code}, func(w *jsonstream.Writer) {
			w.Text("name", e.Name)
			w.Text("country", e.Code)
		})
	case e.Kind == intel.Region && e.Code != "":
		return b.Stream(b.Fact("location", "region", e.Name), OpenCTI{locationType: "Region"}, func(w *jsonstream.Writer) {
			w.Text("name", e.Name)
			w.Text("region", e.Code)
		})
	case e.Kind == intel.Sector && e.Code != "":
		o := identity{Common: b.Fact("identity", "sector", e.Code), Name: e.Name, Class: "class", Sectors: []string{e.Code}}
		return b.Add(o.ID, o)
	case IsCVE(e):
		o := Named{Common: b.Fact("vulnerability", e.Name), Name: e.Name}
		o.References = []Reference{{Source: "cve", ID: e.Name}}
		return b.Add(o.ID, o)
	// Under another name or with this report's aliases it would be a false version of MITRE's object.
	case e.Attack != nil && len(e.Aliases) == 0 && strings.EqualFold(e.Name, e.Attack.Name) && strings.HasPrefix(e.Attack.STIXID, typeOfEntity(e.Kind)):
		var extra OpenCTI
		if e.Kind == intel.Mitigation {
			extra.attackID = e.Attack.ID
		}
		return b.Stream(b.AttackFact(*e.Attack), extra, func(w *jsonstream.Writer) {
			w.Text("name", e.Attack.Name)
			w.Flag("is_family", e.Kind == intel.Malware)
		})
	}
	return ""
}

var cveID = lazy.Regexp(`^CVE-\d{4}-\d{4,}$`)

// IsCVE reports whether an entity is a vulnerability with a public id. One from a bundle may have any name.
func IsCVE(e intel.Entity) bool { return e.Kind == intel.Vulnerability && cveID().MatchString(e.Name) }

// AddTechnique adds MITRE's attack pattern, and returns its id.
func (b *Bundle) AddTechnique(t intel.Technique) string {
	chain := "mitre-attack"
	if t.Attack.Domain != intel.Enterprise {
		chain = "mitre-" + string(t.Attack.Domain) + "-attack"
	}
	return b.Stream(b.AttackFact(t.Attack, t.Tactics...), OpenCTI{attackID: t.Attack.ID}, func(w *jsonstream.Writer) {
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
