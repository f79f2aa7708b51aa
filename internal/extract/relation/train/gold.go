package train

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/prose"
)

// gold says what labels make of findings. Labels name things as the text does, so they are matched by name.
type gold struct {
	labels.Report
	catalog *catalog.Catalog
}

// keys holds the spellings by which labels may name one finding.
type keys []string

func (k keys) has(label string) bool {
	return slices.Contains(k, prose.Key(label)) || slices.Contains(k, addressKey(label))
}

// addressKey makes a defanged address equal to a live one.
func addressKey(address string) string {
	_, rest, found := strings.Cut(strings.ReplaceAll(address, "[:]", ":"), "://")
	if !found {
		rest = address
	}
	host, path, _ := strings.Cut(rest, "/")
	host, _, _ = strings.Cut(host, ":")
	return prose.Key(host + path)
}

// victims returns the labelled victims of a kind, those on which analysts would differ, and whether the kind is labelled at all.
func (g gold) victims(kind intel.EntityKind) (sure, optional []string, labelled bool) {
	switch kind {
	case intel.Country:
		sure, optional = g.Countries, g.CountriesOptional
	case intel.Sector:
		sure, optional = g.Sectors, g.SectorsOptional
	case intel.Region:
		sure = g.Regions
	case intel.System:
		sure = g.Systems
	case intel.Origin:
		sure = g.Origins
	default:
	}
	return sure, optional, sure != nil
}

// victimKeys returns the labels among some that mean a victim.
func (g gold) victimKeys(kind intel.EntityKind, name, code string, among []string) (found keys) {
	for _, label := range among {
		key, whole := prose.Key(label), intel.Span{End: len(label)}
		means := key == prose.Key(name) || kind != intel.Region && code != "" && key == prose.Key(code)
		switch kind {
		case intel.Region:
			for _, regions := range g.catalog.Regions().Find(label, whole) {
				means = means || slices.Contains(regions, catalog.Region{Code: code, Name: name})
			}
		case intel.System:
			listed := false
			for _, system := range g.catalog.Systems().Find(label, whole) {
				means, listed = means || system == name, true
			}
			// "Heron routers" and "Heron" mean one product.
			_, known := g.catalog.Systems().Get(name)
			means = means || !known && key != "" && (strings.HasPrefix(key, prose.Key(name)) || !listed && strings.Contains(prose.Key(name), key))
		default:
		}
		if means {
			found = append(found, key)
		}
	}
	return found
}

// keys returns the spellings of a member, or none if the labels do not hold it to be part of the activity.
func (g gold) keys(m *cast.Member) (found keys) {
	switch m.Kind {
	case cast.Address:
		return keys{addressKey(m.Name)}
	case intel.Vulnerability:
		return keys{prose.Key(m.Name)}
	case intel.Country, intel.Sector, intel.Region, intel.System, intel.Origin:
		sure, _, _ := g.victims(m.Kind)
		return g.victimKeys(m.Kind, m.Name, m.Code, sure)
	default:
	}
	var own keys
	for _, name := range append([]string{m.Name}, m.Aliases...) {
		own = append(own, prose.Key(name))
	}
	// Labellers and the entity model may differ on whether software is malware or a tool, and that is no matter here.
	kinds := []intel.EntityKind{m.Kind}
	if m.Kind == intel.Malware || m.Kind == intel.Tool {
		kinds = []intel.EntityKind{intel.Malware, intel.Tool}
	}
	for _, kind := range kinds {
		for _, group := range slices.Concat(g.Threats(kind).About, g.Threats(kind).Optional) {
			if slices.ContainsFunc(group, own.has) {
				for _, name := range group {
					found = append(found, prose.Key(name))
				}
			}
		}
	}
	return found
}

// optional reports whether analysts would differ on keeping a threat.
func (g gold) optional(kind intel.EntityKind, spellings keys) bool {
	return slices.ContainsFunc(g.Threats(kind).Optional, func(group labels.Group) bool { return spellings.has(group[0]) })
}
