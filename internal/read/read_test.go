package read_test

import (
	"bytes"
	"context"
	"errors"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/japanese"
	utf "golang.org/x/text/encoding/unicode"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read"
	"github.com/dossier-cti/dossier/internal/read/docx/docxtest"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

const page = "<!DOCTYPE html><html><body><p>It calls bad[.]example.</p></body></html>"

func stream(name, content string) (*intel.Document, error) {
	return read.New(read.Options{}).Stream(context.Background(), name, strings.NewReader(content))
}

func TestFormatGoesByContentThenName(t *testing.T) {
	for _, c := range []struct{ name, content, format string }{
		{"page.txt", page, "html"},
		{"page.pdf", page, "html"},
		{"-", "<!-- saved from url=(0014)about:internet -->\n" + page, "html"},
		{"-", `<?xml version="1.0"?>` + page, "html"},
		{"-", "<h1>Title</h1><p>Text</p>", "html"},
		{"-", "<article><h2>Title</h2></article>", "html"},
		{"PART.HTM", "Some <b>text</b>", "html"},
		{"notes.html", "one\ntwo", "text"},
		{"report.bin", string(docxtest.New(docxtest.Paragraph("Text"))), "docx"},
		{"a.md", "<div align=center>Logo</div>\n\n# Title", "markdown"},
		{"-", "---\ntitle: A\n---\nText", "markdown"},
		{"-", "# Title\n\n## Section\n", "markdown"},
		{"-", "# a blocklist\nbad.example\n", "text"},
		{"a.txt", "<script>alert(1)</script> was injected.", "text"},
		{"a.txt", "<html> is how the lure starts.", "text"},
		{"-", "The lure is <html><svg onload=x></svg></html>", "text"},
		{"-", "MZ headers were removed.", "text"},
		{"-", "The file starts with %PDF-1.7 and is a script.", "text"},
		{"-", "type,value\nip,203.0.113.7\n", "text"},
		{"iocs.json", `{"ip": ["203.0.113.7"]}`, "text"},
		{"-", "Contents\x08\nIntroduction to the campaign\x08\n", "text"},
	} {
		doc, err := stream(c.name, c.content)
		if err != nil || doc.Source.Format != c.format {
			t.Errorf("%s %.40q: got %+v, %v; want %s", c.name, c.content, doc, err, c.format)
		}
	}
}

func TestEncodings(t *testing.T) {
	long := strings.Repeat("Plain words. ", 400)
	for _, c := range []struct {
		encoding      encoding.Encoding
		content, want string
	}{
		{utf.UTF8, long + "Café", "Café"},
		{utf.UTF8, "It calls \x1b[1;31mbad.example\x1b[0m", "calls bad.example"},
		{utf.UTF8BOM, "<html><p>Café</p></html>", "Café"},
		{utf.UTF16(utf.LittleEndian, utf.UseBOM), "Café “x”", "Café “x”"},
		{utf.UTF16(utf.BigEndian, utf.UseBOM), "<html><p>Café</p></html>", "Café"},
		{utf.UTF16(utf.LittleEndian, utf.IgnoreBOM), "It calls bad.example", "It calls bad.example"},
		{utf.UTF16(utf.BigEndian, utf.IgnoreBOM), "The café is “closed” today", "“closed” today"},
		{charmap.Windows1251, "<html><script>" + long + `</script><meta charset="windows-1251"><p>Цапля</p></html>`, "Цапля"},
		{charmap.Windows1252, long + "Café “x”", "Café “x”"},
		{japanese.ShiftJIS, `<html><meta charset="shift_jis"><p>攻撃</p></html>`, "攻撃"},
		{utf.UTF8, `<html><meta charset="iso-8859-1"><p>Café</p></html>`, "Café"},
	} {
		encoded, _ := c.encoding.NewEncoder().String(c.content)
		doc, err := stream("-", encoded)
		if err != nil || !strings.HasSuffix(doc.Text, c.want) || doc.Unread != nil {
			t.Errorf("%v: got %+v, %v", c.encoding, doc, err)
		}
	}
	if doc, err := stream("-", "Café and a stray \xff byte"); err != nil || len(doc.Unread) != 1 {
		t.Errorf("an undecodable byte gave %+v, %v", doc, err)
	}
}

func TestRefusals(t *testing.T) {
	word := string(docxtest.New(docxtest.Paragraph("Text")))
	encrypted, _ := utf.UTF16(utf.LittleEndian, utf.IgnoreBOM).NewEncoder().String("EncryptedPackage")
	for _, c := range []struct{ content, want string }{
		{"", "empty"},
		{"\ufeff \r\n", "empty"},
		{"<html><script>load()</script></html>", "no text"},
		{word[:len(word)/2], "truncated"},
		{"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + encrypted, "password"},
		{string(docxtest.Zip(map[string]string{"a.txt": "text"})), "archive (ZIP)"},
		{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", "image is damaged"},
		{"\x00\x00\x00\x18ftypheic\x00\x00\x00\x00mif1heic", "image (HEIC)"},
		{`{\rtf1 Text}`, "RTF"},
		{`<?xml version="1.0"?><rss version="2.0"><channel/></rss>`, "feed"},
		{`<feed xmlns="http://www.w3.org/2005/Atom"><title>A</title></feed>`, "feed"},
		{"\x00\x01\x02\x03\x04", "unknown type"},
	} {
		_, err := stream("secret-name", c.content)
		if err == nil || !strings.Contains(err.Error(), c.want) || strings.Contains(err.Error(), "secret-name") {
			t.Errorf("%.30q: got %v, want %q", c.content, err, c.want)
		}
	}
}

func TestWallsAreNamed(t *testing.T) {
	for content, want := range map[string]string{
		"<title>Just a moment...</title><noscript>Enable JavaScript and cookies to continue</noscript>":                     "check for robots",
		"<title>Attention Required! | Acme</title><p>Scan your device for malware. Your IP: 203.0.113.7":                    "check for robots",
		"<title>heron.example</title><h1>heron.example</h1><p>Verifying you are human. This may take a few seconds.":        "check for robots",
		"<title>Acme</title><h1>We value your privacy</h1><p>We and our partners store cookies.</p><button>Accept</button>": "consent",
		"<title>Sign in - Acme Portal</title><form><label>Email</label></form>":                                             "log in",
		"<title>Acme</title><noscript>You need to enable JavaScript to run this app.</noscript><div id=root></div>":         "scripts",
		"<title>Just a moment</title><p>The lure imitates a well-known check.":                                              "",
		"<title>Access denied</title><p>It calls bad[.]example.":                                                            "",
		"<title>Heron</title><p>We use cookies.</p><p>It calls 203.0.113.7.":                                                "",
		"<title>Access denied: how Heron locks accounts</title><p>It guesses passwords.":                                    "",
		"<title>Heron</title><p>We use cookies.</p><p>" + strings.Repeat("It flew south. ", 200):                            "",
	} {
		if _, err := stream("a.html", content); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("%.80q: got %v, want %q", content, err, want)
		}
	}
}

func TestFile(t *testing.T) {
	limits := limit.Default()
	limits.FileBytes, limits.TextBytes, limits.Lines, limits.Cells = 100, 50, 3, 2
	r := read.New(read.Options{Limits: limits})
	dir := t.TempDir()
	for name, content := range map[string]string{"ok": "abc", "wide.csv": "a,b,c,d", "tall": "a\nb\nc\fd\n", "long": strings.Repeat("a ", 30), "huge": strings.Repeat("a ", 60)} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	path := filepath.Join(dir, "ok")
	want := intel.Source{Name: path, Format: "text", Size: 3, SHA256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"}
	if doc, err := r.File(t.Context(), path); err != nil || doc.Source != want {
		t.Errorf("got %+v, %v", doc, err)
	}
	for name, want := range map[string]string{"": "directory", "tall": "limit of 3 lines", "wide.csv": "2 table cells", "long": "limit of 50", "huge": "limit of 100", "missing": "file"} {
		if _, err := r.File(t.Context(), filepath.Join(dir, name)); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), dir) {
			t.Errorf("%q: got %v, want %q", name, err, want)
		}
	}
}

func TestStreamStopsWithItsContext(t *testing.T) {
	in, out := io.Pipe()
	defer func() { _ = out.Close() }()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := read.New(read.Options{}).Stream(ctx, "-", in); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

type brokenPublishers struct{}

func (brokenPublishers) PublisherOfHost(string) (string, bool) { panic("two\nlines") }
func (brokenPublishers) PublisherNamed(string) (string, bool)  { panic("two\nlines") }

func TestPanicBecomesTheInputsError(t *testing.T) {
	_, err := read.New(read.Options{Publishers: brokenPublishers{}}).Stream(t.Context(), "-", strings.NewReader("Copper Moth Returns"))
	if err == nil || strings.Contains(err.Error(), "\n") {
		t.Errorf("got %v", err)
	}
}

func TestURLKeepsNoCredentialsAndFollowsNoLinks(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if user, _, _ := r.BasicAuth(); r.URL.Path != "/post" || user != "ann" {
			t.Errorf("unexpected request for %s by %q", r.URL, user)
		}
		w.Header().Set("Content-Type", "text/html; charset=windows-1251")
		_, _ = io.WriteString(w, `<link rel=canonical href="https://other.example/a"><meta http-equiv=refresh content="0;/b"><img src="/c"><p>`+"\xc4\xe0")
	}))
	defer server.Close()
	doc, err := read.New(read.Options{}).URL(t.Context(), strings.Replace(server.URL, "//", "//ann:secret@", 1)+"/post")
	if want := server.URL + "/post"; err != nil || doc.URL != want || doc.Source.Name != want || doc.Text != "Да" {
		t.Errorf("got %+v, %v", doc, err)
	}
}

