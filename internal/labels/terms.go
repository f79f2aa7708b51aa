package labels

import (
	"fmt"
	"slices"
	"strings"
)

const (
	sectorTerms = "aerospace agriculture automotive chemical commercial communications construction defense education emergency-services " +
		"energy entertainment financial-services government healthcare hospitality-leisure infrastructure insurance manufacturing mining " +
		"non-profit pharmaceuticals retail technology telecommunications transportation utilities"
	relationTypes = "uses targets exploits drops downloads delivers variant-of communicates-with attributed-to originates-from indicates mitigates"
	// ladderTypes are those of LADDER's own ontology, which its public set uses. They are not scored.
	ladderTypes = "isA has hasAlias hasAuthor discoveredIn variantOf communicatesWith"
)

// checkTerms mends the case of codes and terms, and refuses one that no finding could match.
func (r *Report) checkTerms() error {
	for _, codes := range [][]string{r.Countries, r.CountriesOptional, r.Origins} {
		for i, code := range codes {
			if codes[i] = strings.ToUpper(code); len(code) != 2 {
				return fmt.Errorf("%q is no country code; use ISO 3166 alpha-2, such as FR", code)
			}
		}
	}
	for _, sectors := range [][]string{r.Sectors, r.SectorsOptional} {
		for i := range sectors {
			if err := checkTerm(&sectors[i], "sector", sectorTerms); err != nil {
				return err
			}
		}
	}
	for i, relation := range r.Relations {
		if slices.Contains(strings.Fields(ladderTypes), relation.Type) {
			continue
		}
		if err := checkTerm(&r.Relations[i].Type, "type of relation", relationTypes); err != nil {
			return err
		}
	}
	return nil
}

func checkTerm(term *string, what, allowed string) error {
	terms := strings.Fields(allowed)
	if *term = strings.ReplaceAll(strings.ToLower(*term), " ", "-"); !slices.Contains(terms, *term) {
		return fmt.Errorf("%q is no %s; use one of %s", *term, what, strings.Join(terms, ", "))
	}
	return nil
}
