package dossier

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer"
	"github.com/dossier-cti/dossier/internal/answer/reading"
	"github.com/dossier-cti/dossier/internal/answer/trust"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// AskOptions configures [Base.Ask].
type AskOptions struct {
	// Filter chooses the reports that may answer. If any of it is set, ATT&CK's links and CVEs' records are left out.
	Filter
	// Limit is how many answers to return. It defaults to 100.
	Limit int
	// LLM, from [NewLLM], writes a summary from the evidence whose markings let it.
	LLM *LLM
}

// Ask answers a question in plain English, with evidence. The reply has no answers if the knowledge base does not say.
func (b *Base) Ask(ctx context.Context, question string, options AskOptions) (intel.Reply, error) {
	if graph.Fold(question) == "" {
		return intel.Reply{}, ErrNoWords
	}
	reply, err := askOf(ctx, b, options.Filter, func(v *store.View, filter store.Filter) (intel.Reply, error) {
		return b.asker(v).Ask(ctx, question, filter, limit(options.Limit, 100))
	})
	if err != nil || options.LLM == nil {
		return reply, err
	}
	return b.summarise(ctx, options.LLM, reply)
}

func (b *Base) asker(v *store.View) answer.Asker {
	return answer.Asker{View: v, Catalog: b.catalog, Reader: reading.Library{Models: b.readers, View: v}, Now: cmp.Or(b.time, time.Now().UTC())}
}

// Judge records that an answer is right or wrong, or undoes that. The feedback needs its question, answer and verdict,
// and the filter is the one that the question was asked with. Judge returns it as it was stored.
// A wrong answer is not given to that question again, and each verdict moves the reliability of the sources that it cited.
func (b *Base) Judge(ctx context.Context, feedback intel.Feedback, filter Filter) (stored intel.Feedback, err error) {
	if err := checkMarking(feedback.TLP); err != nil {
		return stored, err
	}
	complete, err := askOf(ctx, b, filter, func(v *store.View, chosen store.Filter) (intel.Feedback, error) {
		return b.asker(v).Complete(ctx, feedback, chosen)
	})
	if err != nil {
		return stored, err
	}
	return change(ctx, b, func(tx *store.Tx) (intel.Feedback, error) { return tx.Judge(ctx, b.viewer, complete) })
}

// Feedback returns the log of all verdicts on answers, the oldest first.
func (b *Base) Feedback(ctx context.Context) ([]intel.Feedback, error) {
	return ask(ctx, b, func(v *store.View) ([]intel.Feedback, error) { return v.Feedback(ctx) })
}

// Grade records how reliable a publisher or site is, and returns how far it is now trusted. It need not have a report yet.
func (b *Base) Grade(ctx context.Context, grading intel.Grading) (intel.Reliability, error) {
	grading.Source, grading.Grade = trust.Name(grading.Source), intel.Grade(strings.ToUpper(string(grading.Grade)))
	if graph.Fold(grading.Source) == "" || grading.Grade.Meaning() == "" {
		return intel.Reliability{}, fmt.Errorf("a grading needs a publisher or site, and a grade from A to F, not %q and %q", grading.Source, grading.Grade)
	} else if err := checkMarking(grading.TLP); err != nil {
		return intel.Reliability{}, err
	}
	if usual, ok := b.catalog.PublisherNamed(grading.Source); ok && !strings.Contains(grading.Source, ".") {
		grading.Source = usual
	}
	var sources []intel.Reliability
	err := b.store.Write(ctx, func(tx *store.Tx) (err error) {
		if sources, err = trust.Sources(ctx, tx.View(b.viewer), grading); err == nil {
			grading, err = tx.Grade(ctx, b.viewer, grading)
		}
		return err
	})
	if err != nil {
		return intel.Reliability{}, err
	}
	source := sources[slices.IndexFunc(sources, func(r intel.Reliability) bool { return r.Source == grading.Source })]
	source.Grading = grading
	return source, nil
}

// Sources returns each publisher or site that has reports or a grade, those with the most reports first.
func (b *Base) Sources(ctx context.Context) ([]intel.Reliability, error) {
	return ask(ctx, b, func(v *store.View) ([]intel.Reliability, error) { return trust.Sources(ctx, v) })
}
