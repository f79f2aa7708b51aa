// Package compose has a language model write a short answer from the evidence that a question retrieved.
// A sentence stays only if it cites evidence, keeps to that evidence's words, and passes a second reading.
package compose

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/words"
	"github.com/dossier-cti/dossier/internal/llm/cache"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/ground"
	"github.com/dossier-cti/dossier/internal/llm/passages"
	"github.com/dossier-cti/dossier/internal/llm/prompt"
	"github.com/dossier-cti/dossier/internal/llm/quiz"
	"github.com/dossier-cti/dossier/internal/llm/schema"
	"github.com/dossier-cti/dossier/internal/prose"
)

const mostSentences, mostCited, longestSentence = 3, 3, 250

// lead opens the question on a sentence.
const lead = "Statement: "

// Evidence returns the citations that a summary may choose from: the best of each answer, and then the next best.
func Evidence(reply intel.Reply) (evidence []intel.Citation) {
	const mostEach = 3
	for rank := range mostEach {
		for _, a := range reply.Answers {
			if rank >= len(a.Evidence) {
				continue
			}
			c := a.Evidence[rank]
			if !passages.Instructs(c.Quote) && !slices.ContainsFunc(evidence, func(other intel.Citation) bool { return other.Quote == c.Quote }) {
				evidence = append(evidence, c)
			}
		}
	}
	return evidence
}

// Summarise gives a reply its summary. Evidence whose marking the endpoint may not be sent is left out, and the reply's note says so.
func Summarise(ctx context.Context, c *client.Client, reply *intel.Reply, evidence []intel.Citation) {
	if len(evidence) == 0 {
		return
	}
	const most = 10
	forbidden := func(e intel.Citation) bool { return c.Permit(e.TLP) != nil }
	permitted := slices.DeleteFunc(slices.Clone(evidence), forbidden)
	evidence = evidence[:min(len(evidence), most)]
	if withheld := len(evidence) - len(slices.DeleteFunc(slices.Clone(evidence), forbidden)); len(permitted) > 0 && withheld > 0 {
		note := fmt.Sprintf("The summary leaves out %d of %d passages: %v.", withheld, len(evidence), c.Permit(strictest(evidence)))
		// Later passages take their places.
		reply.Note, evidence = strings.TrimSpace(reply.Note+" "+note), permitted[:min(len(permitted), most)]
	}
	reply.LLM = c.Consult(cache.Replies, strictest(evidence), func(s *client.Session) (err error) {
		reply.Summary, err = write(ctx, s, reply.Question, evidence)
		return err
	})
}

func strictest(evidence []intel.Citation) (marking intel.TLP) {
	for _, c := range evidence {
		marking = marking.Stricter(cmp.Or(c.TLP, intel.TLPAmber))
	}
	return marking
}

func write(ctx context.Context, s *client.Session, question string, evidence []intel.Citation) ([]intel.Statement, error) {
	type sentence struct {
		Text     string
		Evidence []int
	}
	lines := make([]passages.Line, len(evidence))
	for i, c := range evidence {
		lines[i] = passages.Line{Number: i + 1, Text: c.Quote}
	}
	lines = passages.Chunks(s, lines)[0]
	answer, err := client.Ask(ctx, s, client.Question[struct{ Sentences []sentence }]{
		Name: "compose", Messages: []client.Message{client.User(prompt.Render("compose", map[string]any{"Lines": lines, "Question": question, "Most": mostSentences}))},
		Schema: schema.Object(schema.With("sentences", schema.List(mostSentences, schema.Object(
			schema.With("text", schema.Text(longestSentence)), schema.With("evidence", schema.List(mostCited, schema.Number)),
		)))),
	})
	if err != nil {
		return nil, err
	}
	var statements []intel.Statement
	var items []quiz.Item
	for _, written := range answer.Sentences[:min(len(answer.Sentences), mostSentences)] {
		statement, passage := intel.Statement{Text: strings.Join(strings.Fields(written.Text), " ")}, ""
		for _, line := range lines {
			if slices.Contains(written.Evidence, line.Number) {
				statement.Evidence, passage = append(statement.Evidence, evidence[line.Number-1]), passage+line.Text+" "
			}
		}
		if reason := objection(statement.Text, passage, question); reason != "" {
			s.SetAside("sentence", statement.Text, reason)
		} else if !slices.ContainsFunc(statements, func(other intel.Statement) bool { return other.Text == statement.Text }) {
			statements, items = append(statements, statement), append(items, quiz.Item{Passage: passage, Question: lead + statement.Text})
		}
	}
	return confirm(ctx, s, statements, items)
}

// confirm returns the statements that a second reading supports. One that only repeats its evidence needs none.
func confirm(ctx context.Context, s *client.Session, statements []intel.Statement, items []quiz.Item) (kept []intel.Statement, _ error) {
	repeats := func(item quiz.Item) bool { return ground.Fold(item.Question) == ground.Fold(lead+item.Passage) }
	replies, err := quiz.Kind{Name: "check-statements", Options: []string{"supported", "contradicted", "unsaid"}}.Put(ctx, s, slices.DeleteFunc(slices.Clone(items), repeats))
	if err != nil {
		return nil, err
	}
	for i, statement := range statements {
		if !repeats(items[i]) {
			reply := replies[0]
			if replies = replies[1:]; reply.Doubt != "" || !reply.Is("supported") {
				s.SetAside("sentence", statement.Text, cmp.Or(reply.Doubt, "the model did not confirm it from the evidence that it cites"))
				continue
			}
		}
		kept = append(kept, statement)
	}
	return kept, nil
}

// objection returns the reason why a sentence strays from the passage that it cites, or "". Each name, number and address
// must be the passage's, or the question's where the passage says "the group". Of the other words, a third may be its own.
func objection(sentence, passage, question string) string {
	const shortestTelling = 4
	const openers prose.Cues = "a|an|the|it|its|they|their|this|these|that|there|in|on|at|by|for|since|after|before|both|yes|no|according"
	switch {
	case passage == "":
		return "it cites no evidence"
	case len(sentence) > 4*longestSentence:
		return "it is too long"
	}
	splitter, cited, asked := words.Splitter{}, map[string]bool{}, map[string]bool{}
	for _, w := range splitter.Split(passage) {
		cited[w.Stem] = true
	}
	for _, w := range splitter.Split(question) {
		asked[w.Stem] = true
	}
	borrowed, own := 0, 0
	for i, w := range splitter.Split(sentence) {
		text := sentence[w.Start:w.End]
		switch {
		case w.Stem == "":
		case cited[w.Stem]:
			borrowed++
		case asked[w.Stem]:
		case w.Value != nil || strings.ContainsFunc(text, unicode.IsDigit) || strings.ContainsFunc(text, unicode.IsUpper) && (i > 0 || !prose.NewPhrase(text).Is(openers)):
			return "it has a name or number that its evidence lacks"
		case len(text) >= shortestTelling:
			own++
		}
	}
	if borrowed <= 2*own {
		return "too few of its words are in its evidence"
	}
	return ""
}
