package markdown_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/markdown"
)

func read(t *testing.T, source string) *draft.Draft {
	t.Helper()
	d, err := markdown.Read(source)
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func TestValuesAreUnharmed(t *testing.T) {
	for _, value := range []string{
		`C:\Users\<name>\_cache\*.tmp`, `C:\$Recycle.Bin`, `C:\_x`, `C:\Program Files\_moth`, `C:\Temp\`, `%TEMP%\~a.tmp`,
		`\\host\share`, `\\203.0.113.7`, `\\.\pipe\moth_1`, `HKCR\*\shell`, `Global\{A-B}`, `Global\_moth`, `C:\PROGRA~1\A~1`,
		`bad[.]example`, `bad[.](example)`, `hxxp[:]//bad[.]example/?a=1&copy=2`, `*.bad.example and *.worse.example`,
		`__init__.py`, `_MOTH_MUTEX_`, `a_b_c.exe and d_e_`, `192.168.*.*`, `<script>alert(1)</script> runs`,
	} {
		for _, frame := range []string{"It uses %\nand more.", "- **%**", "|A|\n|-|\n| % |", "It uses `%`."} {
			if strings.ContainsAny(value[:1]+value[len(value)-1:], "*") && strings.Contains(frame, "*") {
				continue
			}
			source := strings.Replace(frame, "%", value, 1)
			if got := outline(read(t, source)); !strings.Contains(got, value) || strings.Contains(got, "**") || strings.Contains(got, "`") {
				t.Errorf("%q: got %q", source, got)
			}
		}
	}
}

func TestMarkup(t *testing.T) {
	for source, want := range map[string]string{
		"# A\r\n\r\nb\r\nc\r\n\r\n1. d\r\n   - e":                    "heading:A|paragraph:b\nc|item:d|item:e",
		"```yara\nrule a {\n\t$b = \"<b>\\\\\"\n}\n```":              "code:rule a {\n\t$b = \"<b>\\\\\"\n}",
		"|A|B|\n|-|-|\n|c<br>d|e \\| f|g|":                           "table-head:A\tB|table-row:c\nd\te | f\tg",
		"*a* __b c__ _bad[.]example_, ~~d~~ **_e_**: &amp;":          "paragraph:a b c bad[.]example, d e: &",
		`bad\[.\]example a\_b.exe C:\\Temp\\c\_d`:                    `paragraph:bad[.]example a_b.exe C:\Temp\c_d`,
		"[View](hxxps://bad[.]example/x) [b](https://b.example)":     "paragraph:View (hxxps://bad[.]example/x) b",
		"a ![b](c.png){:class=\"d\"} <https://e.example/f_g_>":       "paragraph:a https://e.example/f_g_",
		"[C2]: 203.0.113.7":                                          "paragraph:[C2]: 203.0.113.7",
		"<table><tr><td>a</td><td>b</td></tr></table>\n\n<!-- c -->": "table-row:a\tb",
		"<Task>\n  <Command>a.exe</Command>\n</Task>":                "code:<Task>\n  <Command>a.exe</Command>\n</Task>",
		"<p align=center><iframe src=a>\n\nb":                        "code:<p align=center><iframe src=a>|paragraph:b",
		"---\nA rule, then text.\n\n---\nb":                          "paragraph:A rule, then text.|paragraph:b",
		"---\niocs:\n  - bad[.]example\n---\nb":                      "paragraph:b|code:iocs:\n  - bad[.]example",
	} {
		if got := outline(read(t, source)); got != want {
			t.Errorf("%q:\n got %q\nwant %q", source, got, want)
		}
	}
}

func TestFrontMatter(t *testing.T) {
	want := intel.Metadata{Title: "Moth: a study", Published: time.Date(2023, 4, 7, 0, 0, 0, 0, time.UTC), TLP: intel.TLPAmber}
	for _, source := range []string{
		"---\nTitle: Moth: a study\ndate: 2023-04-07 05:00:00 +0300\nheader:\n  title: no\ntlp: amber\n---\nText",
		"---\ntitle: >\n  Moth: a\n  study\ndate: April 7, 2023\nclassification: 'TLP:AMBER'\n---\n# Moth: a study\nText",
		"+++\ntitle = \"Moth: a study\"\ndate = 2023-04-07\ntlp = \"AMBER\"\n+++\nText",
	} {
		if d := read(t, source); d.Stated != want || outline(d) != "heading:Moth: a study|paragraph:Text" {
			t.Errorf("%q: got %+v, %q", source, d.Stated, outline(d))
		}
	}
}

func TestCostlyTextsAreRefused(t *testing.T) {
	for _, source := range []string{
		strings.Repeat(">", 10_000) + " a",
		strings.Repeat("- ", 10_000) + "a",
		strings.Repeat("|a", 2000) + "\n" + strings.Repeat("|-", 2000) + strings.Repeat("\nb", 2000),
	} {
		if _, err := markdown.Read(source); err == nil || !strings.Contains(err.Error(), "limit") {
			t.Errorf("%.20q: got %v", source, err)
		}
	}
}

// FuzzFencedCode checks that any printable line comes through a fence unchanged.
func FuzzFencedCode(f *testing.F) {
	f.Add(`$a = "</pre>&amp;\\*_[x](y)"`)
	f.Fuzz(func(t *testing.T, line string) {
		if strings.ContainsFunc(line, func(r rune) bool { return r < ' ' || r > '~' }) {
			t.Skip()
		}
		code := "a " + line + " b"
		if got := outline(read(t, "```\n"+code+"\n```")); got != "code:"+code {
			t.Errorf("got %q", got)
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
