// Package entities finds threats, victims and their relations with a language model, after the aCTIon paper (Siracusano et al.).
//
// The report is condensed until it fits the model's context, and each type is asked for with its definition. Each answer
// is then looked for in the original text, and put to the model again, as a closed question on the passages where it stands.
package entities

import (
	"cmp"
	"context"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/passages"
	"github.com/dossier-cti/dossier/internal/llm/quiz"
)

// Stages says which parts run.
type Stages struct{ Condense, Relations, Check bool }

// Input is one report, with its offline analysis.
type Input struct {
	entity.Input
	Narrative *passages.Narrative
	Report    *intel.Report
	Catalog   *catalog.Catalog
	Stages
}

// A Result holds the findings that the model added or changed.
type Result struct {
	Entities  []entity.Found
	Relations []intel.Relation
}

const (
	// confidence is that of a finding which rests on the model alone. It is not calibrated.
	confidence = 0.6
	// Below doubtful, the model may set an offline finding aside. From sure, the finding tests the model.
	doubtful, sure = 0.7, 0.9
	mostTests      = 4
	// odds is how much likelier than luck the model's answers must be. One wrong name costs more than a missing one.
	odds = 20
	// mostItems bounds each list of answers, and each check.
	mostItems = 30

	reasonDenied      = "the language model did not find it in its passages"
	reasonUnconfirmed = "the model did not confirm it from its passages"
)

// A member is an entity of the offline analysis, or one that the model named.
type member struct {
	entity.Found
	// named says that the model listed it, and changed that the result needs it.
	named, changed bool
}

// A reading is the work on one report.
type reading struct {
	Input
	session *client.Session
	members []*member
	// aliases holds the other names that the model gave, as relations to be checked.
	aliases   []link
	relations []intel.Relation
	// doubt is why the model was not believed in an earlier check, which holds for the next.
	doubt string
}

// Read returns what the model found.
func Read(ctx context.Context, s *client.Session, in Input) (Result, error) {
	r := &reading{Input: in, session: s}
	for _, e := range in.Report.Entities {
		m := &member{Found: entity.Found{Entity: e}}
		for _, evidence := range e.Evidence {
			m.Mentions = append(m.Mentions, evidence.Match)
		}
		r.members = append(r.members, m)
	}
	names, links, err := r.ask(ctx)
	if err != nil {
		return Result{}, err
	}
	for _, n := range names {
		r.place(n)
	}
	if err := r.checkNames(ctx); err != nil {
		return Result{}, err
	}
	if err := r.checkLinks(ctx, links); err != nil {
		return Result{}, err
	}
	result := Result{Relations: r.relations}
	for _, m := range r.members {
		if m.changed {
			result.Entities = append(result.Entities, m.Found)
		}
	}
	return result, nil
}

// A question is an item, with what follows from its reply.
type question struct {
	quiz.Item
	// right is the reply that the model is taken to give if the check is switched off.
	right quiz.Picks
	// settle is nil for a question that only tests the model.
	settle func(quiz.Reply)
}

// check puts questions to the model, unless they would only test it, or none would.
func (r *reading) check(ctx context.Context, kind quiz.Kind, questions, tests []question) error {
	if len(questions) == 0 || len(tests) == 0 && !slices.ContainsFunc(questions, func(q question) bool { return q.Expected != nil }) {
		return nil
	}
	questions = slices.Concat(questions[:min(len(questions), 2*mostItems)], tests[:min(len(tests), mostTests)])
	items, replies := make([]quiz.Item, len(questions)), make([]quiz.Reply, len(questions))
	for i, q := range questions {
		items[i], replies[i] = q.Item, quiz.Reply{Picks: q.right, Doubt: r.doubt}
	}
	if r.Check && r.doubt == "" {
		var err error
		if replies, err = kind.Put(ctx, r.session, items); err != nil {
			return err
		}
	}
	for i, q := range questions {
		if r.doubt = cmp.Or(r.doubt, replies[i].Doubt); q.settle != nil {
			q.settle(replies[i])
		}
	}
	return nil
}
