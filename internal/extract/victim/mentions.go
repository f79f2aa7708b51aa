package victim

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A Mention is a place where a candidate is named.
type Mention struct {
	intel.Span
	Features maxent.Features
	// form tells "Russian" from "Russia", and "energy" from "hospitals".
	form string
	// These say what the words around it speak of: a language or sympathy, an attack.
	leaning, attack bool
	excuse          excuse
	list            list
}

// A list identifies a run of names of one kind, by the end of the word that they follow or else by their sentence, counted from -1 down.
type list struct {
	kind  string
	after int
}

// The forms of a mention.
const (
	plainForm     = "plain"
	adjectiveForm = "adjective"
	vagueForm     = "vague"
	unlistedForm  = "unlisted"
)

// A term is a mention with what it names.
type term struct {
	intel.Span
	kind             intel.EntityKind
	name, code, form string
}

// termsIn returns the places, sectors and systems that a sentence names, in order.
func termsIn(in entity.Input, cat *catalog.Catalog, sentence intel.Span) []term {
	var terms []term
	text := in.Doc.Text
	for span, regions := range cat.Regions().Find(text, sentence) {
		for _, region := range regions {
			if written := in.Doc.Slice(span); isProper(written) || strings.Contains(written, " ") {
				terms = append(terms, term{span, intel.Region, region.Name, region.Code, plainForm})
			}
		}
	}
	for span, place := range cat.Places().Find(text, sentence) {
		if place.Code != "" && isProper(in.Doc.Slice(span)) {
			terms = append(terms, term{span, intel.Country, place.Name, place.Code, formIf(place.Adjective, adjectiveForm)})
		}
	}
	for span, sector := range cat.Sectors().Find(text, sentence) {
		if span.Len() > len("IT") || isProper(in.Doc.Slice(span)) {
			terms = append(terms, term{span, intel.Sector, sector.Name, sector.Code, formIf(sector.Vague, vagueForm)})
		}
	}
	for span, name := range cat.Systems().Find(text, sentence) {
		terms = append(terms, term{span, intel.System, name, "", plainForm})
	}
	terms = withoutParts(terms)
	for _, product := range products(in.Doc, sentence) {
		if i := intel.Locate(terms, product.End-1); i < 0 || !terms[i].Overlaps(product) {
			terms = slices.Insert(terms, i+1, term{product, intel.System, strings.Join(strings.Fields(in.Doc.Slice(product)), " "), "", unlistedForm})
		}
	}
	return slices.DeleteFunc(terms, func(t term) bool { return in.InValue(t.Span) })
}

// withoutParts sorts terms and drops those inside longer ones, as "Africa" is in "South Africa".
func withoutParts(terms []term) []term {
	slices.SortStableFunc(terms, func(a, b term) int { return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(b.End, a.End)) })
	var last intel.Span
	return slices.DeleteFunc(terms, func(t term) bool {
		part := t.Span != last && t.Overlaps(last)
		if !part {
			last = t.Span
		}
		return part
	})
}

func formIf(condition bool, form string) string {
	if condition {
		return form
	}
	return plainForm
}

// isProper tells "Turkey" from "turkey", and "US" from "Us".
func isProper(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(first) && (len(text) > 2 || text == strings.ToUpper(text))
}
