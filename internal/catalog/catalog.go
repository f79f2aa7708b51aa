// Package catalog holds the facts that extraction looks up: ATT&CK, the names
// of malware and actors, places, sectors, publishers and well-known hosts.
//
// The tables in data are written by package derive from MITRE's and MISP's
// files. Those in lexicon are written by us. Each loads when it is first used.
package catalog

import (
	_ "embed"
	"sync"
)

// Tables holds the derived tables, as tab-separated lines.
type Tables struct {
	Attack, Names, Countries, Publishers, Known string
	// Sources holds the catalogue's id, and then a line for each published file.
	Sources string
	// Descriptions holds ATT&CK's ids in order, each with its quoted prose. It is never embedded.
	Descriptions string
}

// Files returns the tables that every catalogue has, by the names of their files.
func (t *Tables) Files() map[string]*string {
	return map[string]*string{
		"attack.tsv": &t.Attack, "names.tsv": &t.Names, "countries.tsv": &t.Countries,
		"publishers.tsv": &t.Publishers, "known.tsv": &t.Known, "sources.tsv": &t.Sources,
	}
}

var (
	//go:embed data/attack.tsv
	attackTable string
	//go:embed data/names.tsv
	namesTable string
	//go:embed data/countries.tsv
	countriesTable string
	//go:embed data/publishers.tsv
	publishersTable string
	//go:embed data/known.tsv
	knownTable string
	//go:embed data/sources.tsv
	sourcesTable string
)

// A Catalog answers look-ups. It is safe for concurrent use.
type Catalog struct {
	tables       Tables
	own          []Entry
	attack       func() *Attack
	names        func() *Index[[]*Entry]
	places       func() *Index[Place]
	sectors      func() *Index[SectorTerm]
	regions      func() *Index[[]Region]
	systems      func() *Index[string]
	advice       func() *Index[string]
	publishers   func() publishers
	known        func() map[string]Standing
	words        func() map[string]bool
	commonplace  func() map[string]bool
	programs     func() map[string]bool
	descriptions func() (string, error)
}

// Embedded returns the catalogue that is built into the program.
func Embedded() *Catalog {
	return New(Tables{attackTable, namesTable, countriesTable, publishersTable, knownTable, sourcesTable, ""})
}

// New returns a catalogue of the given tables.
func New(tables Tables) *Catalog {
	c := &Catalog{tables: tables}
	c.descriptions = func() (string, error) { return tables.Descriptions, nil }
	c.attack = sync.OnceValue(c.loadAttack)
	c.names = sync.OnceValue(c.loadNames)
	c.places = sync.OnceValue(c.loadPlaces)
	c.sectors = sync.OnceValue(loadSectors)
	c.regions = sync.OnceValue(loadRegions)
	c.systems = sync.OnceValue(loadSystems)
	c.advice = sync.OnceValue(loadAdvice)
	c.publishers = sync.OnceValue(c.loadPublishers)
	c.known = sync.OnceValue(loadKnown)
	c.words = sync.OnceValue(func() map[string]bool { return wordSet(wordsTable) })
	c.commonplace = sync.OnceValue(func() map[string]bool { return wordSet(commonplaceLexicon) })
	c.programs = sync.OnceValue(func() map[string]bool { return wordSet(programsLexicon) })
	return c
}

// Tables returns what the catalogue was made of.
func (c *Catalog) Tables() Tables { return c.tables }
