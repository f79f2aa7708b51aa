package techniques

import (
	"context"

	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/ground"
	"github.com/dossier-cti/dossier/internal/llm/passages"
	"github.com/dossier-cti/dossier/internal/llm/schema"
)

// A wording is one way to put a line of the narrative.
type wording struct {
	line int
	text string
}

const longestWording = 200

// retrieve fills in the candidates of each line.
func (r reading) retrieve(ctx context.Context) error {
	var wordings []wording
	for _, chunk := range passages.Chunks(r.session, r.Narrative.Numbered()) {
		copied, err := r.copyPassages(ctx, chunk)
		if err != nil {
			return err
		}
		restated, err := r.restateFacts(ctx, chunk)
		if err != nil {
			return err
		}
		wordings = append(append(wordings, copied...), restated...)
	}
	if r.Sentences {
		for _, lead := range r.Survey.Leads {
			// Only its best places are worth as much as the lead.
			for _, place := range lead.Places[:min(len(lead.Places), linesEach)] {
				if line, ok := r.Narrative.LineAt(place); ok {
					r.suggest(line, lead.ID, lead.Confidence)
				}
			}
		}
	}
	for i, chances := range r.Survey.Suggest(textsOf(wordings)) {
		for id, chance := range chances {
			r.suggest(wordings[i].line, id, chance)
		}
	}
	if r.Index == nil {
		return nil
	}
	return r.retrieveByEmbeddings(ctx, wordings)
}

func textsOf(wordings []wording) []string {
	texts := make([]string, len(wordings))
	for i, w := range wordings {
		texts[i] = w.text
	}
	return texts
}

func (r reading) suggest(line int, id string, chance float64) {
	if r.candidates[line] == nil {
		r.candidates[line] = map[string]float64{}
	}
	r.candidates[line][id] = max(r.candidates[line][id], chance)
}

// quota returns how many wordings to ask of a chunk.
func (r reading) quota(chunk passages.Chunk) int {
	const tokensEach, most = 60, 40
	_, room := r.session.Room()
	return min(room/tokensEach, len(chunk), most)
}

// copyPassages is the paper's first strategy.
func (r reading) copyPassages(ctx context.Context, chunk passages.Chunk) (wordings []wording, _ error) {
	if !r.Passages {
		return nil, nil
	}
	most := r.quota(chunk)
	answer, err := client.Ask(ctx, r.session, client.Question[struct{ Passages []string }]{
		Name: "passages", Messages: chunk.Ask("passages", most),
		Schema: schema.Object(schema.With("passages", schema.List(most, schema.Text(longestWording)))),
	})
	for _, quote := range answer.Passages[:min(len(answer.Passages), most)] {
		if place, ok := r.Narrative.Quotation(quote); ok {
			line, _ := r.Narrative.LineAt(place)
			place.End = min(place.End, r.Narrative.Lines[line].End)
			wordings = append(wordings, wording{line, r.Narrative.Doc.Slice(place)})
		} else {
			r.session.SetAside("quotation", quote, ground.NoQuote)
		}
	}
	return wordings, err
}

// restateFacts is the paper's second strategy, which also translates. A fact only retrieves: it is never evidence.
func (r reading) restateFacts(ctx context.Context, chunk passages.Chunk) (wordings []wording, _ error) {
	if !r.Facts {
		return nil, nil
	}
	type step struct {
		Line int
		Fact string
	}
	most := r.quota(chunk)
	answer, err := client.Ask(ctx, r.session, client.Question[struct{ Steps []step }]{
		Name: "facts", Messages: chunk.Ask("facts", most),
		Schema: schema.Object(schema.With("steps", schema.List(most, schema.Object(schema.With("line", schema.Number), schema.With("fact", schema.Text(longestWording)))))),
	})
	for _, s := range answer.Steps[:min(len(answer.Steps), most)] {
		if s.Line >= chunk[0].Number && s.Line <= chunk[len(chunk)-1].Number && s.Fact != "" {
			wordings = append(wordings, wording{s.Line - 1, s.Fact[:min(len(s.Fact), 2*longestWording)]})
		} else {
			r.session.SetAside("fact", s.Fact, "it cites no line of the text")
		}
	}
	return wordings, err
}
