package bundle

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/labels"
)

func (r *reader) relate(o object) {
	// STIX lets only malware exploit a vulnerability. Any other threat targets it.
	if o.Verb == "targets" && r.objects[o.Target].Type == "vulnerability" {
		o.Verb = "exploits"
	}
	for _, subject := range r.names[o.Source] {
		for _, target := range r.names[o.Target] {
			r.Relations = append(r.Relations, labels.Relation{Subject: subject, Type: o.Verb, Object: target})
		}
	}
	// Places and identities are also authors and origins. Only a relationship makes them victims.
	switch target := r.objects[o.Target]; o.Verb {
	case "originates-from":
		r.Origins = append(r.Origins, r.countryOf(target)...)
	case "targets":
		r.Countries, r.Sectors = append(r.Countries, r.countryOf(target)...), append(r.Sectors, r.sectorsOf(target)...)
		switch {
		case target.Class == "organization":
			target.addTo(&r.Organisations)
		case target.Class == "system":
			r.Systems = append(r.Systems, r.names[o.Target]...)
		case target.Type == "location" && r.countryOf(target) == nil:
			r.Regions = append(r.Regions, r.names[o.Target]...)
		}
	}
}

// countryOf returns a location's code, or none. Some platforms give the country's name instead.
func (r *reader) countryOf(o object) []string {
	if len(o.Country) == 2 {
		return []string{strings.ToUpper(o.Country)}
	}
	for _, name := range []string{o.Country, o.Name} {
		if place, ok := r.cat.Places().Get(name); ok && o.Type == "location" {
			return []string{place.Code}
		}
	}
	return nil
}

// sectorsOf returns an identity's sectors. Some platforms give a class only its name.
func (r *reader) sectorsOf(o object) []string {
	if term, ok := r.cat.Sectors().Get(o.Name); ok && o.Class == "class" && len(o.Sectors) == 0 {
		return []string{term.Code}
	}
	return o.Sectors
}

// Complete marks in each bundle's labels that it has none of the types that only others have.
// A bundle cannot say what its analyst looked for, but a collection of them shows it.
func Complete(reports []labels.Report) {
	complete(reports, func(r *labels.Report) []*[]labels.Group {
		return []*[]labels.Group{&r.Malware, &r.Tools, &r.Actors, &r.Campaigns, &r.Organisations}
	})
	complete(reports, func(r *labels.Report) []*[]string {
		return []*[]string{&r.Techniques, &r.Tactics, &r.Indicators, &r.Countries, &r.Sectors, &r.Origins, &r.Regions, &r.Systems}
	})
	complete(reports, func(r *labels.Report) []*[]labels.Relation { return []*[]labels.Relation{&r.Relations} })
}

func complete[T any](reports []labels.Report, lists func(*labels.Report) []*[]T) {
	for i := range lists(&labels.Report{}) {
		if !slices.ContainsFunc(reports, func(r labels.Report) bool { return *lists(&r)[i] != nil }) {
			continue
		}
		for j := range reports {
			if list := lists(&reports[j])[i]; *list == nil {
				*list = []T{}
			}
		}
	}
}
