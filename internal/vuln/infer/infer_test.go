package infer

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/wire"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/models/cves"
)

var cases = []struct {
	text string
	// first is the first alternative.
	first   vuln.Affected
	metrics string
	cwe     string
	gains   []vuln.Gain
}{
	{
		"SQL injection in login.php in Ledger 2.x before 2.4.1 allows remote attackers to run arbitrary SQL commands via the user parameter.",
		vuln.Affected{Product: "Ledger", Range: vuln.Range{StartIncluding: "2", EndExcluding: "2.4.1"}},
		"AV:N/AC:L/PR:N/UI:N", "CWE-89", []vuln.Gain{vuln.DatabaseQuery},
	},
	{
		"Cross-Site Request Forgery (CSRF) vulnerability in Tidy Gallery.This issue affects Tidy Gallery: from n/a through 3.2.0.",
		vuln.Affected{Product: "Tidy Gallery", Range: vuln.Range{EndIncluding: "3.2.0"}},
		"AV:N/AC:L/PR:N/UI:R", "CWE-352", []vuln.Gain{vuln.ActAsUser},
	},
	{
		"In the Linux kernel, the following vulnerability has been resolved: widgetfs: fix NULL pointer dereference in widget_probe() The allocation can fail, which leads to a kernel panic.",
		vuln.Affected{Product: "Linux kernel"},
		"AV:L/AC:L/PR:L/UI:N", "CWE-476", []vuln.Gain{vuln.DenialOfService},
	},
	{
		"Quillpost is an open source mail relay. Prior to version 1.8.2, an authenticated user can execute arbitrary OS commands via shell metacharacters in a filter name. Version 1.8.2 contains a patch.",
		vuln.Affected{Product: "Quillpost", Range: vuln.Range{EndExcluding: "1.8.2"}},
		"AV:N/AC:L/PR:L/UI:N", "CWE-78", []vuln.Gain{vuln.CodeExecution},
	},
	{
		"Marrowtek MR200 v1.0.4 was discovered to contain a stack overflow via the ssid parameter.",
		vuln.Affected{Vendor: "Marrowtek", Product: "MR200", Range: vuln.Range{Version: "1.0.4"}},
		"AV:N/AC:L/PR:N/UI:N", "CWE-787", nil,
	},
}

func values[T any](claims []vuln.Claim[T]) (all []T) {
	for _, c := range claims {
		all = append(all, c.Value)
	}
	return all
}

func vector(r vuln.Reading) string { return vuln.Vector(values(r.Metrics[:])).String() }

func TestRead(t *testing.T) {
	reader := Embedded()
	for _, c := range cases {
		r := reader.Read(c.text)
		if got := values(r.Affected); len(got) == 0 || got[0].Vendor != c.first.Vendor || got[0].Product != c.first.Product || got[0].Range != c.first.Range {
			t.Errorf("%s\naffects %+v", c.text, got)
		}
		if !strings.Contains(vector(r), c.metrics) || r.CWE[0].Value != c.cwe || !slices.Equal(values(r.Gains), c.gains) {
			t.Errorf("%s\ngives %s, %v and %v", c.text, vector(r), values(r.CWE), values(r.Gains))
		}
	}
}

func TestListedProductsShareTheirVersions(t *testing.T) {
	got := values(Embedded().Read("Mozilla Firefox and Thunderbird before 90.1 allow remote attackers to read files.").Affected)
	if len(got) != 2 || got[0].EndExcluding != "90.1" || got[1].Range != got[0].Range {
		t.Errorf("got %v", got)
	}
}

