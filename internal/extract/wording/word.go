package wording

import (
	_ "embed"
	"slices"
	"strings"
	"sync"

	"github.com/dossier-cti/dossier/intel"
)

// A Word is a word, a punctuation mark, or a whole name.
type Word struct {
	intel.Span
	// Stem is in lower case with no ending. For a name it is the kind, as in "<malware>".
	Stem string
	// Class names the words that do the same work, or is empty. A name's class is its Stem.
	Class string
	// Past says that it ends in "ed", as a passive verb does.
	Past bool

	// lower is the whole word in lower case, or empty for names and punctuation.
	lower string
}

// IsName reports whether the word stands for a [Mark].
func (w Word) IsName() bool { return len(w.Stem) > 1 && w.Stem[0] == '<' }

// IsVerb reports whether the word is of a class that joins two names.
func (w Word) IsVerb() bool {
	return slices.Contains([]string{"drop", "fetch", "deliver", "use", "variant", "ancestor", "like", "tie", "exploit", "aim", "strike", "talk"}, w.Class)
}

// IsAuxiliary reports whether the word is a form of "be".
func (w Word) IsAuxiliary() bool {
	return slices.Contains([]string{"is", "are", "was", "wer", "be", "been", "being"}, w.Stem)
}

//go:embed classes.txt
var classesLexicon string

var classes = sync.OnceValue(func() map[string]string {
	byStem := map[string]string{}
	for line := range strings.Lines(classesLexicon) {
		if fields := strings.Fields(line); fields[0] != "#" {
			for _, word := range fields[1:] {
				byStem[stem(word)] = fields[0]
			}
		}
	}
	return byStem
})

// stem makes "drops", "dropped" and "dropping" one. It is cruder than a linguist's, as it need only be consistent.
func stem(word string) string {
	const shortest, longest = 3, 9
	if word[0] >= '0' && word[0] <= '9' {
		return "0"
	}
	word = strings.ToLower(word)
	for _, ending := range [...]string{"s", "ing", "ed", "e"} {
		if len(word)-len(ending) >= shortest {
			word = strings.TrimSuffix(word, ending)
		}
	}
	if n := len(word); n > shortest && word[n-1] == word[n-2] {
		word = word[:n-1]
	}
	return word[:min(len(word), longest)]
}
