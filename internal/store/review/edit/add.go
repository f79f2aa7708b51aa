package edit

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/store/review"
)

func (e editor) add(edit intel.Edit) ([]review.Change, string, error) {
	span, err := e.selection(edit)
	if err != nil {
		return nil, "", err
	}
	var now review.Item
	selected, evidence := e.draft.Document().Slice(span), []intel.Evidence{e.draft.Document().Cite(span)}
	switch {
	case edit.Technique != "":
		now.Technique, err = e.technique(edit.Technique)
	case edit.Relation != "":
		now.Relation = &intel.Relation{Source: edit.Source, Type: edit.Relation, Target: edit.Target, Firmness: intel.Stated}
		review.Identify(now.Relation)
		err = e.checkRelation(now.Relation, true)
	case isObservable(edit.Kind):
		if now.Observable, err = e.observable(edit.Kind, cmp.Or(edit.Name, selected)); err == nil {
			err = e.assign(now.Observable, cmp.Or(edit.Role, intel.RoleAttacker))
		}
	default:
		now.Entity, err = e.entity(intel.EntityKind(edit.Kind), cmp.Or(edit.Name, selected), nil)
		// Other words, such as "the group", need not mean it elsewhere.
		if err == nil && prose.Key(selected) == prose.Key(now.Entity.Name) {
			evidence = e.withMentions(evidence, selected)
		}
	}
	if err != nil {
		return nil, "", err
	}
	now.Finding().Evidence = evidence
	return e.put(intel.Added, review.Item{}, e.joinedWithTwin(now, review.Item{})), "added " + e.label(now), nil
}

// selection checks an edit's span, and returns it less the white space at its ends.
func (e editor) selection(edit intel.Edit) (intel.Span, error) {
	const longest = 4096
	text := e.draft.Document().Text
	if edit.Span == nil {
		return intel.Span{}, errors.New("select the words that show it, as a span")
	}
	span := *edit.Span
	switch {
	case span.Start < 0 || span.End > len(text) || span.Start >= span.End || !utf8.ValidString(text[span.Start:span.End]):
		return span, fmt.Errorf("the span from %d to %d is no part of the text; count bytes of UTF-8, of which it has %d", span.Start, span.End, len(text))
	case edit.Quote != "" && edit.Quote != text[span.Start:span.End]:
		return span, errors.New("the text of the span is not the quote; count bytes of UTF-8, or load the report again")
	case span.Len() > longest:
		return span, fmt.Errorf("the span is longer than %d bytes; select a sentence or less", longest)
	}
	span.Start = span.End - len(strings.TrimLeftFunc(text[span.Start:span.End], unicode.IsSpace))
	if span.End = span.Start + len(strings.TrimSpace(text[span.Start:span.End])); span.Len() == 0 {
		return span, errors.New("the span holds no words")
	}
	return span, nil
}

// withMentions adds to some evidence the other places at which a name stands as a whole, and is spelt just so.
func (e editor) withMentions(evidence []intel.Evidence, name string) []intel.Evidence {
	doc := e.draft.Document()
	for from := 0; len(evidence) < intel.MaxEvidence; {
		i := strings.Index(doc.Text[from:], name)
		if i < 0 {
			break
		}
		span := intel.Span{Start: from + i, End: from + i + len(name)}
		before, _ := utf8.DecodeLastRuneInString(doc.Text[:span.Start])
		after, _ := utf8.DecodeRuneInString(doc.Text[span.End:])
		if from = span.End; !prose.IsWordRune(before) && !prose.IsWordRune(after) && !matchesAny(evidence, span.Overlaps) {
			evidence = append(evidence, doc.Cite(span))
		}
	}
	return evidence
}
