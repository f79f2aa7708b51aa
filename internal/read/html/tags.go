package html

import (
	"cmp"
	"encoding/json"
	"html"
	"strings"
	"time"

	"golang.org/x/net/html/atom"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/metadata"
)

// tags holds the first value of each meta tag by its name in lower case, and
// likewise "<title>", "<canonical>" and JSON-LD's fields as "ld:headline" and so on.
type tags map[string]string

func readTags(page *node) tags {
	t := tags{}
	page.walk(func(n *node) bool {
		switch {
		case n.tag == atom.Meta:
			t.set(cmp.Or(n.attribute("property"), n.attribute("name"), n.attribute("itemprop")), n.attribute("content"))
		case n.tag == atom.Link && strings.EqualFold(n.attribute("rel"), "canonical"):
			t.set("<canonical>", n.attribute("href"))
		case n.tag == atom.Title:
			t.set("<title>", n.line())
		case n.tag == atom.Script && n.attribute("type") == "application/ld+json":
			var data any
			if json.Unmarshal([]byte(n.line()), &data) == nil {
				t.readLinkedData(data)
			}
		}
		return n.tag != atom.Svg && n.kind != foreign && n.kind != comments
	})
	return t
}

func (t tags) set(name, value string) {
	if name = strings.ToLower(name); t[name] == "" {
		t[name] = strings.Join(strings.Fields(value), " ")
	}
}

// readLinkedData takes the fields of the page's own objects, and not of the lists of other articles within them.
func (t tags) readLinkedData(data any) {
	switch data := data.(type) {
	case []any:
		for _, item := range data {
			t.readLinkedData(item)
		}
	case map[string]any:
		t.readLinkedData(data["@graph"])
		if publisher, ok := data["publisher"].(map[string]any); ok {
			data["publisher"] = publisher["name"]
		}
		for _, field := range []string{"headline", "datePublished", "publisher"} {
			if value, ok := data[field].(string); ok {
				t.set("ld:"+field, html.UnescapeString(value))
			}
		}
	}
}

func (t tags) first(names ...string) string {
	for _, name := range names {
		if t[name] != "" {
			return t[name]
		}
	}
	return ""
}

func (t tags) address() string {
	if canonical := t["<canonical>"]; strings.HasPrefix(canonical, "http") {
		return canonical
	}
	return t["og:url"]
}

func (t tags) publisher() string {
	return t.first("og:site_name", "ld:publisher", "publisher", "dc.publisher", "dcterms.publisher", "citation_publisher")
}

// stated returns the page's metadata. The date shown on the page counts if no tag gives one.
func (t tags) stated(title string, shown time.Time) intel.Metadata {
	m := intel.Metadata{Title: title, Publisher: t.publisher(), URL: t.address(), TLP: metadata.ParseTLP(t.first("tlp", "classification"))}
	for _, name := range []string{
		"article:published_time", "ld:datepublished", "datepublished", "og:published_time", "citation_publication_date",
		"dcterms.issued", "dc.date.issued", "pubdate", "publishdate", "publish-date", "publish_date", "published_date", "dc.date", "date",
	} {
		m.Published = cmp.Or(m.Published, metadata.ParseDate(t[name]))
	}
	m.Published = cmp.Or(m.Published, shown)
	return m
}
