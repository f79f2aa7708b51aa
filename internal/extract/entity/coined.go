package entity

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// clusterPrefixes open the numbers that vendors give the groups which they track.
const clusterPrefixes prose.Cues = "apt|unc|ta|fin|dev|storm|uac|uat|tag|itg|hive"

// introductions yields the names that a sentence itself presents as a threat's:
// "a backdoor dubbed X", "the X ransomware", "Operation X", "UNC1234".
func (f *finder) introductions(sentence intel.Span) iter.Seq2[intel.Span, intel.EntityKind] {
	doc := f.in.Doc
	return func(yield func(intel.Span, intel.EntityKind) bool) {
		words := slices.Collect(prose.Words(doc.Text, sentence))
		for i := 0; i < len(words); i++ {
			if !startsUpper(doc.Slice(words[i])) {
				continue
			}
			n, kind := f.introduction(sentence, words[i:])
			if kind != "" && !yield(intel.Span{Start: words[i].Start, End: words[i+n-1].End}, kind) {
				return
			}
			i += max(n, 1) - 1
		}
	}
}

// introduction returns how many of the words make a name, and its kind if the sentence gives one.
func (f *finder) introduction(sentence intel.Span, words []intel.Span) (int, intel.EntityKind) {
	const maxWords = 3
	doc := f.in.Doc
	if n := clusterNumber(doc, words); n > 0 {
		return n, intel.Actor
	}
	n := 1
	for n < min(len(words), maxWords) && words[n].Start == words[n-1].End+1 && strings.ContainsRune(" \n", rune(doc.Text[words[n-1].End])) &&
		startsUpper(doc.Slice(words[n])) && kindNamedBy(prose.NewPhrase(doc.Slice(words[n])).Is) == "" {
		n++
	}
	span := intel.Span{Start: words[0].Start, End: words[n-1].End}
	text := doc.Slice(span)
	if len(text) < 3 || f.isNeverThreat(text) || f.isNeverThreat(doc.Slice(words[0])) {
		return 1, ""
	}
	if doc.Slice(words[0]) == "Operation" && n > 1 && words[1].Len() > 3 && !inTitleCase(doc.Slice(sentence)) {
		return n, intel.Campaign
	}
	before, after := around(doc, sentence, span, 100)
	if introduces(before) && !before.Has(namedParts) && !after.StartsWith("api|function") && !strings.HasPrefix(doc.Text[span.End:], "(") {
		return n, lastKindNamed(before)
	}
	// With no verb to say so, only a word that no dictionary holds is a new name.
	if word := doc.Slice(words[0]); len(word) > 4 && !f.isOrdinary(word) && !strings.HasSuffix(word, "based") && strings.HasPrefix(doc.Text[words[0].End:], " ") {
		if _, after = around(doc, sentence, words[0], 30); after.StartsWith(malwareNouns) && (n == 1 || hasInnerCapital(word)) {
			return 1, intel.Malware
		}
	}
	return 1, ""
}

// clusterNumber returns how many words make an id such as UNC2452 or Storm-0558, or 0.
func clusterNumber(doc *intel.Document, words []intel.Span) int {
	n, id := 1, doc.Slice(words[0])
	if len(words) > 1 && doc.Text[words[0].End] == '-' && len(id) <= len("Storm") && !unicode.IsDigit(rune(id[len(id)-1])) {
		n, id = 2, id+doc.Slice(words[1])
	}
	prefix := strings.TrimRight(id, "0123456789")
	digits := len(id) - len(prefix)
	// TA0001 is an ATT&CK tactic.
	if digits < 2 || digits > 4 || !prose.NewPhrase(prefix).Is(clusterPrefixes) || prefix == "TA" && (digits < 3 || n > 1 || id[2] == '0') {
		return 0
	}
	return n
}

func startsUpper(word string) bool {
	r, _ := utf8.DecodeRuneInString(word)
	return unicode.IsUpper(r)
}

func hasInnerCapital(word string) bool { return strings.ContainsFunc(word[1:], unicode.IsUpper) }
