package stixparse

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/lazy"
)

// An Object has the properties that Dossier understands, of objects of any type.
type Object struct {
	// Raw is the whole object.
	Raw json.RawMessage `json:"-"`

	Type, ID, Name, Description, Value string
	Created, Modified, Published       string
	Country, Region, Pattern           string
	Abstract                           string
	Aliases, Sectors, Labels           List
	Revoked                            bool
	Confidence                         *float64
	Author                             string   `json:"created_by_ref"`
	Class                              string   `json:"identity_class"`
	PatternType                        string   `json:"pattern_type"`
	IndicatorTypes                     List     `json:"indicator_types"`
	ValidUntil                         string   `json:"valid_until"`
	Verb                               string   `json:"relationship_type"`
	Source                             string   `json:"source_ref"`
	Target                             string   `json:"target_ref"`
	About                              []string `json:"object_refs"`
	MitreID                            string   `json:"x_mitre_id"`
	TechniqueID                        string   `json:"technique_id"`
	TacticID                           string   `json:"tactic_id"`
	Technique                          string   `json:"technique_ref"`
	Command                            string   `json:"command_ref"`
	Asset                              string   `json:"object_ref"`
	Assets                             []string `json:"asset_refs"`
	Effects                            []string `json:"effect_refs"`
	OnTrue                             []string `json:"on_true_refs"`
	OnFalse                            []string `json:"on_false_refs"`
	MitreAliases                       []string `json:"x_mitre_aliases"`
	OpenCTIAliases                     []string `json:"x_opencti_aliases"`
	Markings                           List     `json:"object_marking_refs"`
	GranularMarkings                   []struct {
		Marking string `json:"marking_ref"`
	} `json:"granular_markings"`
	References []struct {
		Source string `json:"source_name"`
		ID     string `json:"external_id"`
		URL    string
	} `json:"external_references"`
}

// A List takes one string for a list of it, as scripts write it. A marking must not be lost to that.
type List []string

// UnmarshalJSON never fails, or the properties after the list would not be read.
func (l *List) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		data = slices.Concat([]byte("["), data, []byte("]"))
	}
	_ = json.Unmarshal(data, (*[]string)(l))
	return nil
}

var attackID = lazy.Regexp(`\bT(A\d{4}|\d{4}(\.\d{3})?)\b`)

// Names returns the object's name and aliases, less those that are blank.
func (o *Object) Names() []string {
	return slices.DeleteFunc(slices.Concat([]string{o.Name}, []string(o.Aliases), o.MitreAliases, o.OpenCTIAliases), func(name string) bool {
		return strings.TrimSpace(name) == ""
	})
}

// AttackID returns a technique's or tactic's id in ATT&CK, wherever its platform put it, or "".
func (o *Object) AttackID() string {
	id := cmp.Or(attackID().FindString(o.MitreID), attackID().FindString(strings.ToUpper(o.TechniqueID)), attackID().FindString("T"+o.TechniqueID))
	for _, ref := range o.References {
		id = cmp.Or(id, attackID().FindString(ref.ID))
	}
	return cmp.Or(id, attackID().FindString(o.Name))
}

// IsPlaceholder reports whether the object is the campaign that, in Dossier's own bundles, only holds the victims of nameless attackers.
func (o *Object) IsPlaceholder() bool {
	return o.Type == "campaign" && strings.HasPrefix(o.Name, `Activity in "`)
}

// VerbFor returns a relationship's verb, given its target. STIX lets only malware exploit a vulnerability: any other threat targets it.
func (o *Object) VerbFor(target *Object) string {
	if o.Verb == "targets" && target.Type == "vulnerability" {
		return "exploits"
	}
	return o.Verb
}

// Countries returns a location's code, or none. Some platforms give the country's name instead.
func (o *Object) Countries(cat *catalog.Catalog) []string {
	if len(o.Country) == 2 {
		return []string{strings.ToUpper(o.Country)}
	}
	for _, name := range []string{o.Country, o.Name} {
		if place, ok := cat.Places().Get(name); ok && o.Type == "location" {
			return []string{place.Code}
		}
	}
	return nil
}

// SectorCodes returns an identity's sectors. Some platforms give a class only its name.
func (o *Object) SectorCodes(cat *catalog.Catalog) []string {
	if term, ok := cat.Sectors().Get(o.Name); ok && o.Class == "class" && len(o.Sectors) == 0 {
		return []string{term.Code}
	}
	return o.Sectors
}
