// Package inert makes a report's text safe to show to a person.
package inert

import (
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
)

// Line puts text on one line, without the characters that steer a terminal or reorder what it shows.
func Line(text string) string {
	return strings.Join(strings.Fields(strings.Map(func(r rune) rune {
		switch {
		case unicode.IsSpace(r), unicode.IsControl(r):
			return ' '
		case unicode.Is(unicode.Cf, r):
			return -1
		}
		return r
	}, text)), " ")
}

// Defang rewrites the addresses in a text so that nothing turns them into links.
func Defang(text string) string {
	var b strings.Builder
	done := 0
	for _, m := range scan.Text(text) {
		if m.Host == "" || m.Start < done || m.Doubt == scan.DoubtVersion {
			continue
		}
		b.WriteString(text[done:m.Start])
		b.WriteString(Address(text[m.Start:m.End]))
		done = m.End
	}
	b.WriteString(text[done:])
	// A link that is too damaged to be an observable may still be clickable.
	return strings.NewReplacer("http://", "hxxp://", "https://", "hxxps://", "HTTP://", "hxxp://", "HTTPS://", "hxxps://").Replace(b.String())
}

// Address defangs one address, domain, URL or email. What is defanged already stays so.
func Address(value string) string {
	scheme, rest, hasScheme := strings.Cut(value, "://")
	if !hasScheme || strings.ContainsAny(scheme, "./") {
		scheme, rest = "", value
	} else {
		scheme = strings.NewReplacer("http", "hxxp", "ftp", "fxp").Replace(strings.ToLower(scheme)) + "://"
	}
	host, path, hasPath := strings.Cut(rest, "/")
	if !strings.Contains(host, ".") {
		host = strings.Replace(strings.Replace(host, "[:]", ":", 1), ":", "[:]", 1)
	}
	host = strings.NewReplacer("[.]", "[.]", "(.)", "[.]", "{.}", "[.]", ".", "[.]").Replace(host)
	if hasPath {
		host += "/" + strings.NewReplacer("[://]", "[://]", "://", "[://]").Replace(path)
	}
	return scheme + host
}

// Safe returns text as one line that is defanged and cannot steer a terminal.
func Safe(text string) string { return Line(Defang(text)) }
