// Package bundle reads an analyst's STIX 2.0 or 2.1 bundle as the labels of one report.
package bundle

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"regexp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
)

// ErrNotBundle is the error for data that is not one JSON object of the type "bundle".
var ErrNotBundle = errors.New("it is not a STIX bundle")

type object struct {
	Type, ID, Name, Value, Country, Pattern string
	Aliases, Sectors                        []string
	Revoked                                 bool
	Class                                   string   `json:"identity_class"`
	PatternType                             string   `json:"pattern_type"`
	Verb                                    string   `json:"relationship_type"`
	Source                                  string   `json:"source_ref"`
	Target                                  string   `json:"target_ref"`
	MitreID                                 string   `json:"x_mitre_id"`
	MitreAliases                            []string `json:"x_mitre_aliases"`
	OpenCTIAliases                          []string `json:"x_opencti_aliases"`
	References                              []struct {
		ID string `json:"external_id"`
	} `json:"external_references"`
}

var (
	attackID   = regexp.MustCompile(`\bT(A\d{4}|\d{4}(\.\d{3})?)\b`)
	comparison = regexp.MustCompile(`([a-z0-9-]+:[^\s=]+)\s*(?:=|ISSUBSET)\s*'((?:[^'\\]|\\.)*)'`)
	escape     = regexp.MustCompile(`\\(.)`)
)

// Read returns a bundle's labels, without an id. A type that the bundle lacks is left unlabelled: see [Complete].
func Read(data []byte, cat *catalog.Catalog) (labels.Report, error) {
	var bundle struct {
		Type    string
		Objects []object
	}
	// Custom objects may use any of these keys for other things, and then keep their zero values.
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &bundle)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); bundle.Type != "bundle" || err != nil && (!ok || !strings.Contains(wrong.Field, ".")) {
		return labels.Report{}, ErrNotBundle
	}
	objects := slices.DeleteFunc(bundle.Objects, func(o object) bool { return o.Revoked })
	r := reader{cat: cat, names: map[string][]string{}, objects: map[string]object{}}
	for _, o := range objects {
		// A bundle may hold several versions of an object.
		if _, seen := r.objects[o.ID]; !seen || o.ID == "" {
			r.objects[o.ID], r.names[o.ID] = o, r.add(o)
		}
	}
	for _, o := range objects {
		if o.Type == "relationship" {
			r.relate(o)
		}
	}
	return r.Report, nil
}

type reader struct {
	labels.Report
	cat     *catalog.Catalog
	objects map[string]object
	// names holds what stands for an object in a relation, by its id.
	names map[string][]string
}

// add labels an object, and returns what stands for it in a relation.
func (r *reader) add(o object) []string {
	switch o.Type {
	case "malware":
		return o.addTo(&r.Malware)
	case "tool":
		return o.addTo(&r.Tools)
	case "intrusion-set", "threat-actor":
		return o.addTo(&r.Actors)
	case "campaign":
		// In a bundle that began as Dossier's, this one only holds the victims of nameless attackers.
		if strings.HasPrefix(o.Name, `Activity in "`) {
			return nil
		}
		return o.addTo(&r.Campaigns)
	case "attack-pattern":
		r.Techniques = append(r.Techniques, o.attackIDs()...)
		return o.attackIDs()
	case "x-mitre-tactic":
		r.Tactics = append(r.Tactics, o.attackIDs()...)
	case "indicator":
		r.Indicators = append(r.Indicators, o.values()...)
		return o.values()
	case "location", "identity":
		if codes := slices.Concat(r.countryOf(o), r.sectorsOf(o)); len(codes) > 0 && o.Class != "organization" {
			return codes
		}
	}
	return slices.DeleteFunc([]string{cmp.Or(o.Name, o.Value)}, isEmpty)
}

func isEmpty(name string) bool { return strings.TrimSpace(name) == "" }

// addTo enters an object's names, unless it has none, and returns the first.
func (o object) addTo(groups *[]labels.Group) []string {
	names := slices.DeleteFunc(slices.Concat([]string{o.Name}, o.Aliases, o.MitreAliases, o.OpenCTIAliases), isEmpty)
	if len(names) > 0 && !slices.ContainsFunc(*groups, func(g labels.Group) bool { return g[0] == names[0] }) {
		*groups = append(*groups, names)
	}
	return names[:min(len(names), 1)]
}

// attackIDs returns the object's id in ATT&CK, wherever its platform put it, or none.
func (o object) attackIDs() []string {
	id := attackID.FindString(o.MitreID)
	for _, ref := range o.References {
		id = cmp.Or(id, attackID.FindString(ref.ID))
	}
	return strings.Fields(cmp.Or(id, attackID.FindString(o.Name)))
}

// values returns what an indicator's pattern compares with.
func (o object) values() (values []string) {
	if o.PatternType != "" && o.PatternType != "stix" {
		return nil
	}
	for _, m := range comparison.FindAllStringSubmatch(o.Pattern, -1) {
		if !strings.HasSuffix(m[1], ".type") {
			values = append(values, escape.ReplaceAllString(m[2], "$1"))
		}
	}
	return values
}
