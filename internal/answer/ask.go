// Package answer replies to questions in plain words: from the graph where a frame accounts for the whole question, and otherwise from passages.
package answer

import (
	"context"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/facts"
	"github.com/dossier-cti/dossier/internal/answer/frame"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/answer/trust"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store"
)

// A Reader finds answers in the text of the reports that a filter chooses.
type Reader interface {
	// Read returns rival answers with calibrated confidences and their evidence, the best first, and the least confidence at which to answer.
	Read(ctx context.Context, q *question.Question, filter store.Filter) (answers []intel.Answer, least float64, err error)
}

// An Asker puts questions to one view.
type Asker struct {
	View    *store.View
	Catalog *catalog.Catalog
	Reader  Reader
	// Now is what "last year" is counted from.
	Now time.Time
}

// An asking is the work on one question.
type asking struct {
	Asker
	question *question.Question
	// inquiry has no frame unless one accounts for the whole question.
	inquiry facts.Inquiry
	// wrong holds the answers that users have marked so.
	wrong []wording
	limit int
	// least is the reader's threshold, once it has read.
	least float64
}

// Ask returns up to a number of answers.
func (a Asker) Ask(ctx context.Context, text string, filter store.Filter, limit int) (intel.Reply, error) {
	work, err := a.prepare(ctx, text, filter, limit)
	if err != nil {
		return intel.Reply{}, err
	}
	return work.reply(ctx)
}

func (a Asker) prepare(ctx context.Context, text string, filter store.Filter, limit int) (w *asking, err error) {
	w = &asking{Asker: a, limit: limit, inquiry: facts.Inquiry{View: a.View, Catalog: a.Catalog, Filter: filter}}
	w.inquiry.Wrong = func(f *facts.Finding) bool { return w.isWrong(wordingOf(f)) }
	if w.inquiry.Names, err = profile.New(ctx, a.View, a.Catalog); err != nil {
		return nil, err
	}
	if w.inquiry.Trust, err = trust.Load(ctx, a.View); err != nil {
		return nil, err
	}
	if w.question, err = question.Analyse(ctx, text, a.Catalog, w.inquiry.Names); err != nil {
		return nil, err
	}
	parser := frame.Parser{Catalog: a.Catalog, Names: w.inquiry.Names, Now: a.Now}
	if w.inquiry.Frame, err = parser.Parse(ctx, w.question); err != nil {
		return nil, err
	}
	for _, f := range w.inquiry.Trust.Verdicts(text) {
		if f.Verdict == intel.Wrong {
			wording, err := w.wording(ctx, f.Answer)
			if err != nil {
				return nil, err
			}
			w.wrong = append(w.wrong, wording)
		}
	}
	return w, nil
}

func (w *asking) reply(ctx context.Context) (reply intel.Reply, err error) {
	var found []*facts.Finding
	var passages []passage
	f := w.inquiry.Frame
	if f != nil {
		if found, err = w.inquiry.Find(ctx); err != nil {
			return reply, err
		}
		found = slices.DeleteFunc(found, w.inquiry.Wrong)
	}
	if f == nil || worthReading(f, found) {
		if passages, err = w.read(ctx); err != nil {
			return reply, err
		}
	}
	sure := len(passages) > 0 && passages[0].Confidence >= w.least
	reply = intel.Reply{Question: w.question.Text, Form: intel.Fact, Answers: []intel.Answer{}}
	switch {
	case len(found) > 0 && (!sure || !betterTold(f, found)):
		err = w.fromGraph(ctx, &reply, found, passages)
	case sure:
		for _, p := range passages[:min(len(passages), w.limit)] {
			reply.Answers = append(reply.Answers, tidy(p.Answer))
		}
		return reply, nil
	case f == nil || f.Intent != frame.Values:
		err = w.noteValues(ctx)
	}
	reply.Note = w.inquiry.Note()
	return reply, err
}

// noteValues tells of the addresses and hashes in an unanswered question that reports do have.
func (w *asking) noteValues(ctx context.Context) error {
	for _, word := range w.question.Words {
		if word.Whole() && word.Value.Kind != scan.CVE {
			if err := w.inquiry.NoteKnown(ctx, word.Value); err != nil {
				return err
			}
		}
	}
	return nil
}

// worthReading reports whether a phrase from a passage could answer a framed question, or bear its answers out.
func worthReading(f *frame.Frame, found []*facts.Finding) bool {
	if f.Closed || f.Intent == frame.Reports || f.Intent == frame.Values {
		return false
	}
	return len(found) == 0 || betterTold(f, found) || f.Intent == frame.Links && !f.Counted
}

// betterTold reports whether prose beats the graph: for a count of victims or servers, of which
// reports name only some, and for what something is, if all that the graph has is its name.
func betterTold(f *frame.Frame, found []*facts.Finding) bool {
	if f.Intent == frame.Definition {
		return found[0].Reports > 0
	}
	listed := slices.ContainsFunc(append(frame.Threats(), frame.Technique, string(intel.Mitigation)), f.Want.Has)
	return f.Counted && f.Intent == frame.Links && !listed
}
