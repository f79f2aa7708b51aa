// Package quiz puts closed questions to a model, and tells whether its answers deserve belief.
//
// That a name or quotation is in the text proves little: a model that guesses can copy too. So each request hides control
// questions with known answers among the real ones, has some of which Dossier's own models are sure, and may offer decoys.
package quiz

import (
	"cmp"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"slices"

	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/prompt"
	"github.com/dossier-cti/dossier/internal/llm/schema"
)

// A Kind is a sort of question. It names its prompt and its file of controls.
type Kind struct {
	Name string
	// Options are the answers to the items that have none of their own.
	Options []string
	// Quoted is how many answers an item may have, each with a quotation. If it is 0, an item has one bare answer.
	Quoted int
	// Slips is how many of the controls may be wrong. Guessing must pass less than once in a hundred times.
	Slips int
	// Odds, if set, is how many times likelier a reader than a guesser must be to answer the real questions as the model did.
	Odds float64
}

// An Item is one question on one passage.
type Item struct {
	Passage, Question string
	Options           []string
	// Expected holds the answers that Dossier is sure of, or that the model itself gave before. A control without any has no answer.
	Expected []string
	// Decoy, if set, is an option that has nothing to do with the passage.
	Decoy string
}

// A Pick is one answer.
type Pick struct{ Answer, Quote string }

// UnmarshalJSON takes a bare answer too.
func (p *Pick) UnmarshalJSON(data []byte) error {
	if json.Unmarshal(data, &p.Answer) == nil {
		return nil
	}
	return json.Unmarshal(data, (*struct{ Answer, Quote string })(p))
}

// Picks are the answers to one item.
type Picks []Pick

// UnmarshalJSON takes one answer for a list of it.
func (p *Picks) UnmarshalJSON(data []byte) error {
	if data[0] == '[' || data[0] == 'n' {
		return json.Unmarshal(data, (*[]Pick)(p))
	}
	*p = make(Picks, 1)
	return json.Unmarshal(data, &(*p)[0])
}

// A Reply is what the model said to one item.
type Reply struct {
	Picks Picks
	// Doubt is why the reply is not believed, or empty.
	Doubt string
}

// Is reports whether the reply has one of some answers.
func (r Reply) Is(answers ...string) bool {
	return slices.ContainsFunc(r.Picks, func(p Pick) bool { return slices.Contains(answers, p.Answer) })
}

//go:embed controls/*.json
var controlFiles embed.FS

// Controls returns the control questions of the kind with a name.
func Controls(kind string) (items []Item) {
	data, _ := controlFiles.ReadFile("controls/" + kind + ".json")
	if err := json.Unmarshal(data, &items); err != nil {
		panic(err) // The tests read each.
	}
	return items
}

// Put returns a reply for each item.
func (k Kind) Put(ctx context.Context, s *client.Session, items []Item) ([]Reply, error) {
	var replies []Reply
	controls := Controls(k.Name)
	for rest := items; len(rest) > 0; {
		n := k.fitting(s, controls, rest)
		some, err := k.putBatch(ctx, s, controls, rest[:n])
		// A wordy model needs more room for each answer than most.
		for errors.Is(err, client.ErrCutOff) && n > 1 {
			n /= 2
			some, err = k.putBatch(ctx, s, controls, rest[:n])
		}
		if err != nil {
			return nil, err
		}
		replies, rest = append(replies, some...), rest[n:]
	}
	doubt := k.doubtOf(items, replies)
	for i := range replies {
		if replies[i].Doubt = cmp.Or(replies[i].Doubt, doubt); replies[i].Doubt != "" {
			s.Distrust()
		}
	}
	return replies, nil
}

// fitting returns how many of the items fit in one request beside the controls, and at least one.
func (k Kind) fitting(s *client.Session, controls, items []Item) int {
	const most, framing, bareAnswer, quotedAnswer = 30, 15, 10, 45
	room, answerRoom := s.Room()
	room -= client.Tokens(prompt.Render("system", nil) + prompt.Render(k.Name, nil))
	for i, item := range slices.Concat(controls, items[:min(len(items), most)]) {
		room -= client.Tokens(item.Passage+item.Question) + framing
		if answerRoom -= bareAnswer; k.Quoted > 0 {
			answerRoom -= quotedAnswer
		}
		if room < 0 || answerRoom < 0 {
			return max(i-len(controls), 1)
		}
	}
	return min(len(items), most)
}

func (k Kind) putBatch(ctx context.Context, s *client.Session, controls, items []Item) ([]Reply, error) {
	type keyed struct {
		Key string
		Item
	}
	all := slices.Concat(items, controls)
	// The order follows from the text, so that a repeated run finds its answers in the cache.
	places := rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(items[0].Passage))), 0)).Perm(len(all))
	shown, fields := make([]keyed, len(all)), make([]schema.Field, len(all))
	for i, place := range places {
		shown[place] = keyed{fmt.Sprint("q", place+1), all[i]}
		fields[place] = schema.With(shown[place].Key, k.shape(all[i]))
	}
	answers, err := client.Ask(ctx, s, client.Question[map[string]Picks]{
		Name: k.Name, Schema: schema.Object(fields...), Divisible: len(items) > 1,
		Messages: []client.Message{client.User(prompt.Render(k.Name, nil) + "\n\n" + prompt.Render("questions", shown))},
	})
	replies, slips := make([]Reply, len(all)), 0
	for i, place := range places {
		picks := answers[shown[place].Key]
		replies[i].Picks = picks[:min(len(picks), max(k.Quoted, 1))]
		if i >= len(items) && !isRight(picks, all[i].Expected) {
			slips++
		}
	}
	for i := range replies {
		if slips > k.Slips {
			replies[i].Doubt = FailedControls
		}
	}
	return replies[:len(items)], err
}

func (k Kind) shape(item Item) schema.Schema {
	answer := schema.OneOf(slices.Concat(k.Options, item.Options)...)
	if k.Quoted == 0 {
		return answer
	}
	const longestQuote = 120
	return schema.List(k.Quoted, schema.Object(schema.With("answer", answer), schema.With("quote", schema.Text(longestQuote))))
}
