package inert_test

import (
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/dossier-cti/dossier/internal/inert"
)

func TestDefang(t *testing.T) {
	for text, want := range map[string]string{
		"Get https://a.example.com/x.exe now.":      "Get hxxps://a[.]example[.]com/x.exe now.",
		"Mail b@a.com or 198.51.100[.]7":            "Mail b@a[.]com or 198[.]51[.]100[.]7",
		"ftp://a.com/?u=http://b":                   "fxp://a[.]com/?u=http[://]b",
		"2001:db8::1 runs a.exe version 7.40.50.60": "2001[:]db8::1 runs a.exe version 7.40.50.60",
		"http://intranet/x":                         "hxxp://intranet/x",
		"HtTp://a FTP://b ht\u200btps://c":          "hxxp://a fxp://b hxxps://c",
	} {
		if got := inert.Defang(text); got != want || inert.Defang(got) != got {
			t.Errorf("%q: got %q, then %q", text, got, inert.Defang(got))
		}
	}
}

func TestLine(t *testing.T) {
	if got := inert.Line("a\x1b[2J\n\u009b b\u202ec\xff"); got != "a [2J bc\ufffd" {
		t.Errorf("got %q", got)
	}
}

func TestDefangPartsKeepsAnAddressWhole(t *testing.T) {
	got := inert.DefangParts("Heron calls heron.example.com daily.", []int{5, 12, 17, 30})
	if want := []string{"Heron", " calls ", "heron[.]example[.]com", " ", "daily."}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

// FuzzSafe checks that no text keeps a live link, or a character that steers a terminal.
func FuzzSafe(f *testing.F) {
	f.Add("Get ht\u200btps://a.example.com/x\x1b[2J, or mail b@a.com.")
	f.Fuzz(func(t *testing.T, text string) {
		safe := inert.Safe(text)
		lower := strings.ToLower(safe)
		if strings.Contains(lower, "http://") || strings.Contains(lower, "https://") || strings.ContainsFunc(safe, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Cf) }) {
			t.Errorf("got %q", safe)
		}
	})
}
