package metadata_test

import (
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/metadata"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

const story = "\n\nThe group sent invoices to three shipping firms and stole their mail.\n"

type acme struct{}

func (acme) PublisherOfHost(host string) (string, bool) {
	return "Acme", strings.HasSuffix(host, "acme.example")
}
func (acme) PublisherNamed(name string) (string, bool) {
	return "Acme", strings.EqualFold(name, "acme")
}

func find(d *draft.Draft) intel.Metadata { return metadata.Find(d.Document(), d, acme{}) }

func day(date time.Time) string {
	if date.IsZero() {
		return ""
	}
	return date.Format(time.DateOnly)
}

func TestOpening(t *testing.T) {
	for opening, want := range map[string]string{
		"Copper Moth Returns\nBy Ann Lee, Acme Threat Research\n7 April 2023":         "Copper Moth Returns|Acme|2023-04-07|",
		"TLP:GREEN\nThreat Report\nCopper Moth Returns to\nEurope":                    "Copper Moth Returns to Europe|||",
		"Copper Moth Returns\nacme.example/2023/04/07/moth":                           "Copper Moth Returns|Acme|2023-04-07|https://acme.example/2023/04/07/moth",
		"Copper Moth Returns\nother.example/blog/moth":                                "Copper Moth Returns|||https://other.example/blog/moth",
		"title: Copper Moth\nurl: https://other.example/1":                            "Copper Moth|||https://other.example/1",
		"Copper Moth\nPublisher: Harbour CERT\nUpdated: 2023-05-01\nDate: 2023-04-07": "Copper Moth|Harbour CERT|2023-04-07|",
		"Copper Moth\nHarbour Security Labs | April 7, 2023 | TLP:AMBER":              "Copper Moth|Harbour Security Labs|2023-04-07|",
		"Copper Moth\nPublished 7 April 2023 by Harbour CERT":                         "Copper Moth|Harbour CERT|2023-04-07|",
		"Copper Moth\nCopyright © 2019-2023 Harbour Labs, Inc. All rights reserved.":  "Copper Moth|Harbour Labs||",
		"Copper Moth Returns\nhxxps://bad[.]example/blog/copper-moth-returns":         "Copper Moth Returns|||",
		"Copper Moth\nURL: http://bad.example/gate.php":                               "Copper Moth|||",
		"Copper Moth\nhttp://bad.example/news/a\nhttp://worse.example/b":              "Copper Moth|||",
		"Copper Moth\nFirst seen: 2023-04-07":                                         "Copper Moth|||",
		"Copper Moth\nDate: 01/02/2024":                                               "Copper Moth|||",
		"6/25/2024, 2:53 PM\nCopper Moth":                                             "Copper Moth|||",
		"On 7 April 2023 the group attacked Acme.":                                    "|||",
		"Executive Summary":                 "|||",
		"203.0.113.7\nbad.example":          "|||",
		"type,value\nurl,bad.example/a b c": "|||",
	} {
		m := find(plain.Read(opening + story))
		if got := strings.Join([]string{m.Title, m.Publisher, day(m.Published), m.URL}, "|"); got != want {
			t.Errorf("%q:\n got %s\nwant %s", opening, got, want)
		}
	}
}

func TestStatedComesFirstAndPropertiesLast(t *testing.T) {
	d := plain.Read("Copper Moth Returns\n7 April 2023" + story)
	d.Properties = intel.Metadata{Title: "Old template name", Publisher: "Windows User", Published: metadata.ParseDate("2019-01-01")}
	if m := find(d); m.Title != "Copper Moth Returns" || m.Publisher != "" || day(m.Published) != "2023-04-07" {
		t.Errorf("got %+v", m)
	}
	d.Stated = intel.Metadata{Title: "Moth\x1b[2J | Acme Blog", URL: "javascript:alert(1)", Published: metadata.ParseDate("2023-04-08")}
	if m := find(d); m.Title != "Moth [2J" || m.URL != "" || day(m.Published) != "2023-04-08" {
		t.Errorf("got %+v", m)
	}
	d = plain.Read(story)
	d.Properties.Title, d.Margins = "Microsoft Word - draft3.docx", []string{"Acme Labs | Page 2", "TLP:AMBER"}
	if m := find(d); m.Title != "" || m.Publisher != "Acme" || m.TLP != intel.TLPAmber {
		t.Errorf("got %+v", m)
	}
}

func TestParseDate(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2023-04-07": {
			"2023-04-07", "2023/4/7", "2023.04.07", "20230407", "2023-04-07T23:30:00-08:00", "7 April 2023", "April 7th, 2023", "07-Apr-2023",
			"Apr. 7, 2023", "7th of April 2023", "Fri, 07 Apr 2023 10:00:00 GMT", "2023年4月7日", "2023년 4월 7일", "7. April 2023", "7 de abril de 2023",
		},
		"2023-04-17": {"17/04/2023", "4/17/2023", "17.04.2023"},
		"2023-04-01": {"April 2023", "2023-04", "2023年4月"},
		"":           {"01/02/2024", "31 February 2023", "2023", "CVE-2023-1234", "version 10.0.2019", ""},
	} {
		for _, text := range spellings {
			if got := day(metadata.ParseDate(text)); got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

func TestMarking(t *testing.T) {
	const legend = "\nTLP:RED - Not for disclosure.\nTLP:AMBER - Limited disclosure.\nTLP:GREEN - For the community.\nTLP:CLEAR - Public.\n"
	for want, texts := range map[intel.TLP][]string{
		intel.TLPClear: {"TLP: White", "TLP:CLEAR" + story + "It was previously shared as TLP:AMBER.", "TLP:CLEAR" + story + legend},
		intel.TLPGreen: {
			"TLP-GREEN", "tlp:green", "Traffic Light Protocol (TLP): Green", "| TLP | GREEN |", "TLP:GREEN" + legend,
			"TLP:GREEN\n\nThe levels are TLP:RED, TLP:AMBER, TLP:GREEN and TLP:CLEAR.",
			"TLP:GREEN\n\nSources may use TLP:RED when it is needed. TLP:AMBER means limited disclosure.",
			"TLP:GREEN" + story + "TLP:RED: for named recipients only.\nTLP:AMBER: share within your organisation.\nTLP:GREEN: share with peers.",
		},
		intel.TLPAmber:       {"This report is marked TLP:AMBER.", "TLP:AMBER - Limited disclosure.", "Please handle with care, tlp amber applies here."},
		intel.TLPAmberStrict: {"TLP:AMBER+STRICT", "TLP: Amber + Strict", "**TLP:AMBER-STRICT**"},
		intel.TLPRed: {
			"TLP RED", "TLP:RED" + legend, "TLP:GREEN" + story + "Annex B (TLP:RED)", "TLP:CLEAR" + story + "The following names are TLP:RED.",
			"TLP:GREEN" + story + "TLP:AMBER" + story + "TLP:RED" + story,
		},
		"": {legend, "It drops shdocvw.tlp red-handed.", "TLP reduces leaks.", "TLP:RED information may not be passed on."},
	} {
		for _, text := range texts {
			if got := find(plain.Read(text)).TLP; got != want {
				t.Errorf("%q: got %q, want %q", text, got, want)
			}
		}
	}
}

// FuzzMarking checks that no text can loosen a marking that stands alone in a margin.
func FuzzMarking(f *testing.F) {
	f.Add("Sources may use", "TLP:AMBER limited disclosure\nTLP:GREEN community")
	f.Fuzz(func(t *testing.T, before, after string) {
		d := plain.Read(before + after)
		d.Margins = []string{before, "TLP:RED", after}
		if got := find(d).TLP; got != intel.TLPRed {
			t.Errorf("got %q", got)
		}
	})
}

func BenchmarkFind(b *testing.B) {
	d := plain.Read("Copper Moth Returns\nacme.example/blog/moth\nBy Ann Lee\n7 April 2023" + strings.Repeat(story, 150))
	doc := d.Document()
	for b.Loop() {
		metadata.Find(doc, d, acme{})
	}
}
