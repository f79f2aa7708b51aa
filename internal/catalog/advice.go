package catalog

import _ "embed"

//go:embed lexicon/advice.tsv
var adviceLexicon string

// Advice finds ATT&CK's mitigations by the words in which reports recommend them.
// Its values are mitigations' names, which the domains share.
func (c *Catalog) Advice() *Index[string] { return c.advice() }

func loadAdvice() *Index[string] {
	index := NewIndex[string](300)
	for r := range rows(adviceLexicon) {
		for _, phrase := range r.list(1) {
			index.Set(phrase, r.cell(0))
		}
	}
	return index
}
