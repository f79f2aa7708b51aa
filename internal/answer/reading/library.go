package reading

import (
	"context"
	"fmt"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/answer/search"
	"github.com/dossier-cti/dossier/internal/extract/meaning"
	"github.com/dossier-cti/dossier/internal/ml/encoder"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/models/answers"
	"github.com/dossier-cti/dossier/models/reader"
)

// Models holds the embedded models, each loaded when it is first needed. It is safe for concurrent use.
type Models struct {
	Encoder func() (*meaning.Encoder, error)
	Reader  func() (*encoder.Tagger, error)
	ranker  func() (*Ranker, error)
}

// Embedded returns the models that are built in.
func Embedded() *Models { return WithRanker(answers.Weights()) }

// WithRanker is like [Embedded], with the ranker in a weights file.
func WithRanker(weights []byte) *Models {
	m := &Models{Encoder: sync.OnceValues(meaning.Embedded)}
	m.ranker = sync.OnceValues(func() (*Ranker, error) { return DecodeRanker(weights) })
	m.Reader = sync.OnceValues(func() (*encoder.Tagger, error) {
		e, err := m.Encoder()
		if err != nil {
			return nil, err
		}
		return e.Model().Tagger(reader.Weights())
	})
	return m
}

// Threshold is the confidence below which it is better to say that the reports do not tell. docs/accuracy.md shows what it trades.
const Threshold = 0.3

// A Library reads the reports of one view.
type Library struct {
	*Models
	View *store.View
}

// Read returns the answers that passages give, the best first, and the confidence that the best needs to be worth giving.
func (l Library) Read(ctx context.Context, q *question.Question, filter store.Filter) (all []intel.Answer, least float64, err error) {
	ranked, err := l.Candidates(ctx, q, filter)
	return Answers(ranked), Threshold, err
}

// Candidates returns all that passages may answer, the best first.
func (l Library) Candidates(ctx context.Context, q *question.Question, filter store.Filter) ([]*Candidate, error) {
	sources, err := search.New(l.View, l.Encoder).Sources(ctx, q, filter)
	if err != nil || len(sources) == 0 {
		return nil, err
	}
	// The reader is unpacked on another core while the passages are chosen.
	go l.Reader() //nolint:errcheck // The next call returns its error.
	ranker, err := l.ranker()
	if err != nil {
		return nil, fmt.Errorf("loading the ranker of answers: %w", err)
	}
	passages := search.Passages(sources, ranker.Lines, Windows)
	tagger, err := l.Reader()
	if err != nil {
		return nil, fmt.Errorf("loading the reader of answers: %w", err)
	}
	return ranker.Rank(Candidates(tagger, passages)), nil
}

// Answers words the best of some ranked candidates. The runners-up are there to be checked against the first, so they may be faint.
func Answers(ranked []*Candidate) (all []intel.Answer) {
	const most, quotes, faintest = 3, 3, 0.01
	for _, c := range ranked[:min(len(ranked), most)] {
		if len(all) == 0 || c.Confidence >= faintest {
			all = append(all, intel.Answer{Text: c.Text, Kind: c.kind(), Confidence: c.Confidence, Evidence: c.Evidence(quotes)})
		}
	}
	return all
}

// kind returns that of the entity or the whole value that a candidate is, if it is one.
func (c *Candidate) kind() string {
	s := c.Spans[0]
	if word := s.In.Words[s.First]; s.End-s.First == 1 && word.Whole() && word.Value.Value == c.Text {
		return string(word.Value.Kind.Observable())
	} else if c.Entity != nil && c.Entity.Kept() {
		return string(c.Entity.Kind)
	}
	return ""
}
