package catalog

import (
	_ "embed"
	"strings"
)

var (
	//go:embed lexicon/places.tsv
	placesLexicon string
	//go:embed lexicon/sectors.tsv
	sectorsLexicon string
	//go:embed lexicon/regions.tsv
	regionsLexicon string
	//go:embed lexicon/systems.tsv
	systemsLexicon string
)

// A Place is a country, as one phrase refers to it.
type Place struct {
	// Code is the ISO 3166 alpha-2 code.
	Code, Name string
	// Adjective marks "Russian" as against "Russia". It may name a language instead.
	Adjective bool
}

// Places finds countries by their names and adjectives.
func (c *Catalog) Places() *Index[Place] { return c.places() }

func (c *Catalog) loadPlaces() *Index[Place] {
	index, names := NewIndex[Place](1000), map[string]string{}
	for r := range rows(c.tables.Countries) {
		names[r.cell(0)] = r.cell(1)
		index.Set(r.cell(1), Place{Code: r.cell(0), Name: r.cell(1)})
	}
	for r := range rows(placesLexicon) {
		for _, adjective := range r.list(1) {
			index.Set(adjective, Place{r.cell(0), names[r.cell(0)], true})
		}
		for _, name := range r.list(2) {
			index.Set(name, Place{r.cell(0), names[r.cell(0)], false})
		}
	}
	return index
}

// CountryName returns the usual name for an ISO 3166 alpha-2 code, or "".
func (c *Catalog) CountryName(code string) string {
	for r := range rows(c.tables.Countries) {
		if r.cell(0) == code {
			return r.cell(1)
		}
	}
	return ""
}

// A SectorTerm is an industry sector, as one phrase refers to it.
type SectorTerm struct {
	// Code is a term of STIX's industry-sector vocabulary.
	Code, Name string
	// Vague marks a word such as "energy" that names a sector only beside "sector", "companies" or the like.
	Vague bool
}

// Sectors finds sectors by their names and their kinds of organisation.
func (c *Catalog) Sectors() *Index[SectorTerm] { return c.sectors() }

// SectorCodes returns STIX's terms for the sectors.
func (c *Catalog) SectorCodes() (codes []string) {
	for r := range rows(sectorsLexicon) {
		codes = append(codes, r.cell(0))
	}
	return codes
}

// Sector returns the sector with a term, or else the one that a phrase names.
func (c *Catalog) Sector(word string) (SectorTerm, bool) {
	for r := range rows(sectorsLexicon) {
		if strings.EqualFold(r.cell(0), word) {
			return SectorTerm{Code: r.cell(0), Name: r.cell(1)}, true
		}
	}
	return c.Sectors().Get(word)
}

func loadSectors() *Index[SectorTerm] {
	index := NewIndex[SectorTerm](500)
	for r := range rows(sectorsLexicon) {
		for _, phrase := range r.list(2) {
			phrase, vague := strings.CutSuffix(phrase, "?")
			index.Set(phrase, SectorTerm{r.cell(0), r.cell(1), vague})
		}
	}
	return index
}

// SectorNames returns the usual names of all sectors.
func SectorNames() (names []string) {
	for r := range rows(sectorsLexicon) {
		names = append(names, r.cell(1))
	}
	return names
}

// A Region is a part of the world.
type Region struct {
	// Code is the nearest term of STIX's region vocabulary. Two regions may share one.
	Code, Name string
}

// Regions finds regions by their names and adjectives. "EMEA" gives three.
func (c *Catalog) Regions() *Index[[]Region] { return c.regions() }

func loadRegions() *Index[[]Region] {
	index := NewIndex[[]Region](100)
	for r := range rows(regionsLexicon) {
		for _, phrase := range r.list(2) {
			others, _ := index.Get(phrase)
			index.Set(phrase, append(others, Region{r.cell(0), r.cell(1)}))
		}
	}
	return index
}

// Systems finds the usual names of operating systems, products and kinds of device.
func (c *Catalog) Systems() *Index[string] { return c.systems() }

func loadSystems() *Index[string] {
	index := NewIndex[string](300)
	for r := range rows(systemsLexicon) {
		for _, phrase := range append(r.list(1), r.cell(0)) {
			index.Set(phrase, r.cell(0))
		}
	}
	return index
}
