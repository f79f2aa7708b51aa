// Package language tells English, which the trained models read, from other languages.
package language

import (
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// Englishness is above 0 for a sentence that looks English, below 0 for one in
// another language, and 0 where nothing tells, as in a command or a heading.
func Englishness(text string) int {
	balance, foreignBytes := 0, 0
	for span := range prose.Words(text, intel.Span{End: len(text)}) {
		switch text[span.Start:span.End] {
		case "the", "The", "and", "of", "to", "is", "are", "with", "that", "this", "This", "it", "It", "from", "by", "for", "which":
			balance++
		// The commonest small words of German, Dutch, French, Spanish, Portuguese, Italian, Polish, Turkish and Indonesian.
		case "der", "die", "das", "und", "ist", "wird", "werden", "mit", "von", "den", "eine", "ein", "zu", "für", "auf",
			"het", "een", "van", "le", "la", "les", "des", "une", "un", "est", "et", "pour", "dans", "du", "de", "en",
			"el", "los", "las", "una", "que", "para", "por", "con", "se", "uma", "um", "não", "il", "di", "che",
			"się", "jest", "oraz", "na", "bir", "ve", "için", "yang", "dan", "untuk":
			balance--
		}
	}
	for _, r := range text {
		if r >= utf8.RuneSelf && unicode.IsLetter(r) {
			foreignBytes += utf8.RuneLen(r)
		}
	}
	// An English sentence may quote a lure's title in another script.
	if foreignBytes*4 > len(text) && balance < 2 {
		return -1
	}
	return balance
}

// Foreign reports whether much of a document's prose is not in English.
func Foreign(doc *intel.Document) bool {
	// Shorter ones are cells, menus and the strings of a sample, and a few hundred sentences tell enough.
	const shortest, sample = 40, 400
	english, foreign := 0, 0
	for i := 0; i < len(doc.Sentences); i += len(doc.Sentences)/sample + 1 {
		sentence := doc.Sentences[i]
		block := intel.Locate(doc.Blocks, sentence.Start)
		if sentence.Len() < shortest || block >= 0 && doc.Blocks[block].Kind == intel.Code {
			continue
		}
		text := doc.Slice(sentence)
		if verdict := Englishness(text); verdict > 0 {
			english++
		} else if verdict < 0 && isProse(text) {
			foreign++
		}
	}
	return foreign > english/2
}

// isProse is false for dumps and lists of addresses, in which "de" and "en" are no words.
func isProse(text string) bool {
	letters := 0
	for _, r := range text {
		if unicode.IsLetter(r) || r == ' ' {
			letters += utf8.RuneLen(r)
		}
	}
	return 4*letters >= 3*len(text)
}
