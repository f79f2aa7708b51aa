// Package scan finds technical values in text by their shape: addresses, hashes,
// paths and the like, refanged and joined across line breaks. Whose they are is
// for its callers to judge.
//
// It reads the text once. Every look-ahead is bounded, so time is linear on any input.
package scan

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

// Kind is the shape of a value.
type Kind uint8

// The kinds. IPv4 and IPv6 include CIDR ranges.
const (
	IPv4 Kind = iota + 1
	IPv6
	Domain
	URL
	Email
	Hash
	// BrokenHash is a digit or two off the length of the digest that the text calls it.
	BrokenHash
	FileName
	Path
	RegistryKey
	Mutex
	Wallet
	CVE
)

// A Match is one value in the text.
type Match struct {
	intel.Span
	Kind Kind
	// Value is the canonical form.
	Value string
	// Host is set for addresses, domains, URLs and emails.
	Host string
	// Label is what the text calls a hash, or a wallet's currency.
	Label string
	// Defanged says that the author disarmed the value, and so thinks it dangerous.
	Defanged bool
	// Doubt says what else the value may be, if its shape or neighbours suggest something.
	Doubt string
}

// Text returns the values in a text, in order of their starts. A hash may lie inside a URL or file name.
func Text(text string) []Match { return run(newView(text, nil), nil) }

// Document is like [Text], and also uses the tables: a narrow cell wraps its
// value anywhere, and a column's head says what kind of value it holds.
func Document(doc *intel.Document, heads outline.Heads) ([]Match, error) {
	matches := withListedMutexes(doc, heads, run(newView(doc.Text, cellWraps(doc)), heads))
	if len(matches) > MaxValues {
		return nil, fmt.Errorf("holds more than the limit of %d addresses, hashes and other values; split it", MaxValues)
	}
	return matches, nil
}

// MaxValues bounds the values in one text, as each costs some kilobytes by the time that it is exported.
const MaxValues = 200_000

type scanner struct {
	view view
	// text is the view's text. Offsets are into it until a match is emitted.
	text    string
	heads   outline.Heads
	matches []Match
	// label is the last name of a digest, which holds for the hashes that follow it closely.
	label    string
	labelEnd int
}

func run(v view, heads outline.Heads) []Match {
	s := scanner{view: v, text: v.text, heads: heads}
	for i := 0; i < len(s.text) && len(s.matches) <= MaxValues; {
		if isSpace(s.text[i]) {
			i++
		} else {
			i = s.step(i)
		}
	}
	return s.matches
}

// step reads what starts at i, and returns where to go on.
func (s *scanner) step(i int) int {
	end := s.skip(i, isAlnum)
	if end == i {
		if next := s.stepMark(i); next > 0 {
			return next
		}
		_, size := utf8.DecodeRuneInString(s.text[i:])
		return i + size
	}
	if next := s.stepKeyword(i, end); next > 0 {
		return next
	}
	// Most words end here.
	if s.at(end) == ' ' && end-i < minHashPiece {
		return end
	}
	for _, read := range [...]func(*scanner, int, int) int{
		(*scanner).url, (*scanner).windowsPath, (*scanner).ipv6, (*scanner).email,
		(*scanner).dotted, (*scanner).hash, (*scanner).wallet,
	} {
		if next := read(s, i, end); next > 0 {
			return next
		}
	}
	return end
}

// stepMark reads the values that start with neither an ASCII letter nor a digit.
func (s *scanner) stepMark(i int) int {
	switch s.text[i] {
	case '%':
		// An escape is no part of the name that follows it.
		if prose.Among(strings.ToLower(s.ahead(i+1, 2)), "2f 3a 3d 40 20 22") {
			return i + len("%2F")
		}
		return s.windowsPath(i, i)
	case '$', '\\', '<':
		return s.windowsPath(i, i)
	case '/', '~':
		return s.unixPath(i)
	case '_':
		return s.dotted(i, i)
	}
	if s.text[i] >= utf8.RuneSelf && s.letterSize(i) > 0 {
		return s.dotted(i, i)
	}
	return 0
}

// stepKeyword reads the values that a fixed word opens.
func (s *scanner) stepKeyword(i, end int) int {
	word := s.text[i:end]
	switch word[0] | 0x20 {
	case 'c':
		if len(word) >= 3 && strings.EqualFold(word[:3], "cve") {
			return s.cve(i)
		}
	case 'h':
		if len(word) >= 3 && word[1]|0x20 == 'k' {
			return s.registryKey(i)
		}
	case 'g', 'l':
		if (word == "Global" || word == "Local") && s.at(end) == '\\' {
			return s.namespacedMutex(i)
		}
	case 'm':
		if strings.EqualFold(word, "mutex") {
			return s.namedMutex(end)
		}
		return s.digestLabel(i, end)
	case 's', 'a', 'i':
		return s.digestLabel(i, end)
	}
	return 0
}

// emit records a match at the view's offsets, and returns its end.
func (s *scanner) emit(start, end int, m Match) int {
	var defanged bool
	m.Span, defanged = s.view.original(start, end)
	m.Defanged = m.Defanged || defanged
	if s.at(start-1) == "\ufffd"[2] && strings.HasSuffix(s.text[:start], "\ufffd") && isAlnum(s.at(start-4)) {
		m.Doubt = DoubtDamaged
	}
	s.matches = append(s.matches, m)
	return end
}

// The doubts.
const (
	DoubtVersion = "reads as a version or section number"
	DoubtName    = "reads as a name in code or a product's name"
	DoubtSuffix  = "ends in a suffix that is more often a word, and nothing calls it a host"
	DoubtDamaged = "follows a character that could not be read, so it may be incomplete"
	DoubtShare   = "names a file share, which is more often the victim's than the attacker's"
	DoubtLength  = "is a digit or two off its digest's length, so it was miscopied"
	DoubtPartial = "is shortened, redacted or a template"
)
