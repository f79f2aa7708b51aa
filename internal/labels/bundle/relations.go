package bundle

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/stixparse"
)

func (r *reader) relate(o *stixparse.Object) {
	target, ok := r.objects[o.Target]
	if !ok || o.Verb == "" {
		return
	}
	for _, subject := range r.names[o.Source] {
		for _, object := range r.names[o.Target] {
			r.Relations = append(r.Relations, labels.Relation{Subject: subject, Type: o.VerbFor(target), Object: object})
		}
	}
	// Places and identities are also authors and origins. Only a relationship makes them victims.
	switch o.VerbFor(target) {
	case "originates-from":
		r.Origins = append(r.Origins, target.Countries(r.cat)...)
	case "targets":
		r.Countries, r.Sectors = append(r.Countries, target.Countries(r.cat)...), append(r.Sectors, target.SectorCodes(r.cat)...)
		switch {
		case target.Class == "organization":
			r.addTo(&r.Organisations, target)
		case target.Class == "system":
			r.Systems = append(r.Systems, r.names[o.Target]...)
		case target.Type == "location" && target.Countries(r.cat) == nil:
			r.Regions = append(r.Regions, r.names[o.Target]...)
		}
	}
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
