package scan_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/read/draft"
)

const (
	md5    = "4f1c7e90b2d3a586c9e0147d3b8a6f25"
	other  = "a83d05c6e1f94b27d8c03e5a9f716b42"
	sha1   = "7c2e9b04d1a6f835e0b7c49d2a5f1386e9d0c7b4"
	sha256 = md5 + other
)

func values(matches []scan.Match) []string {
	var found []string
	for _, m := range matches {
		if m.Doubt == "" {
			found = append(found, m.Value)
		}
	}
	return found
}

// TestSpellings tries each value alone, at the start, in the middle, at the end and repeated.
func TestSpellings(t *testing.T) {
	for _, c := range []struct {
		written, value string
		kind           scan.Kind
	}{
		{"198.51.100[.]7", "198.51.100.7", scan.IPv4},
		{"198 [.] 51 [.] 100 [.] 7", "198.51.100.7", scan.IPv4},
		{"198.051.100.007", "198.51.100.7", scan.IPv4},
		{"198.51.100.0/25", "198.51.100.0/25", scan.IPv4},
		{"2001:DB8:0::1F", "2001:db8::1f", scan.IPv6},
		{"2001[:]db8[:]4::/48", "2001:db8:4::/48", scan.IPv6},
		{"heron[.example", "heron.example", scan.Domain},
		{"heron.]example", "heron.example", scan.Domain},
		{"198[,]51[,]100[,]7", "198.51.100.7", scan.IPv4},
		{"hxxp://heron[.]example/it's/a.exe", "http://heron.example/it's/a.exe", scan.URL},
		{"Heron(dot)example", "heron.example", scan.Domain},
		{"sync-\nheron[.]example", "sync-heron.example", scan.Domain},
		{"heron[.]\nexample", "heron.example", scan.Domain},
		{"he\u200bron{.}example", "heron.example", scan.Domain},
		{"héron[.]example", "xn--hron-bpa.example", scan.Domain},
		{"heron[.]org[.]za", "heron.org.za", scan.Domain},
		{"hXXps[://]Heron[.]example:8443/A/b?c=d,e", "https://heron.example:8443/A/b?c=d,e", scan.URL},
		{"http://[2001:db8::1]:81/x", "http://[2001:db8::1]:81/x", scan.URL},
		{`http:\/\/heron.example\/a\/b`, "http://heron.example/a/b", scan.URL},
		{"hxxp://heron[.]example/a_(b)", "http://heron.example/a_(b)", scan.URL},
		{"hxxp://heron[.]example/gate.php?\nid=7&os=win", "http://heron.example/gate.php?id=7&os=win", scan.URL},
		{"hxxp://sync.hero\nn[.]example/x", "http://sync.heron.example/x", scan.URL},
		{"heron[.]example/gate[.]php", "heron.example/gate.php", scan.URL},
		{"First.Last (at) heron[.]example", "first.last@heron.example", scan.Email},
		{strings.ToUpper(md5), md5, scan.Hash},
		{sha256[:24] + "\n" + sha256[24:48] + "\n" + sha256[48:], sha256, scan.Hash},
		{sha1[:29] + "-\n" + sha1[29:], sha1, scan.Hash},
		{"cve–2024–\n12345", "CVE-2024-12345", scan.CVE},
		{"invoice.pdf.exe", "invoice.pdf.exe", scan.FileName},
		{"setup.py", "setup.py", scan.FileName},
		{`C:\Program Files (x86)\Heron Sync\sync.exe`, `C:\Program Files (x86)\Heron Sync\sync.exe`, scan.Path},
		{`%TEMP%\\<user name>\\a.tmp`, `%TEMP%\<user name>\a.tmp`, scan.Path},
		{"~/Library/Application Support/heron", "~/Library/Application Support/heron", scan.Path},
		{"HKLM:\\SOFTWARE\\Microsoft\\Windows\nNT\\Heron", `HKEY_LOCAL_MACHINE\SOFTWARE\Microsoft\Windows NT\Heron`, scan.RegistryKey},
		{`Global\{HERON-77}`, `Global\{HERON-77}`, scan.Mutex},
		{"0x" + sha1, "0x" + sha1, scan.Wallet},
		// The first Bitcoin address, whose checksum holds.
		{"1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa", "1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa", scan.Wallet},
	} {
		for _, frame := range []string{"§", "§ was seen.", "We saw (§), then left.", "We saw “§”.", "Then came §.\nIt ended.", "见§的", "§ and also §"} {
			text := strings.ReplaceAll(frame, "§", c.written)
			matches := scan.Text(text)
			if len(matches) != strings.Count(frame, "§") {
				t.Errorf("%q: got %+v", text, matches)
				continue
			}
			for _, m := range matches {
				if m.Value != c.value || m.Kind != c.kind || m.Doubt != "" || text[m.Start:m.End] != c.written {
					t.Errorf("%q: got %+v, want %q", text, m, c.value)
				}
			}
		}
	}
}

