package train

import (
	"context"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/passage"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/answer/search"
	"github.com/dossier-cti/dossier/internal/answer/words"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/meaning"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store"
)

// A Case is a question with the reports that a search gave.
type Case struct {
	Question
	Reserved bool
	Sources  []*search.Source
	// Own is the source that the question was written on, if it was found.
	Own *search.Source
	// Cited is its words that best state the answer. It is empty if there are none.
	Cited passage.Range
}

// Cases searches a view, which must hold the reports, for each of their questions.
func Cases(ctx context.Context, view *store.View, cat *catalog.Catalog, encoder *meaning.Encoder, reports []Report) ([]*Case, error) {
	names, err := profile.New(ctx, view, cat)
	if err != nil {
		return nil, err
	}
	var cases []*Case
	searcher := search.New(view, func() (*meaning.Encoder, error) { return encoder, nil })
	for _, r := range reports {
		id := r.Original().SHA256()
		for _, labelled := range r.Questions {
			q, err := question.Analyse(ctx, labelled.Question, cat, names)
			if err != nil {
				return nil, err
			}
			c := &Case{Question: labelled, Reserved: r.Reserved()}
			if c.Sources, err = searcher.Sources(ctx, q, store.Filter{}); err != nil {
				return nil, err
			}
			if i := slices.IndexFunc(c.Sources, func(s *search.Source) bool { return s.Document.Source.SHA256 == id }); i >= 0 {
				c.Own = c.Sources[i]
				c.Cited = locate(c.Own.Text, r.Text, labelled.At)
			}
			cases = append(cases, c)
		}
	}
	return cases, nil
}

// locate finds a span of a file in the text that was read from it, which may differ in its spaces: the occurrence of the same number.
func locate(t *passage.Text, file string, at [2]int) passage.Range {
	fields := strings.Fields(file[at[0]:at[1]])
	if len(fields) == 0 {
		return passage.Range{}
	}
	var span intel.Span
	text := t.Document.Text
	for range strings.Count(file[:at[0]], fields[0]) + 1 {
		i := strings.Index(text[span.End:], fields[0])
		if i < 0 {
			return passage.Range{}
		}
		span = intel.Span{Start: span.End + i, End: span.End + i + len(fields[0])}
	}
	for _, field := range fields[1:] {
		if i := strings.Index(text[span.End:], field); i >= 0 && i < 8 {
			span.End += i + len(field)
		}
	}
	return passage.Range{First: intel.Locate(t.Words, span.Start), End: intel.Locate(t.Words, span.End-1) + 1}
}

// answersIn returns the places of any of a case's answers in a text.
func (c *Case) answersIn(t *passage.Text) (places []passage.Range) {
	for _, answer := range c.Answers {
		var stems []string
		for _, w := range (words.Splitter{}).Split(answer) {
			if w.Stem != "" {
				stems = append(stems, w.Stem)
			}
		}
		if len(stems) > 0 {
			places = append(places, t.Find(stems)...)
		}
	}
	return places
}

func (c *Case) answered() bool { return c.Cited.End > 0 }
