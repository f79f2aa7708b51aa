// Package html reads the article on a web page and leaves out the site around it.
//
// It finds the densest run of prose, widens that for as long as it gains more
// prose than links, and then as far as any indicators. Where it must choose, it
// keeps clutter rather than lose an indicator.
package html

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/read/draft"
)

// Read drafts the article on a page.
func Read(source string) (*draft.Draft, error) {
	page, err := parse(source)
	if err != nil {
		return nil, err
	}
	article := findArticle(page)
	d := &draft.Draft{}
	tags := readTags(page)
	title, headline := findTitle(page, article, tags)
	w := writer{draft: d}
	if headline != nil && !headline.shownIn(article) {
		d.Heading(1, title)
	}
	w.children(article)
	w.flush()
	if err := checkWall(tags["<title>"], d); err != nil {
		return nil, err
	}
	around := readSurroundings(page, article, headline)
	d.Margins = around.margins
	// The window's title may hold a marking that the headline lacks.
	if strings.Contains(tags["<title>"], "TLP") {
		d.Margins = append(d.Margins, tags["<title>"])
	}
	d.Stated = tags.stated(title, around.published)
	return d, nil
}

// Append adds all the visible text of a fragment to a draft, without looking for an article in it.
func Append(d *draft.Draft, fragment string) error {
	page, err := parse(fragment)
	if err != nil {
		return err
	}
	page.walk(func(n *node) bool {
		if n.kind != invisible && n.kind != hidden {
			n.kind = content
		}
		return true
	})
	w := writer{draft: d}
	w.children(page)
	w.flush()
	return nil
}
