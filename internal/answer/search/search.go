// Package search finds the reports that a question is about, and then their passages that are worth reading.
package search

import (
	"context"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/passage"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/extract/meaning"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/fulltext"
)

// A Searcher searches one view, and keeps the reports that it has opened. It serves one goroutine.
type Searcher struct {
	view *store.View
	load func() (*meaning.Encoder, error)
	// encoder and speller are set once a report matches.
	encoder *meaning.Encoder
	speller *passage.Speller
	opened  map[string]opened
}

type opened struct {
	text     *passage.Text
	meanings intel.Meanings
}

// New returns a searcher, which loads its encoder only if a report matches.
func New(view *store.View, load func() (*meaning.Encoder, error)) *Searcher {
	return &Searcher{view: view, load: load, opened: map[string]opened{}}
}

const (
	maxSources = 6
	// leastScore is the share of the best report's score that another needs to be opened.
	leastScore = 0.6
	// maxWords ends the opening of further reports, so that a few huge ones cost no more than one.
	maxWords = 500_000
)

// Sources returns the reports that best fit a question, among those that a filter chooses.
func (s *Searcher) Sources(ctx context.Context, q *question.Question, filter store.Filter) ([]*Source, error) {
	clues := make([]store.Clue, len(q.Terms))
	for i, term := range q.Terms {
		clues[i] = store.Clue{Words: fulltext.PhraseOf(q.Slice(term.Span)), Nodes: term.Keys}
	}
	leads, rarity, err := s.view.Closest(ctx, clues, filter, maxSources)
	if err != nil || len(leads) == 0 {
		return nil, err
	}
	if s.encoder == nil {
		if s.encoder, err = s.load(); err != nil {
			return nil, err
		}
		s.speller = passage.NewSpeller(s.encoder.Model().Vocabulary())
	}
	vector := s.encoder.Meanings([]string{meaning.Mask(q.Text)})[0]
	var sources []*Source
	words := 0
	for _, lead := range leads {
		if lead.Score < leastScore*leads[0].Score || words > maxWords {
			break
		}
		o, err := s.open(ctx, lead.SHA256)
		if err != nil {
			return nil, err
		}
		words += len(o.text.Words)
		sources = append(sources, newSource(s.speller.Fit(o.text, q, rarity), lead.Score, similarities(o, vector)))
	}
	compare(sources)
	return sources, nil
}

func (s *Searcher) open(ctx context.Context, sha256 string) (opened, error) {
	o, ok := s.opened[sha256]
	if ok {
		return o, nil
	}
	report, err := s.view.Report(ctx, sha256)
	if err != nil {
		return o, err
	}
	if o.meanings, err = s.view.Meanings(ctx, report.Document, s.encoder.Name); err != nil {
		return o, err
	}
	o.text = s.speller.Read(report)
	s.opened[sha256] = o
	return o, nil
}
