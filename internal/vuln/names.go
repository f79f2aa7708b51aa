package vuln

import (
	"slices"
	"strings"
	"unicode"
)

// words returns a name's words in lower case, less its punctuation. "C++" and "C#" keep theirs.
func words(name string) []string {
	return strings.FieldsFunc(strings.ToLower(name), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsNumber(r) && !unicode.IsMark(r) && r != '+' && r != '#'
	})
}

// trimWords drops the last words while they are among the given ones, but never the only word.
func trimWords(name []string, ends ...string) []string {
	for len(name) > 1 && slices.Contains(ends, name[len(name)-1]) {
		name = name[:len(name)-1]
	}
	return name
}

// Names returns the vendor and the product in a spelling that the sources
// share: "Apache Software Foundation", "Apache HTTP Server" and "apache",
// "http_server" are both "apache", "http server".
func (a *Affected) Names() (vendor, product string) {
	if a.Ecosystem != "" && a.Package != "" {
		return strings.Join(words(a.Ecosystem), " "), strings.Join(words(a.Package), " ")
	}
	maker := trimWords(words(a.Vendor),
		"inc", "corp", "corporation", "co", "company", "ltd", "limited", "llc", "gmbh", "ag", "se", "sa", "bv", "the",
		"software", "foundation", "project", "systems", "networks", "technologies", "technology", "group", "team")
	name := words(a.Product)
	for _, start := range [][]string{words(a.Vendor), maker} {
		if len(name) > len(start) && slices.Equal(name[:len(start)], start) {
			name = name[len(start):]
		}
	}
	name = trimWords(name, "firmware", "software", "plugin")
	// "Junos OS" says it twice, and NVD once.
	if n := len(name); n > 1 && name[n-1] == "os" && strings.HasSuffix(name[n-2], "os") {
		name = name[:n-1]
	}
	return strings.Join(maker, " "), strings.Join(name, " ")
}

// SameProduct reports whether two names agree, with or without their vendors.
func (a *Affected) SameProduct(other *Affected) bool {
	others := other.Spellings()
	return slices.ContainsFunc(a.Spellings(), func(name string) bool { return slices.Contains(others, name) })
}

// Spellings returns the product's name without spaces: alone, and after its vendor's. A vendor's product that is also a package has both names.
func (a *Affected) Spellings() []string {
	vendor, product := a.Names()
	spellings := []string{strings.ReplaceAll(product, " ", ""), strings.ReplaceAll(vendor+product, " ", "")}
	if a.Ecosystem != "" && a.Vendor != "" {
		return append(spellings, (&Affected{Vendor: a.Vendor, Product: a.Product}).Spellings()...)
	}
	return spellings
}

// PlatformName returns one spelling for a platform's synonyms.
func PlatformName(platform string) string {
	name := strings.Join(trimWords(words(platform), "systems", "based", "series", "devices", "platforms", "firmware"), " ")
	switch strings.TrimPrefix(strings.TrimPrefix(name, "microsoft "), "apple ") {
	case "windows", "win":
		return "windows"
	case "macos", "mac", "mac os", "mac os x", "os x", "osx":
		return "macos"
	case "linux", "linux kernel", "gnu linux":
		return "linux"
	case "ios", "iphone os":
		return "ios"
	case "chromeos", "chrome os":
		return "chromeos"
	case "x64", "x86 64", "amd64":
		return "x64"
	case "arm64", "aarch64":
		return "arm64"
	}
	return name
}

// PartName returns the name of a setting or of what is manipulated, less the words that only say what kind of thing it is.
func PartName(part string) string {
	return strings.Join(trimWords(words(part), "component", "module", "feature", "function", "functionality", "parameter", "option", "setting"), " ")
}
