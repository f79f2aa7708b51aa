package version

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// Bounds returns the versions that a record gives as one end of a range, in order; mostly there is one.
// There is none for "0", nor for words that are no version, as a comparison with those would clear installations by chance.
func Bounds(text string) []string {
	text, _, _ = strings.Cut(strings.Trim(text, " \t\r\n<>="), " (")
	if text == "0" || !strings.ContainsFunc(text, isDigit) {
		return nil
	} else if !strings.ContainsAny(text, " ,") {
		return []string{text}
	}
	var all []string
	for _, r := range Ranges(text) {
		if all = append(all, r.Version); r.Version == "" {
			return nil
		}
	}
	slices.SortFunc(all, Compare)
	return all
}

var (
	word     = lazy.Regexp(`[<>]=?|[=≤≥,;]|(?i:ver\.)|[^\s<>=≤≥,;]+`)
	openList = lazy.Regexp(`(^|,) ?<=? #( ,)+ # (,|$)`)
	span     = lazy.Regexp(`(^|[\s,;:])([vV]?\d+(?:\.\d+)+)[-–~]([vV]?\d+(?:\.\d+)+)`)
	// phrases rewrites the words between versions as signs. The first that fits wins.
	phrases = strings.NewReplacer(
		" prior to and including ", " <= ", " up to and including ", " <= ", " before and including ", " <= ", " up to but not including ", " < ",
		" and prior to ", " < ", " and before # ", " < # ", " prior to ", " < ", " earlier than ", " < ", " less than ", " < ", " older than ", " < ",
		" and prior ", " down ", " and earlier ", " down ", " and below ", " down ", " and before ", " down ", " and older ", " down ",
		" and lower ", " down ", " and previous ", " down ", " or earlier ", " down ", " or prior ", " down ", " or lower ", " down ", " or older ", " down ",
		" and later ", " up ", " and above ", " up ", " and newer ", " up ", " or later ", " up ",
		" up to ", " <= ", " through ", " <= ", " thru ", " <= ", " to ", " <= ", " - ", " <= ", " – ", " <= ", " ~ ", " <= ", " ≤ ", " <= ",
		" before ", " < ", " below ", " < ", " from ", " >= ", " since ", " >= ", " ≥ ", " >= ", " after ", " > ",
		" and ", " , ", " or ", " , ", " ; ", " , ",
	)
)

// Ranges reads what records write in place of one version: "1.2", ">= 1.3, < 1.3.19",
// "5.5.58 and prior", "all versions". It returns nil unless it understands every word.
func Ranges(text string) []vuln.Range {
	const longest = 1000
	if len(text) > longest {
		return nil
	}
	// The shape is the text with a # for each version.
	var versions, shape []string
	for _, w := range word().FindAllString(openSpans(text), -1) {
		switch lower := strings.ToLower(w); {
		case len(shape) > 0 && shape[len(shape)-1] == "#" && continues(versions[len(versions)-1], lower):
			versions[len(versions)-1] += " " + strings.TrimSuffix(w, ".")
		case strings.ContainsFunc(w, isDigit):
			versions, shape = append(versions, strings.TrimSuffix(w, ".")), append(shape, "#")
		case strings.Contains(w, "#"):
			return nil
		case !isFiller(lower):
			shape = append(shape, strings.TrimSuffix(lower, "."))
		}
	}
	signs := " " + strings.Join(shape, " ") + " "
	switch signs {
	case " all ", " * ":
		return []vuln.Range{{}}
	case " # ":
		return []vuln.Range{{Version: versions[0]}}
	}
	// Neighbouring phrases share a space, which one pass uses up.
	signs = strings.TrimPrefix(phrases.Replace(phrases.Replace(signs)), " all ")
	// In "before 1.2, 2.4" the second may be affected, or another fix.
	if openList().MatchString(signs) {
		return nil
	}
	return withLaterFixes(assemble(strings.Fields(signs), versions))
}

// openSpans makes "3.7.0 - 3.10.14" of "3.7.0-3.10.14". In a package's "1.2.3-4.1" the numbers are of two forms, and stay one version.
func openSpans(text string) string {
	if !strings.ContainsAny(text, "-–~") {
		return text
	}
	return span().ReplaceAllStringFunc(text, func(whole string) string {
		m := span().FindStringSubmatch(whole)
		if strings.Count(m[2], ".") > strings.Count(m[3], ".") || Compare(m[2], m[3]) >= 0 {
			return whole
		}
		return m[1] + m[2] + " - " + m[3]
	})
}

// continues reports whether a word is more of a version, as in "V7.5 SP2 Update 15".
func continues(version, word string) bool {
	isLevel := func(word string) bool {
		return slices.Contains([]string{"update", "patch", "build", "hotfix", "sp"}, word)
	}
	last := strings.ToLower(version[strings.LastIndexByte(version, ' ')+1:])
	return isLevel(word) || strings.ContainsFunc(word, isDigit) && (isLevel(last) || 'a' <= word[0] && word[0] <= 'z' && word[0] != 'v')
}

func isFiller(word string) bool {
	switch strings.TrimRight(word, ".:") {
	case "version", "versions", "ver", "firmware", "release", "releases", "=":
		return true
	}
	return false
}

// assemble builds ranges from signs, taking a version for each #.
func assemble(signs, versions []string) []vuln.Range {
	var ranges []vuln.Range
	var r vuln.Range
	flush := func() {
		if r != (vuln.Range{}) {
			ranges, r = append(ranges, r), vuln.Range{}
		}
	}
	sign := ""
	for i, s := range signs {
		switch {
		case s == "#" && len(versions) > 0:
			if !set(&r, sign, versions[0]) {
				return nil
			}
			sign, versions = "", versions[1:]
		case sign != "":
			return nil
		case s == "<" || s == "<=" || s == ">" || s == ">=":
			if sign = s; r.EndExcluding+r.EndIncluding != "" || s[0] == '>' {
				flush()
			}
		case s == "down" && r.Version != "":
			r = vuln.Range{EndIncluding: r.Version}
		case s == "up" && r.Version != "":
			r = vuln.Range{StartIncluding: r.Version}
		case s != ",":
			return nil
		case r.Version != "" || i+1 == len(signs) || signs[i+1][0] != '<':
			flush()
		}
	}
	if flush(); sign != "" {
		return nil
	}
	return ranges
}

// set puts a version where its sign says, and reports whether it fits.
func set(r *vuln.Range, sign, version string) bool {
	switch sign {
	case "":
		if *r != (vuln.Range{}) {
			return false
		}
		r.Version = version
	case ">":
		r.StartExcluding = version
	case ">=":
		r.StartIncluding = version
	case "<":
		r.EndExcluding = version
	default:
		r.EndIncluding = version
	}
	if sign != "" && r.Version != "" {
		r.StartIncluding, r.Version = r.Version, ""
	}
	return true
}
