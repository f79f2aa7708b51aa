package answer_test

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

var embedded = catalog.Embedded()

type base struct {
	t      *testing.T
	store  *store.Store
	viewer store.Viewer
	reader reading
}

func open(t *testing.T, location string) base {
	return base{t: t, store: storetest.Open(t, location), viewer: store.Owner("ana")}
}

func each(t *testing.T, test func(*testing.T, base)) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) { test(t, open(t, location)) })
}

func (b base) as(clearance intel.TLP) base {
	b.viewer.Clearance = clearance
	return b
}

// A reading is a reader that gives the same answers to any question.
type reading []intel.Answer

func (r reading) Read(context.Context, *question.Question, store.Filter) ([]intel.Answer, float64, error) {
	return r, 0.4, nil
}

func (b base) reading(answers ...intel.Answer) base {
	b.reader = reading(answers)
	return b
}

func read(text string, confidence float64, r storetest.Report) intel.Answer {
	doc := r.Document
	all := intel.Span{End: len(doc.Text)}
	start := max(strings.Index(doc.Text, text), 0)
	e := intel.Evidence{Span: all, Quote: doc.Text, Match: intel.Span{Start: start, End: start + len(text)}}
	return intel.Answer{Text: text, Confidence: confidence, Evidence: []intel.Citation{{Report: r.ID(), Metadata: doc.Metadata, Evidence: e}}}
}

func (b base) asker(v *store.View) answer.Asker {
	return answer.Asker{View: v, Catalog: embedded, Reader: b.reader, Now: time.Date(2024, 6, 1, 0, 0, 0, 0, time.UTC)}
}

func (b base) ask(text string) (reply intel.Reply) {
	b.t.Helper()
	check(b.t, b.store.Read(b.t.Context(), b.viewer, func(v *store.View) (err error) {
		reply, err = b.asker(v).Ask(b.t.Context(), text, store.Filter{}, 1000)
		return err
	}))
	for _, a := range reply.Answers {
		if a.Text == "" || len(a.Evidence) == 0 || a.Confidence <= 0 || a.Confidence > 1 {
			b.t.Errorf("%s: the answer %+v lacks a part", text, a)
		}
	}
	return reply
}

func (b base) best(text string) intel.Answer {
	b.t.Helper()
	reply := b.ask(text)
	if len(reply.Answers) == 0 {
		b.t.Fatalf("%s: no answer", text)
	}
	return reply.Answers[0]
}

func texts(answers []intel.Answer) (all []string) {
	for _, a := range answers {
		all = append(all, a.Text)
	}
	return all
}

// gives checks all of a question's answers, in any order.
func (b base) gives(text string, want ...string) {
	b.t.Helper()
	equal(b.t, text, slices.Sorted(slices.Values(texts(b.ask(text).Answers))), slices.Sorted(slices.Values(want)))
}

func (b base) write(write func(*store.Tx) error) {
	b.t.Helper()
	check(b.t, b.store.Write(b.t.Context(), write))
}

func (b base) grade(source string, grade intel.Grade) {
	b.write(func(tx *store.Tx) error {
		_, err := tx.Grade(b.t.Context(), b.viewer, intel.Grading{Source: source, Grade: grade})
		return err
	})
}

func (b base) judge(text, given string, verdict intel.Verdict) {
	b.t.Helper()
	b.write(func(tx *store.Tx) error {
		f, err := b.asker(tx.View(b.viewer)).Complete(b.t.Context(), intel.Feedback{Question: text, Answer: given, Verdict: verdict}, store.Filter{})
		if err == nil {
			_, err = tx.Judge(b.t.Context(), b.viewer, f)
		}
		return err
	})
}

// uses returns a report, which some further lines tell from others, in which an actor uses malware.
func uses(actor, malware string, more ...string) storetest.Report {
	r := storetest.NewReport(append([]string{actor + " deployed " + malware + "."}, more...)...)
	r.Relate(r.Entity(intel.Actor, actor), intel.Uses, r.Entity(intel.Malware, malware), "deployed")
	return r
}

func padding(seed string) string {
	var words []string
	for i := range 200 {
		words = append(words, fmt.Sprint(seed, i))
	}
	return strings.Join(words, " ")
}

var check, equal = storetest.Check, storetest.Equal
