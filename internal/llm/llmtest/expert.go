package llmtest

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/llm/cves"
	"github.com/dossier-cti/dossier/internal/llm/ground"
	"github.com/dossier-cti/dossier/internal/llm/passages"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// A Name is an entity, as a model lists it.
type Name struct {
	Name, Kind string
	Aliases    []string
	English    string
}

// A Link is a relation between two names.
type Link struct{ Source, Type, Target string }

// Truth is what is so in one report or question.
type Truth struct {
	Names []Name
	Links []Link
	// Techniques holds the ids that the model chooses wherever they are offered.
	Techniques []string
	// Facts holds an English restatement for some words of a line.
	Facts map[string]string
	// Passages are copied where a chunk has them.
	Passages []string
	// Summary holds the sentences of an answer, each of which cites the first evidence.
	Summary   []string
	Operators []*vuln.Operator
}

// Expert returns a model that answers from a truth, and gets every control right.
func Expert(t Truth) Model { return Coached(t.answer) }

func (t Truth) answer(r Request) any {
	lines := r.Lines()
	switch r.Name() {
	case "software":
		return t.found("malware", "tool")
	case "attackers":
		return t.found("actor", "campaign")
	case "victims":
		return t.found("country", "sector", "organisation")
	case "relations":
		return object{"found": t.Links}
	case "condense":
		return object{"points": []string{lines[0].Text}}
	case "passages":
		return object{"passages": slices.DeleteFunc(slices.Clone(t.Passages), func(p string) bool { return !slices.ContainsFunc(lines, holds(p)) })}
	case "facts":
		return object{"steps": t.steps(lines)}
	case "compose":
		var sentences []object
		for _, text := range t.Summary {
			sentences = append(sentences, object{"text": text, "evidence": []int{1}})
		}
		return object{"sentences": sentences}
	case "operator":
		for _, o := range append(cves.Controls(), t.Operators...) {
			if holds(o.Description)(lines[0]) {
				return cves.AnswerOf(o)
			}
		}
	}
	answers := object{}
	for _, q := range r.Questions() {
		answers[q.Key] = q.Answer(t.choose(r.Name(), q)...)
	}
	return answers
}

func holds(words string) func(passages.Line) bool {
	words = ground.Fold(words)
	return func(line passages.Line) bool { return strings.Contains(ground.Fold(line.Text), words) }
}

func (t Truth) found(kinds ...string) object {
	return object{"found": slices.DeleteFunc(slices.Clone(t.Names), func(n Name) bool { return !slices.Contains(kinds, n.Kind) })}
}

func (t Truth) steps(lines []passages.Line) (steps []object) {
	for _, line := range lines {
		for words, fact := range t.Facts {
			if holds(words)(line) {
				steps = append(steps, object{"line": line.Number, "fact": fact})
			}
		}
	}
	return steps
}

func (t Truth) choose(kind string, q Question) []string {
	names := namePattern.FindAllStringSubmatch(q.Question, -1)
	switch kind {
	case "select":
		return slices.DeleteFunc(q.Options, func(id string) bool {
			return !slices.Contains(t.Techniques, id) && !slices.Contains(t.Techniques, catalog.ParentOf(id))
		})
	case "check-names":
		if n := t.named(names[0][1], names[0][2]); n == nil {
			return []string{"other"}
		} else if slices.Contains(q.Options, n.Kind) {
			return []string{n.Kind}
		}
		return []string{"victim"}
	case "check-relations":
		first, second := t.named(names[0][1]), t.named(names[1][1])
		for _, l := range t.Links {
			if first != nil && t.named(l.Source) == first && t.named(l.Target) == second {
				return []string{l.Type}
			}
		}
		if first != nil && first == second {
			return []string{"same-as"}
		}
		return nil
	}
	return []string{"supported"}
}

func (t Truth) named(spellings ...string) *Name {
	for i, n := range t.Names {
		for _, own := range append([]string{n.Name, n.English}, n.Aliases...) {
			if own != "" && slices.ContainsFunc(spellings, func(s string) bool { return ground.Fold(s) == ground.Fold(own) }) {
				return &t.Names[i]
			}
		}
	}
	return nil
}