func TestNeighbours(t *testing.T) {
	for text, want := range map[string][]string{
		"hxxp://a[.]example/down/fi\nles/a.exe\nhxxp://a[.]example/gate.p\nhp": {"http://a.example/down/files/a.exe", "http://a.example/gate.php"},
		"hxxps://a[.]example/a/longer/path?q=100&r=it\nb[.]example/gate.php":   {"https://a.example/a/longer/path?q=100&r=it", "b.example/gate.php"},
		"CVE-2021-26855/26857 and CVE-2017-0199/2017-8570":                     {"CVE-2021-26855", "CVE-2021-26857", "CVE-2017-0199"},
		"to=https%3A%2F%2Fheron-q7.com":                                        {"heron-q7.com"},
		"MD5" + md5 + "\nSHA-1" + sha1:                                         {md5, sha1},
		`C:\Users\Public\svc host.dll`:                                         {`C:\Users\Public\svc host.dll`},
		`It is named "Invoice March 2024.docx", and runs "start a.exe".`:       {"Invoice March 2024.docx", "a.exe"},
		"Upgrade to version 9.2.41.70 or 9.3.44.81.":                           nil,
		"Agent: Edge/120.0.40.61":                                              nil,
		"OID 1.2.840.113549.1.1.11 and 300.1.2.3":                              nil,
		"At 10:22:31 the MAC 00:1a:2b:3c:4d:5e ran std::bad":                   nil,
		"It calls System.IO and file.open(x) in ASP.NET":                       nil,
		"<victim>-login[.]example and her***on[.]example":                      nil,
		"caf\ufffdheron[.]example":                                             nil,
		"00000000000000000000000000000001 " + md5[:31]:                         nil,
		"1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNb":                                   nil,
		"GET /etc/status over TCP/IP":                                          nil,
		"ssh root@198.51.100.7":                                                {"198.51.100.7"},
		"198.51.100.7/198.51.100.8":                                            {"198.51.100.7", "198.51.100.8"},
		"a heron[.]example-based kit":                                          {"heron.example"},
		"to heron[.]example.The next day":                                      {"heron.example"},
		"the domain heron[.]zip":                                               {"heron.zip"},
		"http://a.example/x,http://b.example/y":                                {"http://a.example/x", "http://b.example/y"},
		"http://a.example/x/\nThe end":                                         {"http://a.example/x/"},
		"http://a.example/x.php\npayload.exe":                                  {"http://a.example/x.php", "payload.exe"},
		"MD5\n" + md5 + "\n" + other:                                           {md5, other},
		md5 + "\n" + other:                                                     {md5, other},
		md5 + "\n20260101":                                                     {md5},
		"SHA256\n" + md5 + "\n" + other + "\n" + other + "\n" + md5:            {sha256, other + md5},
		"C:\\Apps\\Heron SQL\nServer\\Binn\\a.dll":                             {`C:\Apps\Heron SQL Server\Binn\a.dll`},
		`"C:\Tools\a b.exe /quiet"`:                                            {`C:\Tools\a b.exe`},
		`It sets HKCU\Software\Heron to 1 in C:\Temp\x.ini.`:                   {`HKEY_CURRENT_USER\Software\Heron`, `C:\Temp\x.ini`},
		"a mutex named “heron lock” and a mutex that it holds":                 {"heron lock"},
	} {
		if got := values(scan.Text(text)); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestTables(t *testing.T) {
	var d draft.Draft
	d.Row([]string{"SHA-256", "MD5", "Server", "Mutex"}, true)
	d.Row([]string{md5 + "\n" + other, other + "\n" + md5, "update.heron-sy\nnc[.]example", "hr0n.lock"}, false)
	d.Row([]string{"", "", "one[.]example\ntwo[.]example", ""}, false)
	doc := d.Document()
	want := []string{sha256, other, md5, "update.heron-sync.example", "hr0n.lock", "one.example", "two.example"}
	matches, err := scan.Document(doc, outline.HeadsOf(doc))
	if err != nil {
		t.Fatal(err)
	}
	if got := values(matches); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAnyDefangingGivesTheSameAddress(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	dots := []string{".", "[.]", "(.)", "{.}", "[dot]", " [.] ", "[.]\n", "\u200b."}
	for range 500 {
		labels := strings.Fields("sync heron-7 a_b x9 cdn")
		random.Shuffle(len(labels), func(i, j int) { labels[i], labels[j] = labels[j], labels[i] })
		labels = labels[:1+random.IntN(4)]
		written := "hxxps://"
		for _, label := range labels {
			written += label + dots[random.IntN(len(dots))]
		}
		want := "https://" + strings.Join(labels, ".") + ".example/p"
		if got := values(scan.Text("From " + written + "example/p it came.")); !slices.Equal(got, []string{want}) {
			t.Fatalf("%q: got %q", written, got)
		}
	}
}

func FuzzText(f *testing.F) {
	f.Add("hxxp://a[.]example/" + md5 + "?x=1 b\u00ad\n(at)c.com C:\\a b\\c.exe HKLM\\x 2001:db8::/32 mutex: \"x\" 1.2.3.4/8 CVE-2020-1234")
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip("readers give valid UTF-8")
		}
		last := 0
		for _, m := range scan.Text(text) {
			if m.Start < last || m.Len() <= 0 || m.End > len(text) || m.Value == "" || !utf8.ValidString(text[m.Start:m.End]+m.Value) {
				t.Fatalf("malformed or out of order: %+v", m)
			}
			if last = m.Start; m.Host != "" && strings.ContainsAny(m.Value, " \n\t") {
				t.Fatalf("white space in an address: %+v", m)
			}
		}
	})
}

// FuzzRefang checks that a value's span holds all of the value: read by itself, it refangs to a text with the same host or hash.
func FuzzRefang(f *testing.F) {
	f.Add("hxxp://a[.]example/x b (at) c [dot] com 198.51\u200b.100[.]\n7 o\ufb01ce(.)example " + md5[:16] + "\n" + md5[16:])
	f.Fuzz(func(t *testing.T, text string) {
		if !utf8.ValidString(text) {
			t.Skip("readers give valid UTF-8")
		}
		if plain := scan.Refang(text); !utf8.ValidString(plain) || len(plain) > len(text) {
			t.Fatalf("%q refangs to %q", text, plain)
		}
		for _, m := range scan.Text(text) {
			quote := prose.Key(scan.Refang(text[m.Start:m.End]))
			ascii := !strings.Contains(m.Value, "xn--") && utf8.RuneCountInString(quote) == len(quote)
			if ascii && (m.Kind == scan.Hash || m.Kind == scan.Domain || m.Kind == scan.Email) && quote != prose.Key(m.Value) {
				t.Fatalf("%q stands at %q", m.Value, text[m.Start:m.End])
			}
		}
	})
}
