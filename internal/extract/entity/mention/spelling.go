package mention

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// isGeneric reports whether a word after a name only says what it is, and is never a part of it.
func isGeneric(word string) bool {
	switch word {
	case "ransomware", "malware", "backdoor", "trojan", "botnet", "spyware", "trojans", "rats", "raas", "worm", "rootkit", "webshell",
		"campaign", "variant", "variants", "family", "actor", "actors", "affiliate", "affiliates":
		return true
	}
	return false
}

// isEpithet reports whether a word after a name says what it is, and is a part of it for some writers.
func isEpithet(word string) bool {
	switch word {
	case "rat", "stealer", "loader", "downloader", "bot", "locker", "wiper", "clipper", "crypter", "ek", "group", "gang", "team", "apt":
		return true
	}
	return false
}

// isPlatform reports whether a word leads the family in the names that antivirus products give: Win32/Foo.A, Backdoor.Foo.
func isPlatform(word string) bool {
	switch word {
	case "win", "win32", "win64", "w32", "msil", "js", "vbs", "linux", "osx", "android", "andr", "troj",
		"androidos", //nolint:misspell // Vendors write it so.
		"trojan", "trojandownloader", "trojandropper", "backdoor", "infostealer", "ransom", "hacktool", "pws":
		return true
	}
	return false
}

func isDetectionGap(gap string) bool { return len(gap) == 1 && strings.ContainsAny(gap, "/.:_") }

// family returns which of a name's words are left without the platform and variant, if it is a detection name.
func family(name string, words []intel.Span) (first, end int) {
	const deepest = 3
	for i := 1; i < len(words) && i <= deepest; i++ {
		if isPlatform(strings.ToLower(name[words[i-1].Start:words[i-1].End])) && isDetectionGap(name[words[i-1].End:words[i].Start]) {
			first = i
		}
	}
	if first > 0 {
		return first, first + 1
	}
	return 0, len(words)
}

// Core returns the part of a name that its variants share: "Foo" for "the Foo RAT" and "Win32/Foo.A".
func Core(name string) string {
	words := slices.Collect(prose.Words(name, intel.Span{End: len(name)}))
	if len(words) == 0 {
		return name
	}
	word := func(i int) string { return strings.ToLower(name[words[i].Start:words[i].End]) }
	first, end := family(name, words)
	if end-first > 1 && word(first) == "the" {
		first++
	}
	for end-first > 1 && (isGeneric(word(end-1)) || isEpithet(word(end-1))) {
		end--
	}
	if end-first > 2 && word(end-2) == "exploit" && word(end-1) == "kit" {
		end -= 2
	}
	return name[words[first].Start:words[end-1].End]
}

// Trim drops what is no part of a name: "Play Ransomware" is Play, and "Win32/Foo.A" is Foo.
func (t *Text) Trim(r Range) Range {
	written := t.Doc.Slice(t.Span(r))
	first, end := family(written, slices.Collect(prose.Words(written, intel.Span{End: len(written)})))
	for r = (Range{r.First + first, r.First + end}); r.Len() > 1; r.End-- {
		last, gap := t.Tokens[r.End-1], t.Gap(r.End-1)
		lower := !last.capital && last.Word.Class != Number && t.Tokens[r.First].capital && (gap == " " && !t.Listed(r.End-1) || gap == "'")
		variant := gap == "." && len(last.Word.Text) <= 2 && last.Word.Class != Number
		// A heading runs into its first sentence as "Foo Foo is".
		repeated := last.Word == t.Tokens[r.First].Word && !last.Word.Ordinary
		// "Foo APT" and "Foo RAT" would be strangers to the Foo that the catalogue and other reports know.
		epithet := gap == " " && !t.Listed(r.End-1) && t.Listed(r.End-2) && (last.Word.Text == "apt" || last.Word.Text == "rat" && !t.isOrdinary(Range{r.First, r.End - 1}))
		if !lower && !variant && !repeated && !epithet && !isGeneric(last.Word.Text) {
			break
		}
	}
	return r
}
