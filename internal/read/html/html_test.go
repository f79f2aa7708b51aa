package html_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/html"
	"github.com/dossier-cti/dossier/internal/read/metadata"
)

const prose = "<p>The group sent invoices to three shipping firms, and stole their mail for most of a year.</p>"

func read(t *testing.T, source string) *draft.Draft {
	t.Helper()
	d, err := html.Read(source)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestStructure(t *testing.T) {
	for source, want := range map[string]string{
		"<h2>A</h2><div>b</div><div>c<br>d</div><ul><li><p>e</p><ul><li>f</ul></ul>":                                                  "heading:A|paragraph:b|paragraph:c\nd|item:e|item:f",
		"<p>b<b>a</b>d<wbr>[.]ex&shy;am<span>ple</span>&nbsp;x\n y</p>":                                                               "paragraph:bad[.]example x y",
		"<span>MD5</span><span>d41d8cd98f00b204e9800998ecf8427e</span>":                                                               "paragraph:MD5 d41d8cd98f00b204e9800998ecf8427e",
		`<h1>A</h1><p>b</p><footer>` + prose + `</footer>`:                                                                            "heading:A|paragraph:b",
		"<p>203.0.113.7<sup>4</sup></p>":                                                                                              "paragraph:203.0.113.7 4",
		`<p><a href="https://a.example">A</a> <a href="hxxp://b[.]example">B</a></p>`:                                                 "paragraph:A B (hxxp://b[.]example)",
		`<p><a class="__cf_email__" data-cfemail="016041632f62">[email protected]</a>`:                                                "paragraph:a@b.c",
		"<table><tr><th>A<th>B<tr><td rowspan=2>c<td><p>d<p>e<tr><td>f</table>":                                                       "table-head:A\tB|table-row:c\td\ne|table-row:\tf",
		"<table><tr><td><h2>A</h2><table><tr><td>b<td>c</table></table>":                                                              "heading:A|table-row:b\tc",
		`<pre class="line-numbers">a {<br>  <span class="comment">// b</span>` + "\n}</pre>":                                          "code:a {\n  // b\n}",
		`<pre><span class="lineno">1 </span>a` + "\n" + `<span class="lineno">2 </span>  b</pre>`:                                     "code:a\n  b",
		`<table class="syntaxhighlighter"><tr><td class="gutter"><div>1</div><div>2</div><td><div>a</div> <div>&nbsp;b</div></table>`: "code:a\n b",
		"<code>a:\n  b: 1\n  c: 2</code>":                                                                                             "code:a:\n  b: 1\n  c: 2",
	} {
		if got := outline(read(t, source)); got != want {
			t.Errorf("%s:\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestClutterIsDropped(t *testing.T) {
	for _, clutter := range []string{
		`<nav>NOISE</nav>`, `<div id="cookieBanner">NOISE</div>`, `<div class="share-bar">NOISE</div>`, `<script>NOISE</script>`,
		`<p hidden>NOISE bad[.]example</p>`, `<span style="DISPLAY: none">NOISE</span>`, `<noscript>NOISE</noscript>`,
		`<section id="comments">` + strings.Repeat(prose, 20) + `<pre>NOISE bad[.]example</pre></section>`,
		`<h3>Related articles</h3><ul><li><a href="/a">NOISE</a></ul>`,
		`<div><h3><a href="/a">NOISE</a></h3><p>It calls bad[.]example.</p></div>`,
	} {
		for _, source := range []string{"<article>" + prose + clutter + "</article>", "<body>" + clutter + "<div>" + prose + "</div>"} {
			if got := outline(read(t, source)); strings.Contains(got, "NOISE") || !strings.Contains(got, "invoices") {
				t.Errorf("%.200s:\ngot %.200q", source, got)
			}
		}
	}
}

func TestIndicatorsAreKept(t *testing.T) {
	body := strings.Repeat(prose, 8)
	for _, source := range []string{
		`<article>` + body + `</article><div><h2>IOCs</h2><ul><li>bad[.]example</ul></div>`,
		`<article>` + body + `</article><section><h2>Indicators of compromise</h2><ul><li>bad.example</ul></section>`,
		`<article>` + body + `<aside>It calls bad[.]example</aside></article>`,
		`<article>` + body + `<footer><table><tr><td>bad[.]example<td>C2</table></footer></article>`,
		`<article>` + body + `<div class="accordion-body" hidden>bad[.]example</div></article>`,
		`<article>` + body + `<div class="related-iocs">bad.example</div></article>`,
		`<article>` + body + `<section id="cookie-theft"><h2>Cookie theft</h2>bad.example</section></article>`,
		`<article>` + body + `<table><tr><td class="comment">bad.example<td>C2</table></article>`,
		`<article>` + body + `<textarea readonly>bad[.]example</textarea></article>`,
		`<form><div class="sidebar-layout">` + body + `<p>bad.example</div></form><p>Contact us`,
		`<main><div>` + body + `</div><div><ul><li><a href="https://lookup.example/">bad.example</a></ul></div></main>`,
		`<article>` + body + `<h2>Related</h2><p>Also bad.example</p></article>`,
		`<article>` + body + `<div><h3><a href="https://lookup.example/T1">Phishing</a></h3><p>From bad.example</p></div></article>`,
		`<noscript>` + body + `<p>bad.example</noscript>`,
	} {
		if got := strings.ReplaceAll(outline(read(t, source)), "[.]", "."); !strings.Contains(got, "bad.example") {
			t.Errorf("lost in %s", strings.ReplaceAll(source, body, "…"))
		}
	}
}

func TestMetadata(t *testing.T) {
	april := time.Date(2023, 4, 7, 0, 0, 0, 0, time.UTC)
	for source, want := range map[string]intel.Metadata{
		`<title>Copper Moth - Harbour</title><meta property="og:site_name" content="Harbour"><link rel="canonical" href="https://h.example/a">
		<meta property="article:published_time" content="2023-04-07T23:00:00-08:00">` + prose: {
			Title: "Copper Moth", Publisher: "Harbour", Published: april, URL: "https://h.example/a",
		},
		`<script type="application/ld+json">{"@graph":[{"headline":"Moth &amp; Co","datePublished":"2023-04-07","publisher":{"name":"Harbour"}}]}
		</script>` + prose: {Title: "Moth & Co", Publisher: "Harbour", Published: april},
		`<header><a href="/">Home</a><span>TLP:GREEN</span></header><aside><a href="/b">TLP:RED Other</a><time>2024-01-01</time></aside>
		<article><h1>Copper Moth</h1><time datetime="2023-04-07">Friday</time>` + prose + `</article><footer>© 2024 Harbour Ltd.</footer>`: {
			Title: "Copper Moth", Publisher: "Harbour", Published: april, TLP: intel.TLPGreen,
		},
		`<article>` + prose + `<p>It began on <time>7 April 2023</time> at sea.</p></article><aside>Last week: a TLP:RED report</aside>`: {},
	} {
		d := read(t, source)
		if got := metadata.Find(d.Document(), d, nil); got != want {
			t.Errorf("%s:\n got %+v\nwant %+v", source, got, want)
		}
	}
}

func TestCostlyPagesAreRefused(t *testing.T) {
	var unclosed strings.Builder
	for i := range 400 {
		unclosed.WriteString(`<b id="` + strings.Repeat("x", i) + `">`)
	}
	for _, source := range []string{strings.Repeat("<div>", 10_000), "<p>" + unclosed.String() + strings.Repeat("<p>x", 10_000), "<p" + strings.Repeat(" ", 32<<20) + ">"} {
		if _, err := html.Read(source); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("got %v", err)
		}
	}
}

// FuzzRead checks that nothing later on a page loses a table of indicators or splits its value.
func FuzzRead(f *testing.F) {
	f.Add(`<div class="comments">` + prose + `</div>`)
	f.Add(`<article><h1>A</h1>` + prose + `</article>`)
	f.Fuzz(func(t *testing.T, rest string) {
		d, err := html.Read(`<table><tr><td>C2<td>bad<wbr>[.]example</table>` + rest)
		if err == nil && !strings.Contains(outline(d), "bad[.]example") {
			t.Errorf("got %q", outline(d))
		}
	})
}

// outline shows each block as its kind and text.
func outline(d *draft.Draft) string {
	doc := d.Document()
	var blocks []string
	for _, b := range doc.Blocks {
		blocks = append(blocks, string(b.Kind)+":"+doc.Slice(b.Span))
	}
	return strings.Join(blocks, "|")
}