func TestEachProductKeepsItsOwnVersions(t *testing.T) {
	for text, want := range map[string]string{
		"Vulnerability in the Oracle Java SE, Oracle GraalVM Enterprise Edition product of Oracle Java SE (component: Fonts). " +
			"Supported versions that are affected are Oracle Java SE: 8u11, 17.0.1; Oracle GraalVM Enterprise Edition: 21.3.1.": "GraalVM 21.3.1|Java SE 17.0.1|Java SE 8u11",
		"Mozilla Firefox through 90.1, and Thunderbird 78.2, allow remote attackers to read files.": "Firefox through 90.1|Thunderbird 78.2",
		"Poppler before 22.1 has an integer overflow. This is like a flaw in Xpdf.":                 "Poppler before 22.1",
	} {
		var got []string
		for _, a := range values(Embedded().Read(text).Affected) {
			got = append(got, a.Product+" "+a.Versions())
		}
		if slices.Sort(got); strings.Join(got, "|") != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestEvidenceIsTheTellingWords(t *testing.T) {
	text := cases[3].text
	r := Embedded().Read(text)
	for want, spans := range map[string][]intel.Span{
		"authenticated": r.Metrics[vuln.PrivilegesRequired].Evidence, "1.8.2": r.Affected[0].Evidence[1:], "Quillpost": r.Affected[0].Evidence,
	} {
		if quote := text[spans[0].Start:spans[0].End]; !strings.Contains(quote, want) {
			t.Errorf("the evidence is %q, without %q", quote, want)
		}
	}
	if got := values(Embedded().Read(cases[0].text).Techniques); !slices.Contains(got, "T1190") {
		t.Errorf("an SQL injection has the techniques %v", got)
	}
}

func TestWhatTheTextSpellsOutWins(t *testing.T) {
	const quoted = "CVSS:3.1/AV:P/AC:H/PR:H/UI:R/S:C/C:L/I:N/A:L"
	r := Embedded().Read("A CWE-1191 flaw in Ledger lets remote attackers run code. CVSS Vector: (" + quoted + ").")
	if vector(r) != quoted || r.CWE[0].Value != "CWE-1191" {
		t.Errorf("got %s and %v", vector(r), values(r.CWE))
	}
}

func TestAWeaknessIsKnownByItsName(t *testing.T) {
	for name, want := range map[string]string{
		"Improper Handling of Case Sensitivity":                          "CWE-178",
		"Exposure of Sensitive Information Due to Incompatible Policies": "CWE-213",
		// NVD files this one elsewhere.
		"Heap-based Buffer Overflow": "CWE-787",
	} {
		text := name + " vulnerability in Heron Ledger before 2.1 allows remote code execution."
		got := Embedded().Read(text).CWE[0]
		if quote := text[got.Evidence[0].Start:got.Evidence[0].End]; got.Value != want || quote != name && want != "CWE-787" {
			t.Errorf("%s gives %s, for %q", name, got.Value, quote)
		}
	}
}

func TestWeightsSurviveAndDamageIsRefused(t *testing.T) {
	weights := cves.Weights()
	m, err := Decode(weights)
	if err != nil || !slices.Equal(m.Encode(), weights) {
		t.Fatalf("the weights changed on the way: %v", err)
	}
	for _, length := range []int{0, len(signature), 20_000, len(weights) / 2, len(weights) - 1} {
		if _, err := Decode(weights[:length]); !errors.Is(err, wire.ErrDamaged) {
			t.Errorf("the first %d bytes gave %v", length, err)
		}
	}
}

func checkClaims[T any](t *testing.T, text string, claims []vuln.Claim[T]) {
	for _, c := range claims {
		if !(0 < c.Confidence && c.Confidence < 1) {
			t.Errorf("%+v has no fair confidence", c)
		}
		for _, span := range c.Evidence {
			if span.Start < 0 || span.Start >= span.End || span.End > len(text) {
				t.Errorf("%+v has evidence outside the text", c)
			}
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, c := range cases {
		f.Add(c.text)
	}
	for _, text := range []string{"", " ", "v", "\xff\x00", "漏洞 1.0", "The is a plugin for WordPress", "Ledger, Relay: affected are Ledger: 8 (8.1); Relay: 2 GA before", strings.Repeat("Ledger before 1.2, ", 2000)} {
		f.Add(text)
	}
	reader := Embedded()
	f.Fuzz(func(t *testing.T, text string) {
		r := reader.Read(text)
		if _, err := vuln.ParseVector(vector(r)); err != nil {
			t.Error(err)
		}
		checkClaims(t, text, r.Affected)
		checkClaims(t, text, r.Gains)
		checkClaims(t, text, slices.Concat(r.Metrics[:], r.CWE, r.Techniques))
	})
}

func BenchmarkDecode(b *testing.B) {
	for b.Loop() {
		if _, err := Decode(cves.Weights()); err != nil {
			b.Fatal(err)
		}
	}
}
