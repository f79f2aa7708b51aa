package dataset

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

func TestLabel(t *testing.T) {
	labeller := NewLabeller(catalog.Embedded())
	for text, want := range map[string][]string{
		"It wipes the disk [T1485, T1561.002] at noon.":          {"It wipes the disk at noon. T1485 T1561.002"},
		"It turns off the scanner (T1562.001).":                  {"It turns off the scanner. T1685"},
		"It came as a spearphishing attachment.":                 {"It came as a spearphishing attachment. T1566.001"},
		"It relies on dynamic data exchange and Kerberoasting.":  {"It relies on dynamic data exchange and Kerberoasting. T1558.003 T1559.002"},
		"It uses exfiltration over unencrypted non-C2 protocol.": {"It uses exfiltration over unencrypted non-C2 protocol. T1048.003"},
		"The malware is a DLL that reads email addresses.":       nil,
		"We did not observe process injection (T1055).":          nil,
		"We did not observe process injection.":                  nil,
		"Mitigations\n\nAudit each new scheduled task.":          nil,
		"MITRE ATT&CK\n\nT1059.001":                              nil,
	} {
		report := labeller.Label("a", plain.Read("Heron notes\n\n"+text).Document())
		var got []string
		for _, s := range report.Sentences {
			got = append(got, report.Text[s.Start:s.End]+" "+strings.Join(s.IDs, " "))
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestThreatsAreOnlyUnmistakableNames(t *testing.T) {
	doc := plain.Read(strings.Repeat("APT29 ran Mimikatz and TrickBot. Play The Trick on a Target Company. ", 3) + "Keep a Carbon copy.").Document()
	r := NewLabeller(catalog.Embedded()).Label("a", doc)
	if got := fmt.Sprint(r.Actors, r.Tools, r.Malware); got != "[[APT29]] [[Mimikatz]] [[TrickBot]]" {
		t.Errorf("got %s", got)
	}
}

func TestMaskLeavesNoIDAndKeepsEveryWord(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pieces := []string{"T1059", "T1059.001", "TA0002", "(", ")", "[", "]", " ", ", ", "\n", " héron ", " héron "}
		text := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		m := maskIDs(text)
		if ids := technique.IDSpans(m.text); len(ids) > 0 {
			t.Fatalf("%q is left of %q", m.text, text)
		}
		for at := range text {
			if !strings.HasPrefix(text[at:], "héron") {
				continue
			}
			if s := m.move(intel.Span{Start: at, End: at + len("héron")}); m.text[s.Start:s.End] != "héron" {
				t.Fatalf("byte %d of %q moves to %v of %q", at, text, s, m.text)
			}
		}
	})
}
