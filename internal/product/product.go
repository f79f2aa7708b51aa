// Package product takes apart a product's name as people and vendors write it: "Microsoft Exchange Server 2019 Standard CU12 (64-bit)".
package product

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// A Title is a name in its parts.
type Title struct {
	// Family is the product without anything that tells its releases and editions apart. It has no range.
	Family vuln.Affected
	// Line names the release, from the widest part to the narrowest: "2012r2"; "10", "22h2"; "8.0".
	Line []string
	// Level is an update of that release, as in "cu12" or "u3".
	Level string
	// Editions are sorted: "datacenter", "enterprise".
	Editions []string
}

// Parse reads a name from its end, and stops at the first word that it does not know. The vendor may be empty.
func Parse(vendor, name string) Title {
	var t Title
	words := t.wordsOf(name)
	end := len(words)
	for ; end > 1; end-- {
		word, before := words[end-1], words[end-2]
		switch {
		case isLevel(word):
			t.Level = word
		case isLevel(before+word) && end > 2:
			t.Level, end = before+word, end-1
		case word == "r2" && IsYear(before) && end > 2:
			t.Line, end = append(t.Line, before+word), end-1
		case isLine(word, before):
			t.Line = append(t.Line, strings.TrimPrefix(word, "v"))
		case isEdition(word):
			t.Editions = append(t.Editions, word)
		case !isFiller(word):
			return t.of(vendor, words[:end])
		}
	}
	return t.of(vendor, words[:end])
}

func (t Title) of(vendor string, words []string) Title {
	slices.Reverse(t.Line)
	slices.Sort(t.Editions)
	t.Editions, t.Family = slices.Compact(t.Editions), usualName(vendor, words)
	return t
}

// wordsOf leaves out what stands in brackets, and takes that for an edition unless it only says how the product is built or shortened.
func (t *Title) wordsOf(name string) (words []string) {
	for name != "" {
		before, rest, _ := strings.Cut(name, "(")
		remark, after, _ := strings.Cut(rest, ")")
		words, name = append(words, fields(before)...), after
		inside := fields(remark)
		switch joined := strings.Join(inside, ""); {
		case isLevel(joined):
			t.Level = joined
		case remark != strings.ToUpper(remark) && slices.ContainsFunc(inside, func(word string) bool { return !isFiller(word) }):
			t.Editions = append(t.Editions, joined)
		}
	}
	return words
}

func fields(text string) []string {
	text = strings.ReplaceAll(strings.ToLower(text), "_", " ")
	for _, phrase := range [][2]string{{"cumulative update", "cu"}, {"service pack", "sp"}, {"data center", "datacenter"}, {"core installation", ""}} {
		text = strings.ReplaceAll(text, phrase[0], phrase[1])
	}
	return strings.Fields(strings.ReplaceAll(text, ",", " "))
}

// Version returns the version that the name holds, as "7.0 u3" in "vCenter Server 7.0 U3", or "".
func (t Title) Version() string {
	if n := len(t.Line); n > 0 && strings.Contains(t.Line[n-1], ".") {
		return strings.TrimSpace(t.Line[n-1] + " " + t.Level)
	}
	return ""
}

// Spellings returns the keys by which to look a product's family up, as [vuln.Affected.Spellings] does for its whole name.
func Spellings(a *vuln.Affected) []string {
	if a.Product == "" || a.Ecosystem != "" && a.Package != "" {
		return nil
	}
	family := Parse(a.Vendor, a.Product).Family
	return family.Spellings()
}
