package llmtest

import (
	"regexp"
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/internal/llm/passages"
	"github.com/dossier-cti/dossier/internal/llm/quiz"
)

var (
	linePattern     = regexp.MustCompile(`(?m)^(?:\[(\d+)\] )?(.+)$`)
	dataPattern     = regexp.MustCompile(`(?s)<(?:report|evidence|description)>(.*?)</`)
	questionPattern = regexp.MustCompile(`(?m)^(q\d+): <passage>(.*)</passage>\n(.*)$`)
	namePattern     = regexp.MustCompile(`"([^"]*)"(?: \((.*)\))?`)
)

// Lines returns the lines of the report, evidence or description that the request is about.
func (r Request) Lines() (lines []passages.Line) {
	for _, m := range slices.Backward(r.Messages) {
		if data := dataPattern.FindStringSubmatch(m.Content); data != nil {
			for _, line := range linePattern.FindAllStringSubmatch(data[1], -1) {
				number, _ := strconv.Atoi(line[1])
				lines = append(lines, passages.Line{Number: number, Text: line[2]})
			}
			break
		}
	}
	return lines
}

// A Question is one of a quiz.
type Question struct {
	quiz.Item
	Key string
	// Control says that its Expected answers are known.
	Control bool
	// Quoted says that each answer needs a quotation.
	Quoted bool
}

// Questions returns those of a quiz, and none for another request.
func (r Request) Questions() (questions []Question) {
	for _, match := range questionPattern.FindAllStringSubmatch(r.Text(), -1) {
		shape := r.ResponseFormat.Schema.Schema.Properties[match[1]]
		q := Question{Key: match[1], Item: quiz.Item{Passage: match[2], Question: match[3], Options: shape.Enum}, Quoted: shape.Items != nil}
		if q.Quoted {
			q.Options = shape.Items.Properties["answer"].Enum
		}
		for _, control := range quiz.Controls(r.Name()) {
			if control.Passage == q.Passage {
				q.Control, q.Expected = true, control.Expected
			}
		}
		questions = append(questions, q)
	}
	return questions
}

// Answer returns some answers to the question as JSON takes them. Each quotes the whole passage.
func (q Question) Answer(answers ...string) any {
	if !q.Quoted {
		return answers[0]
	}
	picks := []object{}
	for _, answer := range answers {
		picks = append(picks, object{"answer": answer, "quote": q.Passage})
	}
	return picks
}

// Coached returns a model that gets every control question right, and is otherwise another.
func Coached(other Model) Model {
	return func(r Request) any {
		answer := other(r)
		for _, q := range r.Questions() {
			if q.Control {
				answer.(object)[q.Key] = q.Answer(q.Expected...)
			}
		}
		return answer
	}
}
