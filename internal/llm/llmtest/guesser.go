package llmtest

import (
	"hash/crc32"
	"math/rand/v2"
	"slices"
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/internal/llm/passages"
)

// Guesser returns a model whose nonsense is plausible: it keeps to each schema, chooses at random
// among what is allowed, quotes the text truly, and offers the text's own capitalised words as names.
func Guesser(seed uint64) Model {
	return func(r Request) any {
		g := guesser{rand.New(rand.NewPCG(seed, uint64(crc32.ChecksumIEEE([]byte(r.Text()))))), r.Lines()}
		shape := r.ResponseFormat.Schema.Schema
		answers := object{}
		for _, q := range r.Questions() {
			g.lines = []passages.Line{{Text: q.Passage}}
			answers[q.Key] = g.value(q.Key, shape.Properties[q.Key])
		}
		if len(answers) > 0 {
			return answers
		}
		return g.value("", shape)
	}
}

type guesser struct {
	*rand.Rand
	lines []passages.Line
}

func (g guesser) value(key string, s Shape) any {
	line := g.lines[g.IntN(len(g.lines))]
	switch {
	case s.Enum != nil:
		return s.Enum[g.IntN(len(s.Enum))]
	case s.Type == "object":
		o := object{}
		for _, name := range s.Required {
			o[name] = g.value(name, s.Properties[name])
		}
		return o
	case s.Type == "array":
		// Short lists are the likelier, as with a real model.
		list := make([]any, min(g.IntN(s.MaxItems+1), g.IntN(s.MaxItems)+1))
		for i := range list {
			list[i] = g.value(key, *s.Items)
		}
		return list
	case s.Type == "boolean":
		return g.IntN(2) == 0
	case s.Type == "integer":
		return line.Number
	case slices.Contains([]string{"quote", "passages", "fact", "points", "text"}, key):
		return line.Text
	case slices.Contains([]string{"exactly", "from", "through", "before"}, key):
		if g.IntN(4) > 0 {
			return ""
		}
		return g.word(line.Text, unicode.IsDigit)
	}
	return g.word(line.Text, unicode.IsUpper)
}

// word returns one that starts with a kind of character, or any if there is none.
func (g guesser) word(text string, starts func(rune) bool) string {
	words := strings.Fields(text)
	if fitting := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return !starts([]rune(w)[0]) }); len(fitting) > 0 {
		words = fitting
	}
	return strings.Trim(words[g.IntN(len(words))], ".,;:()")
}
