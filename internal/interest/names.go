// Package interest ranks reports by how far they touch what a team defends.
package interest

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// The limits of one list, and of a name's bytes.
const mostNames, longestName = 200, 100

// Usual returns interests under the names that reports have them by, without blanks or repeats.
// It refuses a sector or country that no report could be found to target.
func Usual(c *catalog.Catalog, given intel.Interests) (intel.Interests, error) {
	sectors, badSector := usual(given.Sectors, func(name string) (string, error) { return sector(c, name) })
	countries, badCountry := usual(given.Countries, func(name string) (string, error) { return place(c, name) })
	products, badProduct := usual(given.Products, func(name string) (string, error) { return name, nil })
	return intel.Interests{Sectors: sectors, Countries: countries, Products: products}, errors.Join(badSector, badCountry, badProduct)
}

func usual(given []string, lookUp func(string) (string, error)) ([]string, error) {
	if len(given) > mostNames {
		return nil, fmt.Errorf("a list of interests holds %d names at most", mostNames)
	}
	names := []string{}
	for _, name := range given {
		if name = strings.TrimSpace(inert.Line(name)); len(name) > longestName {
			return nil, fmt.Errorf("an interest's name has %d characters at most", longestName)
		} else if graph.Fold(name) == "" {
			continue
		}
		name, err := lookUp(name)
		if err != nil {
			return nil, err
		} else if !slices.ContainsFunc(names, func(other string) bool { return graph.Fold(other) == graph.Fold(name) }) {
			names = append(names, name)
		}
	}
	return names, nil
}

func sector(c *catalog.Catalog, name string) (string, error) {
	known := catalog.SectorNames()
	if i := slices.IndexFunc(known, func(other string) bool { return graph.Fold(other) == graph.Fold(name) }); i >= 0 {
		return known[i], nil
	} else if term, ok := c.Sectors().Get(name); ok {
		return term.Name, nil
	}
	return "", fmt.Errorf("%q is no sector that reports are read for; use one of %s", name, strings.Join(known, ", "))
}

// place takes a region too, as many reports name no single country.
func place(c *catalog.Catalog, name string) (string, error) {
	if country, ok := c.Places().Get(name); ok {
		return country.Name, nil
	} else if country := c.CountryName(strings.ToUpper(name)); country != "" {
		return country, nil
	}
	switch regions, _ := c.Regions().Get(name); len(regions) {
	case 0:
		return "", fmt.Errorf("%q is no country or region that is known; give its English name or its two-letter code", name)
	case 1:
		return regions[0].Name, nil
	}
	return name, nil
}

func placeKeys(c *catalog.Catalog, name string) []graph.Key {
	keys := []graph.Key{graph.Named(intel.Country, name), graph.Named(intel.Region, name)}
	regions, _ := c.Regions().Get(name)
	for _, region := range regions {
		keys = append(keys, graph.Named(intel.Region, region.Name))
	}
	return keys
}

func productKeys(c *catalog.Catalog, name string) []graph.Key {
	keys := []graph.Key{graph.Named(intel.System, name)}
	if system, ok := c.Systems().Get(name); ok {
		keys = append(keys, graph.Named(intel.System, system))
	}
	return keys
}
