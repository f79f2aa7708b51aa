package catalog

import _ "embed"

//go:embed lexicon/advice.tsv
var adviceLexicon string

// Advice finds ATT&CK's mitigations by the words in which reports recommend them.
// Its values are mitigations' names, which the domains share.
func (c *Catalog) Advice() *Index[string] { return c.advice() }

func (c *Catalog) loadAdvice() *Index[string] {
	index := newIndex[string](300)
	for r := range rows(adviceLexicon) {
		for _, phrase := range r.list(1) {
			index.set(phrase, r.cell(0))
		}
	}
	return index
}
