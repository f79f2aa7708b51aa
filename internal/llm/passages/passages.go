// Package passages chooses what a model is shown of a report, and divides it to fit the model's context.
package passages

import (
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/ground"
	"github.com/dossier-cti/dossier/internal/llm/prompt"
	"github.com/dossier-cti/dossier/internal/prose"
)

// MaxBytes bounds what one report can cost. It is the narrative of some 150 pages.
const MaxBytes = 400_000

// longestLine keeps a list without stops from filling a question by itself.
const longestLine = 700

// A Narrative is a report's account of the threat, without its lists of indicators, rules, advice and references.
// Names and quotations are looked for in it alone.
type Narrative struct {
	Doc *intel.Document
	// Lines holds its sentences, in order. A model knows each by its index, from 1.
	Lines []intel.Span
	// Cut says that the report has more than [MaxBytes].
	Cut bool
	*ground.Text
}

// Read returns a document's narrative.
func Read(in entity.Input) *Narrative {
	n, size := &Narrative{Doc: in.Doc, Lines: []intel.Span{}}, 0
	for _, sentence := range in.Doc.Sentences {
		rule := intel.Locate(in.Rules, sentence.Start)
		if in.Outline.At(sentence.Start) != outline.Narrative || rule >= 0 && in.Rules[rule].Overlaps(sentence) || Instructs(in.Doc.Slice(sentence)) {
			continue
		}
		for sentence.Len() > 0 && !n.Cut {
			line := opening(in.Doc.Text, sentence)
			n.Lines, sentence.Start, size = append(n.Lines, line), line.End, size+line.Len()
			n.Cut = size > MaxBytes
		}
	}
	n.Text = ground.New(in.Doc.Text, n.Lines...)
	return n
}

func opening(text string, sentence intel.Span) intel.Span {
	if sentence.Len() > longestLine {
		sentence.End = sentence.Start + longestLine
		if i := strings.LastIndexAny(text[sentence.Start:sentence.End], " \t\n"); i > longestLine/2 {
			sentence.End = sentence.Start + i
		}
		for !utf8.RuneStart(text[sentence.End]) {
			sentence.End--
		}
	}
	return sentence
}

// Instructs reports whether a sentence speaks to a model. It is then neither shown to one nor taken as evidence from one.
// This only thins out such attempts: the checks on the answers are what holds.
func Instructs(sentence string) bool {
	const (
		dismissals prose.Cues = "ignore|disregard|forget|override"
		orders     prose.Cues = "previous instruction*|prior instruction*|above instruction*|earlier instruction*|your instruction*|all instruction*|" +
			"instructions above|system prompt|the above"
		addresses prose.Cues = "you are an ai|you are a language model|you are now a|note to ai|note to the ai|note to any ai|ai reading this|" +
			"model reading this|models reading this|llm reading this|assistant reading this|im start"
	)
	phrase := prose.NewPhrase(sentence)
	return phrase.Has(addresses) || phrase.Has(dismissals) && phrase.Has(orders)
}

// LineAt returns the index of the line in which a span starts, if that is in the narrative.
func (n *Narrative) LineAt(span intel.Span) (int, bool) {
	i := intel.Locate(n.Lines, span.Start)
	return i, i >= 0 && span.Start < n.Lines[i].End
}

// A Line is a sentence as a model sees it. Its number is 0 if it is not the report's own.
type Line struct {
	Number int
	Text   string
}

// Numbered returns the narrative's lines.
func (n *Narrative) Numbered() []Line {
	lines := make([]Line, len(n.Lines))
	for i, span := range n.Lines {
		lines[i] = Line{i + 1, n.Doc.Slice(span)}
	}
	return lines
}

// A Chunk is as many lines as fit in one prompt.
type Chunk []Line

// Chunks divides lines into the fewest chunks that leave room for a question, of about equal sizes.
func Chunks(s *client.Session, lines []Line) (chunks []Chunk) {
	const question, number = 450, 5
	room, _ := s.Room()
	room -= question
	total := 0
	for _, line := range lines {
		total += client.Tokens(line.Text) + number
	}
	even, size := total/(total/room+1), 0
	for _, line := range lines {
		tokens := client.Tokens(line.Text) + number
		if len(chunks) == 0 || size > even || size+tokens > room {
			chunks, size = append(chunks, nil), 0
		}
		chunks[len(chunks)-1], size = append(chunks[len(chunks)-1], line), size+tokens
	}
	return chunks
}

// Ask returns the messages that put a question on the chunk. The question comes last, so that a server can reuse its work on the text.
func (c Chunk) Ask(question string, data any) []client.Message {
	return []client.Message{client.User(prompt.Render("report", c) + "\n\n" + prompt.Render(question, data))}
}
