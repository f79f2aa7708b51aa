package mention

import (
	"math"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A Word is a spelling in lower case, with how the whole report uses it.
type Word struct {
	Text string
	// Class is what the lexicon or the catalogue takes it for, or empty.
	Class Class
	// Ordinary says that it is an everyday word.
	Ordinary bool
	// repute sums up how other reports use a word that is not ordinary.
	repute string
	// uses counts its tokens; proper, those that are capitalised for no reason of position; lower, those in lower case.
	uses, proper, lower int32
	// paired counts the tokens that follow a capitalised word.
	paired int32
	// These say what stands beside it somewhere in the report.
	beforeMalware, beforeActor, introduced bool
}

func newWord(text string, cat *catalog.Catalog) *Word {
	w := &Word{Text: text, Class: classOf(text), Ordinary: cat.OrdinaryWord(text)}
	if w.Class != "" {
		w.Ordinary = true
	} else if strings.Trim(text, "0123456789") == "" {
		w.Class = Number
	} else if _, ok := cat.Places().Get(text); ok {
		w.Class = place
	} else if cat.Commonplace(text) {
		w.Class = commonplace
	} else if _, ok := cat.PublisherNamed(text); ok {
		w.Class = publisher
	}
	if !w.Ordinary && w.Class != Number {
		w.repute = repute(cat.TermUse(text))
	}
	return w
}

func repute(reports, asThreat int) string {
	const few, many = 6, 20
	if reports == 0 {
		return "new"
	}
	share := Fifth(math.Sqrt(float64(asThreat) / float64(reports)))
	switch {
	case reports < few:
		return "rare" + share
	case reports < many:
		return "known" + share
	}
	return "common" + share
}

// tally counts how each word is used.
func (t *Text) tally() {
	for i, token := range t.Tokens {
		w, s := token.Word, t.SentenceOf(i)
		if w.uses++; token.inValue {
			continue
		}
		if !token.capital {
			w.lower++
		} else if i > s.First && !s.TitleCase {
			w.proper++
		}
		if t.Gap(i) == " " && t.Tokens[i-1].capital {
			w.paired++
		}
		if (token.capital || !w.Ordinary) && t.Gap(i+1) == " " {
			w.beforeMalware = w.beforeMalware || t.Near(i, 1).Class == MalwareNoun
			w.beforeActor = w.beforeActor || t.Near(i, 1).Class == ActorNoun
		}
		w.introduced = w.introduced || t.Introduces(i)
	}
}

// Near returns the word that stands some tokens from another in its sentence, or an empty one.
func (t *Text) Near(i, offset int) Word {
	if s := t.SentenceOf(i); i+offset < s.First || i+offset >= s.End {
		return Word{}
	}
	return *t.Tokens[i+offset].Word
}

// Gap returns the marks between a token and the one before it: " " for white space, "|" for the edge of a sentence.
func (t *Text) Gap(i int) string {
	const longest = 6
	if i == 0 || i == len(t.Tokens) || t.Tokens[i].sentence != t.Tokens[i-1].sentence {
		return "|"
	}
	switch gap := t.Doc.Text[t.Tokens[i-1].end:t.Tokens[i].start]; {
	case gap == " " || gap == "\n" || gap == "\u00a0":
		return " "
	case len(gap) > longest:
		return "…"
	default:
		return strings.Map(plainMark, gap)
	}
}

func plainMark(r rune) rune {
	switch r {
	case '\n', '\u00a0':
		return ' '
	case '“', '”':
		return '"'
	case '‘', '’':
		return '\''
	case '‑':
		return '-'
	}
	return r
}

// joined reports whether a token and the one before it can be parts of one name.
func (t *Text) joined(i int) bool {
	switch t.Gap(i) {
	case " ", "-", ".", "_", "&", " & ", "@", "$":
		return true
	case "- ":
		return t.Doc.Text[t.Tokens[i].start-1] == '\n'
	}
	return false
}

// mayName reports whether some tokens can be a mention: an everyday word in lower case is none,
// and nor are words that spell a name only when run together, as "in C" spells "INC".
func (t *Text) mayName(r Range) bool {
	first, last := t.Tokens[r.First], t.Tokens[r.End-1]
	if first.inValue || last.inValue {
		return false
	}
	return (first.capital || !first.Word.Ordinary) && (last.capital || last.Word.Class != Function)
}

// Feature returns the word if it is an everyday one, and else its class, so that no model learns a name by heart.
func (w Word) Feature() string {
	switch {
	case w.Class == Number:
		return "0"
	case w.Ordinary || w.Text == "":
		return w.Text
	case w.Class != "":
		return string(w.Class)
	}
	return "?"
}

// Stem is like Feature, but joins a word's endings: "targets" and "targeting".
func (w Word) Stem() string {
	const length = 6
	feature := w.Feature()
	return feature[:min(len(feature), length)]
}

// Before returns up to so many words of its sentence before a token.
func (t *Text) Before(i, words int) prose.Phrase {
	return prose.NewPhrase(t.Doc.Text[t.Tokens[max(i-words, t.SentenceOf(i).First)].start:t.Tokens[i].start])
}

// After returns up to so many words of a sentence, from the end of a range.
func (t *Text) After(end, words int) prose.Phrase {
	last := min(end+words, t.SentenceOf(end-1).End) - 1
	return prose.NewPhrase(t.Doc.Text[t.Tokens[end-1].end:t.Tokens[last].end])
}