func TestSupported(t *testing.T) {
	for name, want := range map[string]bool{"a.PDF": true, "b/c.Md": true, "a.docx": true, "a.doc": false, "a.stix.json": false, "README": false} {
		if read.Supported(name) != want {
			t.Errorf("Supported(%q) is not %v", name, want)
		}
	}
}

// FuzzStream checks Document's promises, and that no parser panics.
func FuzzStream(f *testing.F) {
	f.Add("a.html", []byte(`<title>A | B</title><h1>A</h1><table><tr><td rowspan=2>x<td><pre>y</pre></table><footer>© 2023 B TLP:RED`))
	f.Add("a.md", []byte("---\ntitle: A\n---\n**a** [b](hxxp://c) `d` \\_ <b>e</b>\n\n|a|b|\n|-|-|\n|c|d|e|"))
	f.Add("a.txt", []byte("Copper Moth\nacme.example/blog/copper-moth\nBy Ann | 7 April 2023\nTLP:RED, TLP:AMBER\nCopyright 2023 Acme"))
	f.Fuzz(func(t *testing.T, name string, data []byte) {
		if bytes.Contains(data, []byte("%PDF-")) {
			t.Skip()
		}
		doc, err := stream(name, string(data))
		if err != nil {
			if strings.Contains(err.Error(), "bug in") || strings.Contains(err.Error(), "\n") {
				t.Fatal(err)
			}
			return
		}
		fields := doc.Title + doc.Publisher + doc.URL
		if !utf8.ValidString(doc.Text+fields) || strings.ContainsFunc(fields, unicode.IsControl) {
			t.Fatalf("unprintable: %+v", doc)
		}
		end := 0
		for _, block := range doc.Blocks {
			if block.Start < end || strings.TrimSpace(doc.Slice(block.Span)) == "" {
				t.Fatalf("block %+v is misplaced in %q", block, doc.Text)
			}
			end = block.End
		}
	})
}

