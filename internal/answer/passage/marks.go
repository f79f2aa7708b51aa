package passage

import (
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/answer/words"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
)

// Marks tell the reader what a window's lower-case pieces do not: how a word looks, what it
// names, and how it stands in the whole report. The reader's weights depend on their order.
type Marks uint32

const (
	inPassage Marks = 1 << iota
	// continues is on each piece of a word but the first.
	continues
	// shared is on a word that both the question and the passage have, and nearby on one of the question's that stands shortly before the passage.
	shared
	nearby

	capitalised
	capitals
	mixedCase
	glued
	opensSentence
	opensLine

	inOpening
	absent
	repeated
	frequent

	isMalware
	isTool
	isActor
	isPlace
	isSector
	isVictim
	isOrigin
	isCVE
	isAddress
	isDomain
	isURL
	isEmail
	isHash
	isFile
	isKey
	isIndicator
	isSetAside

	// Kinds holds the marks that say what a word names.
	Kinds = isSetAside - isMalware
)

// KindsIn returns the marks that say what some words name.
func (t *Text) KindsIn(r Range) (kinds Marks) {
	for _, w := range t.Words[r.First:r.End] {
		kinds |= w.Marks & Kinds
	}
	return kinds
}

// Labels yields each mark's name in a model's features, which is its place.
func (m Marks) Labels(yield func(string) bool) {
	for m != 0 && yield(strconv.Itoa(bits.TrailingZeros32(uint32(m)))) {
		m &= m - 1
	}
}

// Fit reports whether an answer with these marks is of a type, if that can be told.
func (m Marks) Fit(wanted question.Type, answer string) (fits, known bool) {
	kinds := map[question.Type]Marks{
		question.Address: isAddress | isDomain | isURL | isEmail | isHash, question.Hash: isHash, question.CVE: isCVE, question.File: isFile | isKey,
		question.Actor: isActor, question.Malware: isMalware | isTool, question.Tool: isTool | isMalware | isFile,
		question.Place: isPlace | isOrigin, question.Sector: isSector,
	}[wanted]
	if wanted == question.Time || wanted == question.Number {
		return strings.ContainsAny(answer, "0123456789"), true
	}
	return m&kinds != 0, kinds != 0
}

// looks returns the marks that a word's spelling gives.
func looks(text string, w words.Word) (m Marks) {
	spelling := text[w.Start:w.End]
	first, size := utf8.DecodeRuneInString(spelling)
	switch rest := spelling[size:]; {
	case w.Whole():
	case !strings.ContainsFunc(rest, unicode.IsUpper):
		if unicode.IsUpper(first) {
			m = capitalised
		}
	case strings.ContainsFunc(spelling, unicode.IsLower):
		m = mixedCase
	default:
		m = capitals
	}
	if before, _ := utf8.DecodeLastRuneInString(text[:w.Start]); w.Start > 0 && !unicode.IsSpace(before) {
		m |= glued
	}
	if w.Value != nil {
		m |= valueMark(w.Value.Kind)
	}
	return m
}

func valueMark(kind scan.Kind) Marks {
	switch kind {
	case scan.IPv4, scan.IPv6:
		return isAddress
	case scan.Domain:
		return isDomain
	case scan.URL:
		return isURL
	case scan.Email:
		return isEmail
	case scan.Hash, scan.BrokenHash, scan.Wallet:
		return isHash
	case scan.CVE:
		return isCVE
	case scan.FileName, scan.Path:
		return isFile
	}
	return isKey
}

// readAs returns the spelling that the reader gets. The digits of a value say nothing, and would fill a window.
func readAs(text string, w words.Word) string {
	if !w.Whole() {
		if w.Stem == "" {
			_, size := utf8.DecodeRuneInString(text[w.Start:])
			return text[w.Start : w.Start+size]
		}
		return text[w.Start:w.End]
	}
	switch w.Value.Kind {
	case scan.IPv4, scan.IPv6:
		return "ip"
	case scan.CVE:
		return "vulnerability"
	case scan.Wallet:
		return "wallet"
	case scan.Hash, scan.BrokenHash:
		return "hash"
	}
	if _, rest, ok := strings.Cut(w.Value.Value, "://"); ok {
		return rest
	}
	return w.Value.Value
}

// standing returns the marks for how much the report makes of a word.
func (t *Text) standing(stem string) (m Marks) {
	places := t.places[stem]
	if t.title[stem] || len(places) > 0 && places[0] < t.opening {
		m = inOpening
	}
	switch n := len(places); {
	case stem == "":
	case n == 0:
		m |= absent
	case n >= 8:
		m |= frequent
	case n >= 3:
		m |= repeated
	}
	return m
}

func (t *Text) markFindings() {
	mark := func(span intel.Span, m Marks, e *intel.Entity) {
		for i := max(intel.Locate(t.Words, span.Start), 0); i < len(t.Words) && t.Words[i].Start < span.End; i++ {
			if t.Words[i].Marks |= m; e != nil {
				t.Words[i].Entity = e
			}
		}
	}
	for _, o := range t.Observables {
		for _, e := range o.Evidence {
			if o.Indicator {
				mark(e.Match, isIndicator, nil)
			}
		}
	}
	// A finding keeps only some of its mentions, so threats are looked up again by their names.
	threats := catalog.NewIndex[*intel.Entity](len(t.Entities))
	for i := range t.Entities {
		e := &t.Entities[i]
		if e.Kind.IsThreat() {
			for _, name := range append([]string{e.Name}, e.Aliases...) {
				threats.Set(name, e)
			}
		} else if m := entityMark(e); m != 0 {
			for _, evidence := range e.Evidence {
				mark(evidence.Match, m, e)
			}
		}
	}
	for span, e := range threats.Find(t.Document.Text, intel.Span{End: len(t.Document.Text)}) {
		mark(span, entityMark(e), e)
	}
}

func entityMark(e *intel.Entity) (m Marks) {
	switch e.Kind {
	case intel.Malware:
		m = isMalware
	case intel.Tool:
		m = isTool
	case intel.Actor, intel.Campaign:
		m = isActor
	case intel.Country, intel.Region:
		m = isPlace
	case intel.Sector:
		m = isSector
	case intel.Organisation, intel.System:
		m = isVictim
	case intel.Origin:
		m = isOrigin
	default:
		return 0
	}
	if !e.Kept() {
		m |= isSetAside
	}
	return m
}
