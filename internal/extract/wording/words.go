package wording

import (
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// Words is a run of words.
type Words []Word

// Around returns the words on each side of a span, the nearest first.
func (w Words) Around(span intel.Span) (before, after Words) {
	return w.Within(intel.Span{End: span.Start}).Reversed(), w[intel.Locate(w, span.End-1)+1:]
}

// Reversed returns a copy that starts with the last word.
func (w Words) Reversed() Words {
	reversed := slices.Clone(w)
	slices.Reverse(reversed)
	return reversed
}

// Within returns the words that start in a span.
func (w Words) Within(span intel.Span) Words {
	from := intel.Locate(w, span.Start-1) + 1
	return w[from:max(from, intel.Locate(w, span.End-1)+1)]
}

// First returns up to n words.
func (w Words) First(n int) Words { return w[:min(n, len(w))] }

// At returns a word by its index. Past the end it is empty.
func (w Words) At(i int) Word {
	if i < len(w) {
		return w[i]
	}
	return Word{}
}

// Has reports whether a word is of one of the classes.
func (w Words) Has(classes ...string) bool {
	return slices.ContainsFunc(w, func(word Word) bool { return slices.Contains(classes, word.Class) })
}

// PastList skips the rest of a list of names, so that its last entry sees the verb as its first does.
func (w Words) PastList() (rest Words, names int) {
	for i, word := range w {
		switch {
		case word.IsName():
			names++
		case word.Class != "and" && word.Stem != "the" && !strings.ContainsAny(word.Stem[:1], "0%()"):
			return w[i:], names
		}
	}
	return nil, names
}

// Path returns the first n classes, less repeats and conjunctions: the bones of a clause.
func (w Words) Path(n int) string {
	var path []string
	for _, word := range w {
		if len(path) < n && word.Class != "" && word.Class != "and" && (path == nil || path[len(path)-1] != word.Class) {
			path = append(path, word.Class)
		}
	}
	return strings.Join(path, " ")
}

// AddStems adds a feature for each different stem.
func (w Words) AddStems(f *maxent.Features, value float64, name string) {
	w.addEach(f, value, name, func(word Word) string { return word.Stem })
}

// AddClasses adds a feature for each different class.
func (w Words) AddClasses(f *maxent.Features, value float64, name string) {
	w.addEach(f, value, name, func(word Word) string { return word.Class })
}

func (w Words) addEach(f *maxent.Features, value float64, name string, part func(Word) string) {
	start := len(*f)
	for _, word := range w {
		if text := part(word); text != "" {
			if feature := (maxent.Feature{ID: maxent.Hash(name, text), Value: float32(value)}); !slices.Contains((*f)[start:], feature) {
				*f = append(*f, feature)
			}
		}
	}
}

// Scale names a count's order of size: 0, 1, 2-3, 4-7 and so on, up to 64 and more.
func Scale(n int) string { return strconv.Itoa(min(bits.Len(uint(max(n, 0))), 7)) }
