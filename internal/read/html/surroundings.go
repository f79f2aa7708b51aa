package html

import (
	"cmp"
	"strings"
	"time"

	"golang.org/x/net/html/atom"

	"github.com/dossier-cti/dossier/internal/read/metadata"
)

// surroundings is what a page shows about its article, outside the article's text.
type surroundings struct {
	margins   []string
	published time.Time
}

const (
	// maxNoticeBytes is more than a marking or copyright notice takes.
	maxNoticeBytes = 600
	maxBylineBytes = 160
)

func readSurroundings(page, article, headline *node) surroundings {
	var s surroundings
	var marked, shown time.Time
	// A date that is not marked up as one counts only between the headline and the article.
	inByline := false
	var visit func(n *node, written bool, place kind)
	visit = func(n *node, written bool, place kind) {
		// Whether a menu or sidebar is about other pages shows in its links.
		if n.kind > foreign || n.kind >= sidebar && n.holds.links > 0 && n != headline && !isBanner(n) {
			return
		}
		place = max(place, n.kind)
		written = (written || n == article) && n.kind == content
		inByline = n == headline || inByline && n != article
		if place <= margin && marked.IsZero() {
			marked = markedDate(n)
		}
		if text := notice(n, written); text != "" {
			if isMarking(text, place) || place <= margin && isCopyright(text) {
				s.margins = append(s.margins, text)
			}
			if inByline && place <= margin {
				shown = cmp.Or(shown, metadata.Dateline(text))
			}
		}
		for _, child := range n.children {
			visit(child, written, place)
		}
	}
	visit(page, false, content)
	s.published = cmp.Or(marked, shown)
	return s
}

// isBanner accepts a site's header, footer or bar of links, any of which may show the page's marking.
func isBanner(n *node) bool { return n.tag == atom.Header || n.tag == atom.Footer || n.tag == atom.Nav }

// notice returns the text of a picture or short block that the draft lacks.
func notice(n *node, written bool) string {
	if n.tag == atom.Img && !n.inLink {
		return n.attribute("alt")
	}
	if written || !isBlock(n.tag) && n.kind == content {
		return ""
	}
	if own := inlineText(n); own.text == own.links || own.text > maxNoticeBytes {
		return ""
	}
	var text strings.Builder
	n.walk(func(c *node) bool {
		if c != n && (isBlock(c.tag) || c.kind > margin) {
			return false
		}
		if c.text == "" {
			text.WriteByte(' ')
		}
		// A link's text describes the page that it leads to.
		if !c.inLink || !isMarking(c.text, content) {
			text.WriteString(c.text)
		}
		return true
	})
	return strings.Join(strings.Fields(text.String()), " ")
}

// isMarking takes from a sidebar or menu only a marking that stands alone.
func isMarking(text string, place kind) bool {
	return strings.Contains(strings.ToUpper(text), "TLP") && (place <= margin || len(text) <= len("TLP: AMBER + STRICT"))
}

func isCopyright(text string) bool {
	return strings.Contains(text, "©") || strings.Contains(text, "Copyright")
}

// markedDate returns the date in an element that is marked up as the date of publication.
func markedDate(n *node) time.Time {
	if n.text != "" || !n.isShort(maxBylineBytes) || n.inData {
		return time.Time{}
	}
	names := strings.ToLower(n.attribute("class") + " " + n.attribute("itemprop"))
	published := strings.Contains(names, "publish")
	if !published && (strings.Contains(names, "update") || strings.Contains(names, "modif")) {
		return time.Time{}
	}
	if n.tag == atom.Time {
		if !published && isOtherDate(n.parent) {
			return time.Time{}
		}
		return cmp.Or(metadata.ParseDate(n.attribute("datetime")), metadata.ParseDate(n.line()))
	}
	if published || strings.Contains(names, "date") || strings.Contains(names, "byline") || strings.Contains(names, "submitted") {
		return metadata.Dateline(n.line())
	}
	return time.Time{}
}

// isOtherDate reports whether the element around a <time> is a sentence of the story, or a notice of revision.
func isOtherDate(around *node) bool {
	inText := around.tag == atom.P || around.tag == atom.Li && !around.within(func(n *node) bool { return n.tag == atom.Header })
	if !around.isShort(maxBylineBytes) {
		return inText
	}
	line := around.line()
	if strings.HasPrefix(line, "Updated") || strings.HasPrefix(line, "Last ") {
		return true
	}
	return inText && !metadata.ParseDate(line).Equal(metadata.Dateline(line))
}
