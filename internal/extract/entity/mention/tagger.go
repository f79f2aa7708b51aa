package mention

import (
	"iter"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/crf"
)

// Runs yields the stretches of tokens that could hold a name. The tagger reads no others, which is most of its speed.
func (t *Text) Runs() iter.Seq[Range] {
	const longest = 10
	return func(yield func(Range) bool) {
		for i := 0; i < len(t.Tokens); i++ {
			if !t.opens(i) {
				continue
			}
			run := Range{i, i + 1}
			for run.Len() < longest && t.joined(run.End) && (t.opens(run.End) || t.continues(run.End)) {
				run.End++
			}
			if i = run.End - 1; !yield(run) {
				return
			}
		}
	}
}

// opens reports whether a name could start at a token.
func (t *Text) opens(i int) bool {
	const longestWord, longestHex = 28, 7
	token, s := t.Tokens[i], t.SentenceOf(i)
	w := token.Word
	switch {
	case token.listing != 0:
		return true
	case token.inValue || s.Block == intel.Code || w.Class == Number || w.Class == Function || len(w.Text) > longestWord:
		return false
	case !w.Ordinary:
		return (token.capital || len(w.Text) > 2) && (len(w.Text) <= longestHex || strings.Trim(w.Text, "0123456789abcdefx") != "")
	case token.capital && i == s.First:
		return w.proper > 0 || w.beforeMalware || w.beforeActor || t.joined(i+1) && t.Tokens[i+1].capital
	}
	return token.capital
}

// continues reports whether a token that starts no name could be a later part of one.
func (t *Text) continues(i int) bool {
	w := t.Tokens[i].Word
	return !t.Tokens[i].inValue && (w.Class == Number && len(w.Text) <= 5 || t.Gap(i) == "_" || t.Gap(i) == "-" && len(w.Text) == 1 ||
		(w.Text == "of" || w.Text == "de" || w.Text == "the" && t.Tokens[i-1].Word.Text == "of") && t.joined(i+1) &&
			(t.Tokens[i+1].capital || t.Tokens[i+1].Word.Text == "the"))
}

// tags is what the tagger made of a text.
type tags struct {
	// chances has an entry for each token that may well be in a name.
	chances map[int]Chances
	names   []Range
}

// tag marks the names on the best path, and also those that only fall short of it: the report's other mentions may bear them out.
func (t *Text) tag(tagger *crf.Model) tags {
	const faint, plausible = 0.01, 0.12
	found := tags{chances: map[int]Chances{}}
	for run := range t.Runs() {
		path, marginals := tagger.Decode(t.RunFeatures(run))
		for i, labels := range marginals {
			var chances Chances
			var begins, inside float64
			for label, p := range labels {
				k := kindOf(label)
				if chances[k] += float32(p); k != None && label == k.Begin() {
					begins += p
				} else if k != None {
					inside += p
				}
			}
			if begins+inside > faint {
				found.chances[run.First+i] = chances
			}
			if path[i] == Outside && begins+inside < plausible {
				continue
			}
			goesOn := inside > begins
			if path[i] != Outside {
				goesOn = path[i] == kindOf(path[i]).Inside()
			}
			if n := len(found.names); goesOn && i > 0 && n > 0 && found.names[n-1].End == run.First+i {
				found.names[n-1].End++
			} else {
				found.names = append(found.names, Range{run.First + i, run.First + i + 1})
			}
		}
	}
	return found
}
