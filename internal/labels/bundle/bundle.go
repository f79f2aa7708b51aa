// Package bundle reads an analyst's STIX 2.0 or 2.1 bundle as the labels of one report.
package bundle

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/stixparse"
)

// Read returns a bundle's labels, without an id. A type that the bundle lacks is left unlabelled: see [Complete].
func Read(data []byte, cat *catalog.Catalog) (labels.Report, error) {
	data, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return labels.Report{}, err
	}
	objects, err := stixparse.Parse(string(data))
	if err != nil {
		return labels.Report{}, err
	}
	objects = slices.DeleteFunc(objects, func(o *stixparse.Object) bool { return o.Revoked })
	r := reader{cat: cat, names: map[string][]string{}, objects: map[string]*stixparse.Object{}, entered: map[entry]bool{}}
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
	objects map[string]*stixparse.Object
	// names holds what stands for an object in a relation, by its id.
	names   map[string][]string
	entered map[entry]bool
}

// An entry is a first name on one of the lists.
type entry struct {
	list *[]labels.Group
	name string
}

// add labels an object, and returns what stands for it in a relation.
func (r *reader) add(o *stixparse.Object) []string {
	switch o.Type {
	case "malware":
		return r.addTo(&r.Malware, o)
	case "tool":
		return r.addTo(&r.Tools, o)
	case "intrusion-set", "threat-actor":
		return r.addTo(&r.Actors, o)
	case "campaign":
		if o.IsPlaceholder() {
			return nil
		}
		return r.addTo(&r.Campaigns, o)
	case "attack-pattern":
		r.Techniques = append(r.Techniques, strings.Fields(o.AttackID())...)
		return strings.Fields(o.AttackID())
	case "x-mitre-tactic":
		r.Tactics = append(r.Tactics, strings.Fields(o.AttackID())...)
	case "indicator":
		r.Indicators = append(r.Indicators, valuesOf(o)...)
		return valuesOf(o)
	case "location", "identity":
		if codes := slices.Concat(o.Countries(r.cat), o.SectorCodes(r.cat)); len(codes) > 0 && o.Class != "organization" {
			return codes
		}
	}
	return slices.DeleteFunc([]string{cmp.Or(o.Name, o.Value)}, isEmpty)
}

func isEmpty(name string) bool { return strings.TrimSpace(name) == "" }

// addTo enters an object's names, unless it has none, and returns the first.
func (r *reader) addTo(groups *[]labels.Group, o *stixparse.Object) []string {
	names := o.Names()
	if len(names) > 0 && !r.entered[entry{groups, names[0]}] {
		*groups, r.entered[entry{groups, names[0]}] = append(*groups, names), true
	}
	return names[:min(len(names), 1)]
}

// valuesOf returns what an indicator's pattern compares with.
func valuesOf(o *stixparse.Object) (values []string) {
	for _, c := range slices.Concat(o.Comparisons()...) {
		if !strings.HasSuffix(c.Property, ".type") {
			values = append(values, c.Values...)
		}
	}
	return values
}
