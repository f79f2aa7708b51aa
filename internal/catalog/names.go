package catalog

import (
	_ "embed"
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

var (
	//go:embed data/words.txt
	wordsTable string
	//go:embed lexicon/programs.txt
	programsLexicon string
	//go:embed lexicon/commonplace.txt
	commonplaceLexicon string
)

// An Entry is one malware family, tool, actor or campaign.
type Entry struct {
	Kind intel.EntityKind
	// Names starts with the usual one. Among actors, campaigns or software, no name has two entries.
	Names []string
	// AttackID is its id in ATT&CK, if it has one.
	AttackID string
	// Obscure marks an entry from a list of thousands of minor families, many named
	// after people, brands or holidays. It counts only where the text calls it a threat.
	Obscure bool
}

// Names finds entries by name. A name has several when an actor or campaign is called after its malware.
func (c *Catalog) Names() *Index[[]*Entry] { return c.names() }

func (c *Catalog) loadNames() *Index[[]*Entry] {
	index := NewIndex[[]*Entry](2 * strings.Count(c.tables.Names, "\n"))
	for r := range rows(c.tables.Names) {
		entry := &Entry{Kind: intel.EntityKind(r.cell(0)), AttackID: r.cell(1), Names: r.list(2), Obscure: r.cell(3) != ""}
		for _, name := range entry.Names {
			entries, _ := index.Get(name)
			index.Set(name, append(entries, entry))
		}
	}
	return index
}

// OrdinaryWord reports whether reports use a lower-case word in its everyday sense, or as a harmless name.
// Many malware names are such words, and need their context to count.
func (c *Catalog) OrdinaryWord(word string) bool { return c.words()[word] }

// SystemFile reports whether a lower-case file name is that of a common legitimate program or library.
func (c *Catalog) SystemFile(name string) bool { return c.programs()[name] }

// Commonplace reports whether a name's key is that of a product, format or term
// which reports mention all the time, though some threat was also given that name.
func (c *Catalog) Commonplace(key string) bool { return c.commonplace()[key] }
