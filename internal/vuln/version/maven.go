package version

import (
	"cmp"
	"slices"
	"strings"
)

// A maven is a version as Maven's ComparableVersion reads it: numbers and qualifiers, with a nest
// before each part that follows a hyphen or a change between digits and letters.
type maven []string

const nest = "-"

func parseMaven(text string) (maven, error) {
	var v maven
	// trim drops the zeros and the words for a release with which the present nest ends.
	trim := func() {
		for len(v) > 0 && v[len(v)-1] != nest && againstNothing(v[len(v)-1]) == 0 {
			v = v[:len(v)-1]
		}
	}
	open := func() {
		trim()
		v = append(v, nest)
	}
	for rest := strings.ToLower(text); rest != ""; {
		numeric := isDigit(rune(rest[0]))
		after := strings.TrimLeftFunc(rest, func(r rune) bool { return r != '.' && r != '-' && isDigit(r) == numeric })
		item, joined := cmp.Or(rest[:len(rest)-len(after)], "0"), after != "" && after[0] != '.' && after[0] != '-'
		if !isNumber(item) {
			// "1.0.RC1" is "1.0-RC1".
			if item = qualifier(item, joined); (joined || after == "") && len(v) > 0 && v[len(v)-1] != nest {
				open()
			}
		}
		if v = append(v, item); joined || strings.HasPrefix(after, "-") {
			open()
		}
		if rest = after; !joined && rest != "" {
			rest = rest[1:]
		}
	}
	for trim(); len(v) > 0 && v[len(v)-1] == nest; {
		v = v[:len(v)-1]
	}
	return v, nil
}

// qualifier returns one spelling for a word's synonyms, which is "" for a release.
func qualifier(word string, beforeNumber bool) string {
	switch {
	case word == "ga" || word == "final" || word == "release":
		return ""
	case word == "cr":
		return "rc"
	case beforeNumber && word == "a":
		return "alpha"
	case beforeNumber && word == "b":
		return "beta"
	case beforeNumber && word == "m":
		return "milestone"
	}
	return word
}

// compareItems puts qualifiers below nests, and those below numbers. Words that Maven does not know follow those that it does.
func compareItems(a, b string) int {
	level := func(item string) int {
		known := []string{"alpha", "beta", "milestone", "rc", "snapshot", "", "sp"}
		switch i := slices.Index(known, item); {
		case i >= 0:
			return i - len(known)
		case item == nest:
			return 1
		case isNumber(item):
			return 2
		}
		return 0
	}
	return cmp.Or(cmp.Compare(level(a), level(b)), compareParts(a, b))
}

// againstNothing compares an item with the end of a shorter version.
func againstNothing(item string) int {
	switch {
	case item == nest:
		return 0
	case isNumber(item):
		return compareDigits(item, "0")
	}
	return compareItems(item, "")
}

func (a maven) compare(b maven) int {
	n := min(len(a), len(b))
	order := slices.CompareFunc(a[:n], b[:n], compareItems)
	for _, item := range a[n:] {
		order = cmp.Or(order, againstNothing(item))
	}
	for _, item := range b[n:] {
		order = cmp.Or(order, -againstNothing(item))
	}
	return order
}
