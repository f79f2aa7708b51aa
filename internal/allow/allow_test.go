package allow_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/allow"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
)

// covers asks about a value as the scanner reads it in a report.
func covers(t *testing.T, list allow.List, text string) bool {
	t.Helper()
	found := scan.Text(text)
	if len(found) == 0 {
		t.Fatalf("no value in %q", text)
	}
	m := found[0]
	kinds := map[scan.Kind]intel.ObservableKind{
		scan.IPv4: intel.IPv4, scan.IPv6: intel.IPv6, scan.Domain: intel.DomainName, scan.URL: intel.URL, scan.Email: intel.Email, scan.Hash: intel.File,
	}
	return list.Reason(kinds[m.Kind], m.Value, &intel.FileDetails{Hashes: map[intel.HashKind]string{intel.MD5: m.Value}}) != ""
}

func TestWhatAnEntryCovers(t *testing.T) {
	const hash = "9e107d9d372bb6826bd81d3542a419d6"
	for _, c := range []struct{ entries, covered, spared string }{
		{
			"heron.example|HERON[.]Example|*.heron.example|.heron.example.|heron (dot) example|@heron.example|hXXps[://]heron.example/",
			"heron[.]example a.b.HERON[.]example hxxp://heron.example:8080/x soc@heron[.]example",
			`notheron[.]example heron.example.wren[.]example hxxp://heron.example@wren.example/ hxxp://wren.example\@heron.example/ hxxp://wren.example/heron.example`,
		},
		{"BÜCHER.example|xn--bcher-kva.example", "bücher[.]example", "bucher[.]example"},
		{"198.51.100.7|198[.]051[.]100[.]007|::ffff:198.51.100.7", "198.51.100.7 hxxp://198.51.100.7/x 198.51.100.0/24", "198.51.100.70 198.51.101.0/24"},
		{"198.51.100.0/25|198.51.100.9/25|198.51.100.0 - 198.51.100.127|198.51.100.0–198.51.100.127", "198.51.100.127", "198.51.100.128 2001:db8::1"},
		{"2001:DB8:0::/48|2001[:]db8[:][:]/48", "2001:db8::5 http://[2001:db8::5]/x", "2001:db8:1::5"},
		{
			"https://files.example/Ours|HXXP://FILES[.]example:80/Ours/|files.example/Ours/*",
			"hxxps://files.example/Ours hxxp://files.example/Ours/a?b=1 files[.]example/%4Furs/a",
			"files[.]example hxxp://files.example/Oursx hxxp://files.example/ours hxxp://files.example/Ours/../theirs hxxp://a.files.example/Ours",
		},
		{"https://files.example/get?id=1", "hxxp://files.example/get?id=1#top", "hxxp://files.example/get?id=12 hxxp://files.example/get"},
		{"SOC@Mail.example|soc[at]mail[.]example", "Soc@mail[.]example", "wren@mail[.]example mail[.]example"},
		{strings.ToUpper(hash), hash, "0" + hash[1:]},
		{"wiki.heron.lan", "", "heron[.]example"},
	} {
		for entry := range strings.SplitSeq(c.entries, "|") {
			var b allow.Builder
			if err := b.Add(entry); err != nil {
				t.Errorf("%s %v", entry, err)
			}
			list := b.List()
			for want, values := range map[bool]string{true: c.covered, false: c.spared} {
				for value := range strings.FieldsSeq(values) {
					if covers(t, list, value) != want {
						t.Errorf("%s covers %s: %t", entry, value, !want)
					}
				}
			}
		}
	}
}

func TestMistakes(t *testing.T) {
	for entry, want := range map[string]string{
		"com": "is no domain", "setup.exe": "is no domain", "198.51.100.300": "is no domain", "heron..example": "is no domain", "*": "is no domain",
		"198.51.100.0/33": "is no range", "198.51.100.0/255.255.255.0": "is no range", "198.51.100.9-198.51.100.1": "is no range", "198.51.100.1-9": "is no range",
		"9e107d9d372bb6826bd81d3542a419d": "no whole hash", "vpn*.heron.example": "has a *", "heron.example ours": "holds a space",
	} {
		if err := new(allow.Builder).Add(entry); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", entry, err, want)
		}
	}
}

func TestRangesAgreeWithPrefixes(t *testing.T) {
	prefix := rapid.Custom(func(t *rapid.T) netip.Prefix {
		return netip.MustParsePrefix(fmt.Sprintf("198.51.100.%d/%d", rapid.Byte().Draw(t, "octet"), rapid.IntRange(26, 32).Draw(t, "bits")))
	})
	rapid.Check(t, func(t *rapid.T) {
		var b allow.Builder
		asked, want := prefix.Draw(t, "asked"), false
		for _, p := range rapid.SliceOf(prefix).Draw(t, "listed") {
			if want = want || p.Overlaps(asked); b.Add(p.String()) != nil {
				t.Fatalf("%s was refused", p)
			}
		}
		if got := b.List().Reason(intel.IPv4, asked.String(), nil); (got != "") != want {
			t.Fatalf("got %q", got)
		}
	})
}

// FuzzAnEntryCoversItself takes each address that the scanner finds in a text for an entry.
func FuzzAnEntryCoversItself(f *testing.F) {
	f.Add("hxxps://u@a[.]example.com:443/a/../b%20c?d#e 198.51.100.9/24 b@a.com 2001:db8::1")
	f.Fuzz(func(t *testing.T, text string) {
		for _, m := range scan.Text(text) {
			var b allow.Builder
			if m.Host != "" && b.Add(m.Value) == nil && b.List().Reason(m.Kind.Observable(), m.Value, nil) == "" {
				t.Errorf("%q does not cover itself", m.Value)
			}
		}
	})
}
