package feed

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/dossier-cti/dossier/intel"
)

const address = "https://feeds.fenwick.example/all.xml"

func rss(items string) string {
	return `<rss version="2.0"><channel><title>Fenwick Labs</title><link>https://fenwick-blog.example/</link>` + items + `</channel></rss>`
}

func parsed(t *testing.T, url, text string) *Feed {
	t.Helper()
	f, err := Parse(&intel.Original{Name: "feed.xml", URL: url, Data: []byte(text)})
	if err != nil {
		t.Fatal(err)
	}
	return f
}

func TestOnlyAFeedsOwnLinksAreFollowedUnasked(t *testing.T) {
	for link, want := range map[string]string{
		"/posts/1":                               "own https://feeds.fenwick.example/posts/1",
		"https://www.Fenwick.example/1":          "own https://www.Fenwick.example/1",
		"https://ana:pw@fenwick-blog.example/1":  "own https://fenwick-blog.example/1",
		"https://fenwick.example.evil.example/1": "other https://fenwick.example.evil.example/1",
		"https://fenwick.example@evil.example/1": "other https://evil.example/1",
		"//evil.example/1":                       "other https://evil.example/1",
		"file:///notes.txt":                      "none ",
		"javascript:alert(1)":                    "none ",
	} {
		text := rss("<item><title>Heron</title><link>" + link + "</link></item>")
		item, got := parsed(t, address, text).Items[0], "none"
		if item.Follows("") {
			got = "own"
		} else if item.Follows(Any) {
			got = "other"
		}
		if got += " " + item.Link; got != want {
			t.Errorf("%s: got %q, want %q", link, got, want)
		}
		if item.Follows(None) || parsed(t, "", text).Items[0].Follows(Site) {
			t.Errorf("%s is followed from a file, or against the user's wish", link)
		}
	}
}

func TestRelativeLinks(t *testing.T) {
	for text, want := range map[string]string{
		rss("<item><link>heron</link></item>"): "https://feeds.fenwick.example/moved/heron",
		`<feed xmlns="http://www.w3.org/2005/Atom" xml:base="https://fenwick.example/a/"><entry xml:base="b/"><link href="heron"/></entry></feed>`: "https://fenwick.example/a/b/heron",
		`<feed xmlns="http://www.w3.org/2005/Atom"><entry><link rel="replies" href="/talk"/><link href="/heron"/></entry></feed>`:                  "https://feeds.fenwick.example/heron",
		rss("<item><guid>https://fenwick.example/heron</guid></item>"):                                                                             "https://fenwick.example/heron",
	} {
		f, err := Parse(&intel.Original{URL: address, FileName: "/moved/all.xml", Data: []byte(text)})
		if err != nil || f.Items[0].Link != want {
			t.Errorf("%s: got %+v, %v", text, f, err)
		}
	}
}

func TestItemsAreToldApart(t *testing.T) {
	text := rss(`<item><guid>1</guid><link>/a</link></item><item><guid>1</guid><link>/b</link></item>
		<item><link>/a</link><title>One</title></item><item><link>/a</link><title>Two</title></item>
		<item><description>x</description></item><item><description>y</description></item>`)
	digests := map[string]bool{}
	for _, url := range []string{address, address, "https://fenwick.example/other.xml"} {
		for _, item := range parsed(t, url, text).Items {
			digests[item.Digest(Site)] = true
		}
	}
	if len(digests) != 12 {
		t.Errorf("six items of two feeds have %d digests", len(digests))
	}
}

func TestAnItemHasItsPublishersDay(t *testing.T) {
	for written, want := range map[string]string{
		"Wed, 16 Aug 2023 01:00:00 +0300": "2023-08-16", "2023-08-16T23:00:00-07:00": "2023-08-16", "Wed, 16 Aug 23 12:00:00 GMT": "2023-08-16",
		"Wed, 05 Jul 2023 12:00:00 GMT": "2023-07-05", "Thu, 01 Jan 1970 00:00:00 GMT": "0001-01-01", "soon": "0001-01-01",
	} {
		if got := parsed(t, address, rss("<item><pubDate>"+written+"</pubDate></item>")).Items[0].published.Format(time.DateOnly); got != want {
			t.Errorf("%s gives %s", written, got)
		}
	}
}

func TestEncodings(t *testing.T) {
	const title = "Цапля"
	text := rss("<item><title>" + title + "\x1b</title></item>")
	cyrillic, _ := charmap.Windows1251.NewEncoder().String(`<?xml version="1.0" encoding="windows-1251"?>` + text)
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(`<?xml version="1.0" encoding="UTF-16"?>` + text)
	for _, form := range []string{text, "\ufeff\r\n<?xml version='1.0' encoding='ISO-8859-1'?>" + text + "<p>cached", cyrillic, wide} {
		if got := parsed(t, address, form).Items[0].title; got != title {
			t.Errorf("%q gives %q", form, got)
		}
	}
}

func TestRefusals(t *testing.T) {
	var namespaces strings.Builder
	for i := range 20_000 {
		fmt.Fprintf(&namespaces, ` xmlns:n%d="x"`, i)
	}
	for want, text := range map[string]string{
		"not an RSS":  "<html><p>A page.",
		"cut short":   rss("<item><title>Heron</title></item>")[:120],
		"deeper":      rss(strings.Repeat("<x:a>", 100_000)),
		"namespaces":  rss("<item" + namespaces.String() + ">" + strings.Repeat("<a/>", 20_000) + "</item>"),
		"base":        rss(`<item xml:base="http://a.example/` + strings.Repeat("a", 100_000) + `">` + strings.Repeat("&lt;a href=x&gt;", 20_000) + "</item>"),
		"larger than": rss(strings.Repeat(" ", maxBytes)),
	} {
		if _, err := Parse(&intel.Original{Data: []byte(text)}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add(rss(`<item><title>A</title><link>/a</link><pubDate>Tue, 04 Mar 2025 10:00:00 GMT</pubDate><description>&lt;p&gt;b</description></item>`))
	f.Add(`<feed xmlns="http://www.w3.org/2005/Atom" xml:base="http://a.example/"><entry><link href="b"/><content type="xhtml"><div>c</div></content></entry></feed>`)
	f.Fuzz(func(t *testing.T, text string) {
		feed, err := Parse(&intel.Original{URL: address, Data: []byte(text)})
		if err != nil {
			return
		}
		for _, item := range feed.Items {
			if item.Link != "" && !strings.HasPrefix(item.Link, "http") || Resembles(item.Text("").Data) {
				t.Errorf("%+v has a link that is not the web's, or is a feed itself", item)
			}
		}
	})
}
