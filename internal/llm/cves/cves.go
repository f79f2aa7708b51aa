// Package cves has a language model write a CVE's operator from a few examples, after the CLLaMP paper (Oates et al.).
//
// The answer is held to Dossier's vocabulary and to the description, and may be repaired once. The model is first tested
// on descriptions with known operators, and then fills only the fields that it got right there and that Dossier is unsure of.
package cves

import (
	"context"
	"encoding/json"
	"slices"
	"strings"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/prompt"
	"github.com/dossier-cti/dossier/internal/llm/quiz"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// subject files the answers in the cache.
const subject = "cves"

// A Reviser is safe for concurrent use.
type Reviser struct {
	client   *client.Client
	standard []*vuln.Operator
	reviewed []example

	mu sync.Mutex
	// trusted is nil until the model has been tested.
	trusted map[vuln.Field]bool
}

// New returns a reviser. The reviewed operators that are most like a CVE join the built-in examples.
func New(c *client.Client, reviewed []*vuln.Operator) *Reviser {
	r := &Reviser{client: c, standard: builtIn("examples.jsonl")}
	for _, o := range reviewed {
		r.reviewed = append(r.reviewed, example{o, wordsOf(o.Description)})
	}
	return r
}

// Revise fills what is open in an operator, and records there what came of asking. It asks nothing if nothing is open.
func (r *Reviser) Revise(ctx context.Context, o *vuln.Operator) {
	open := slices.DeleteFunc(fields(), func(f vuln.Field) bool { return !isOpen(o, f) })
	// Most operators rightly have no setting, so that alone is not worth a request.
	if o.Description == "" || !slices.ContainsFunc(open, func(f vuln.Field) bool { return f != vuln.FieldSettings && f != vuln.FieldManipulates }) {
		return
	}
	// A vulnerability's record is published, and has no marking.
	o.LLM = r.client.Consult(subject, intel.TLPClear, func(s *client.Session) error {
		trusted, err := r.test(ctx, s.Public())
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(open, func(f vuln.Field) bool { return trusted[f] }) {
			s.Distrust()
			return nil
		}
		p, err := r.ask(ctx, s, o.Description, closest(r.reviewed, o.Description))
		if err != nil {
			return err
		}
		for _, f := range p.faults {
			s.SetAside(string(f.field), f.claim, f.reason)
		}
		for _, field := range open {
			// Half a list of products would clear hosts that the other half names.
			switch value := valueOf(&p.Operator, field); {
			case value == "" || value == valueOf(o, field) || p.faulty(field):
			case !trusted[field]:
				s.SetAside(string(field), value, quiz.FailedControls)
			case loses(o, p, field):
				s.SetAside(string(field), value, "it may leave out a part of what the description says")
			default:
				adopt(o, p, field)
			}
		}
		return nil
	})
}

// test returns the fields that the model gets right in every control, if those are most. Guessing gets one or two right.
func (r *Reviser) test(ctx context.Context, s *client.Session) (map[vuln.Field]bool, error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.trusted != nil {
		return r.trusted, nil
	}
	right := fields()
	for _, control := range Controls() {
		p, err := r.ask(ctx, s, control.Description, nil)
		if err != nil {
			return nil, err
		}
		right = slices.DeleteFunc(right, func(f vuln.Field) bool { return valueOf(&p.Operator, f) != valueOf(control, f) })
	}
	r.trusted = map[vuln.Field]bool{}
	for _, field := range right {
		r.trusted[field] = 2*len(right) > len(fields())
	}
	return r.trusted, nil
}

func (r *Reviser) ask(ctx context.Context, s *client.Session, description string, reviewed []*vuln.Operator) (*proposal, error) {
	room, answerRoom := s.Room()
	// A repair repeats the answer. A byte for each token left keeps most of the room for examples.
	room -= answerRoom
	description = strings.ToValidUTF8(description[:min(len(description), room)], "")
	question, instructions := client.User(prompt.Render("description", description)), prompt.Render("operator", nil)
	room -= client.Tokens(instructions + question.Content)
	var standard, own []client.Message
	for i, o := range slices.Concat(reviewed, r.standard) {
		data, _ := json.Marshal(AnswerOf(o)) // It holds only strings.
		turns := []client.Message{client.User(prompt.Render("description", o.Description)), client.Assistant(prompt.Inert(string(data)))}
		size := client.Tokens(turns[0].Content + turns[1].Content)
		switch {
		case size > room:
			continue
		case i < len(reviewed):
			own = append(turns, own...)
		default:
			standard = append(standard, turns...)
		}
		room -= size
	}
	// What every request shares comes first, so that a server can reuse its work on it.
	messages := slices.Concat(standard, own, []client.Message{question})
	messages[0].Content = instructions + "\n\n" + messages[0].Content
	answer, err := client.Ask(ctx, s, client.Question[Answer]{
		Name: "operator", Messages: messages, Schema: shape(),
		Faults: func(a Answer) []string { return validate(description, a).complaints() },
	})
	return validate(description, answer), err
}