func TestMarkingsInOddPlaces(t *testing.T) {
	for name, content := range map[string]string{
		"table.md":   "| TLP | Date |\n|---|---|\n| RED | 2024-03-05 |",
		"sheet.csv":  "indicator,tlp\n203.0.113.9,green\n203.0.113.10,red",
		"title.html": "<html><title>[TLP:RED] Heron</title><h1>Heron</h1><p>It flew.</p></html>",
		"spaced.txt": "T L P : R E D\n\nIt flew.",
		"long.txt":   "Traffic Light Protocol (TLP): RED\n\nIt flew.",
	} {
		doc, err := read.New(read.Options{}).Stream(t.Context(), name, strings.NewReader(content))
		if err != nil || doc.TLP != intel.TLPRed || strings.Contains(doc.Title, "RED") {
			t.Errorf("%s: got %+v, %v", name, doc, err)
		}
	}
}

func TestTruncatedPageIsNamed(t *testing.T) {
	const page = "<!doctype html><p>It flew south.</p><p>It came back.</p>"
	for content, gaps := range map[string]int{page: 0, page[:len(page)-9]: 1} {
		doc, err := read.New(read.Options{}).Stream(t.Context(), "a.html", strings.NewReader(content))
		if err != nil || len(doc.Unread) != gaps {
			t.Errorf("%q: got %+v, %v", content, doc, err)
		}
	}
}
