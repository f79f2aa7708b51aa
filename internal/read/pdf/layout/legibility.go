package layout

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// legibility says which of a document's fonts can be believed. A broken
// character map belongs to a font, so a page in several may be partly readable.
type legibility struct {
	fonts map[*page.Font]verdict
	// disguises maps the accented letters that some web fonts put for plain ones, to hinder copying.
	disguises map[rune]rune
}

type verdict int

const (
	readable verdict = iota
	// symbols is a font of icons or bullets.
	symbols
	scrambled
)

// A sample counts what was written in one font.
type sample struct {
	words, chars, unreadable int
	// letters counts Latin letters, plainVowels the unaccented a, e and o, and common the commonest in prose.
	letters, plainVowels, common int
	accented                     map[rune]int
	// long counts words of small letters that ought to have a vowel, and vowelless those that do not.
	long, vowelless int
}

func judgeFonts(pages []page.Page) legibility {
	samples := map[*page.Font]*sample{}
	for i := range pages {
		for _, words := range append([][]page.Word{pages[i].Words}, pages[i].Asides...) {
			for j := range words {
				w := &words[j]
				if samples[w.Font] == nil {
					samples[w.Font] = &sample{accented: map[rune]int{}}
				}
				samples[w.Font].add(w.Text)
			}
		}
	}
	l := legibility{fonts: map[*page.Font]verdict{}, disguises: map[rune]rune{}}
	for font, s := range samples {
		l.fonts[font] = s.verdict(font)
		if l.fonts[font] == readable && s.isDisguised() {
			for r := range s.accented {
				l.disguises[r] = baseLetter(r)
			}
		}
	}
	return l
}

func (s *sample) add(word string) {
	s.words++
	for _, r := range word {
		s.chars++
		switch {
		case r < utf8.RuneSelf && unicode.IsLetter(r):
			s.letters++
			switch unicode.ToLower(r) {
			case 'a', 'e', 'o':
				s.plainVowels++
				s.common++
			case 't', 'i', 'n', 's', 'r':
				s.common++
			}
		case r < utf8.RuneSelf:
		case isUnreadable(r):
			s.unreadable++
		case unicode.Is(unicode.Latin, r):
			s.letters++
			s.accented[r]++
		}
	}
	if len(word) >= 4 && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" && !isHex(word) {
		s.long++
		if !strings.ContainsAny(word, "aeiouy") {
			s.vowelless++
		}
	}
}

func (s *sample) verdict(font *page.Font) verdict {
	// Raw codes are right if the font happens to be in ASCII's order; prose then has its usual letters.
	prose := s.letters >= 20 && 2*s.letters > s.chars && 20*s.common > 9*s.letters && 20*s.unreadable < s.chars
	switch {
	case font.Icons, (font.Unmapped || s.letters == 0 && s.unreadable > 0) && 2*s.chars <= 3*s.words:
		return symbols
	case font.Unmapped && !prose, 3*s.unreadable > s.chars:
		return scrambled
	case !font.Mono && s.long >= 30 && 6*s.vowelless > s.long && 20*s.common < 8*s.letters:
		return scrambled
	}
	return readable
}

// isDisguised reports whether accents have displaced the plain vowels, which happens in no language.
func (s *sample) isDisguised() bool {
	accented := 0
	for _, n := range s.accented {
		accented += n
	}
	return len(s.accented) >= 6 && 5*accented > 2*s.letters && 50*s.plainVowels < s.letters
}

func baseLetter(r rune) rune {
	stroked, plain := []rune("đĐħĦŀĿłŁŧŦøØı"), "dDhHlLlLtToOi"
	r = firstRune(norm.NFD.String(string(r)))
	if i := slices.Index(stroked, r); i >= 0 {
		return rune(plain[i])
	}
	if r >= utf8.RuneSelf {
		return page.Unknown
	}
	return r
}
