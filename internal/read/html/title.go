package html

import (
	"strings"
	"unicode"

	"golang.org/x/net/html/atom"
)

// findTitle returns the article's title, and the heading that shows it, if any.
// A heading that the tags repeat is best, as it lacks the site's name.
func findTitle(page, article *node, t tags) (string, *node) {
	names := []string{"og:title", "ld:headline", "twitter:title", "<title>"}
	var stated []string
	for _, name := range names {
		stated = append(stated, fold(t[name]))
	}
	site := fold(t.publisher())
	var repeated, firstH1, first *node
	page.walk(func(n *node) bool {
		level := n.headingLevel()
		if level == 0 || level > 3 || n.holds.text > maxHeadingBytes {
			return n.kind <= foreign && n.holds.headings > 0
		}
		text := fold(n.line())
		if n.target() == "/" {
			site = text // a logo
		}
		if text == "" || text == site {
			return false
		}
		if first == nil && n.shownIn(article) {
			first = n
		}
		if n.tag == atom.H1 && firstH1 == nil && n.shownIn(page) && n.holds.h1s > 0 {
			firstH1 = n
		}
		own := n.tag == atom.H1 && article.tag == atom.Article && n.shownIn(article)
		for _, title := range stated {
			if (own || len(text)*2 > len(title)) && strings.Contains(title, text) && (repeated == nil || n.tag == atom.H1 && repeated.tag != atom.H1) {
				repeated = n
			}
		}
		return false
	})
	title := withoutSite(t.first(names...), site+fold(hostOf(t.address())))
	switch {
	case repeated != nil:
		return repeated.line(), repeated
	case firstH1 != nil && (t.first(names[:2]...) == "" && len(title) < 30 || firstH1.holds.text*2 > len(title)):
		return firstH1.line(), firstH1
	case first != nil && site != "" && fold(title) == site:
		return first.line(), first
	}
	return title, nil
}

// withoutSite drops the site's name, which is known in folded form, from either end of a title.
func withoutSite(title, site string) string {
	for _, separator := range []string{" | ", " - ", " – ", " — ", " · ", " :: ", ": "} {
		if i := strings.LastIndex(title, separator); i > 0 {
			if tail := title[i+len(separator):]; strings.Contains(site, fold(tail)) || separator == " | " && len(tail) < i {
				return title[:i]
			}
		}
		if head, rest, ok := strings.Cut(title, separator); ok && len(head) > 3 && strings.HasPrefix(site, fold(head)) {
			return rest
		}
	}
	return title
}

func hostOf(address string) string {
	_, rest, _ := strings.Cut(address, "://")
	host, _, _ := strings.Cut(rest, "/")
	return host
}

// fold keeps letters and digits, in lower case, so that titles compare despite their typography.
func fold(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}
