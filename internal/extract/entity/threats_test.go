package entity_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/read/plain"
	"github.com/dossier-cti/dossier/models/entities"
)

func threats(t interface{ Fatal(...any) }, e *entity.Extractor, text string) (*intel.Document, []entity.Found) {
	doc := plain.Read(text).Document()
	in, err := entity.NewInput(doc)
	if err != nil {
		t.Fatal(err)
	}
	found, err := e.Threats(in)
	if err != nil {
		t.Fatal(err)
	}
	return doc, found
}

func TestNamesThatNoCatalogueKnows(t *testing.T) {
	expectKept(t, map[string][]string{
		"Velvet Otter, a threat actor, used a new loader we call DAMPWICK.":                              {"actor Velvet Otter", "malware DAMPWICK"},
		"CL-STA-0123 is an activity cluster that uses a backdoor named glowmoth.":                        {"actor CL-STA-0123", "malware glowmoth"},
		"The Silent Harvest campaign targets banks. The Silent Harvest campaign began in May.":           {"campaign Silent Harvest"},
		"The Marshlock ransomware encrypts files. The Marshlock gang demands payment.":                   {"actor Marshlock", "malware Marshlock"},
		"We detect the Heronet backdoor as Win32/Heronet.A. Heronet, also known as ReedShell, is small.": {"malware Heronet=Win32/Heronet.A=ReedShell"},
		"The Heronet backdoor is new.\n\nDetections\n\n- Trojan.Win32.Heronet.QX1\n- Win.Heronet.R77":    {"malware Heronet"},
		"The attackers breached Norvale Logistics, a shipping company, and stole its data.":              {"organisation Norvale Logistics"},
		"Microsoft released patches for Windows and Exchange on Tuesday, according to Reuters.":          nil,
	})
}

func TestReferencesAndBackground(t *testing.T) {
	text := "UNC9204 is a new threat actor. The group sends invoices that carry a new loader, which we call DAMPWICK. " +
		"The loader checks the keyboard layout. It then fetches a second stage. It is worth noting that DAMPWICK is small.\n\n" +
		strings.Repeat("Each stage is written to a folder and started from there by a scheduled task. ", 20) +
		"\n\nUnlike Emotet, DAMPWICK does not spread. UNC9204 is still active."
	doc, found := threats(t, entity.New(catalog.Embedded()), text)
	var got []string
	for _, f := range found {
		line := f.Name + ": " + f.SetAside
		for _, r := range f.References {
			line += "[" + doc.Slice(r) + "]"
		}
		got = append(got, line)
	}
	want := []string{"DAMPWICK: [The loader][It]", "Emotet: named only in passing, as background or comparison", "UNC9204: [The group]"}
	if slices.Sort(got); !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFindingsKeepTheirPromises(t *testing.T) {
	e := entity.New(catalog.Embedded())
	piece := rapid.SampledFrom([]string{
		"Emotet", "APT28", "Fancy Bear", "Heronet", "Win32/", "Trojan.", "Operation", "Ünï", "İ", "漢", "the group", "it", "of the", "ransomware", "RAT",
		"gang", "dubbed", "(aka", ")", " ", " ", " ", " ", ", ", ". ", "\n", "-\n", "\n\n", "\t", "a[.]example", "2", "_", "’s",
	})
	rapid.Check(t, func(t *rapid.T) {
		doc, found := threats(t, e, strings.Join(rapid.SliceOfN(piece, 0, 60).Draw(t, "pieces"), ""))
		ids := map[string]bool{}
		for _, f := range found {
			if ids[f.ID] || len(f.Evidence) == 0 || !(f.Confidence >= 0 && f.Confidence < 1) {
				t.Fatalf("%+v", f)
			}
			ids[f.ID] = true
			for _, name := range append(f.Aliases, f.Name) {
				if !strings.Contains(prose.Key(doc.Text), prose.Key(name)) {
					t.Fatalf("the text does not hold %q", name)
				}
			}
		}
	})
}

func TestDamagedWeightsAreAnError(t *testing.T) {
	weights := entities.Weights()
	for _, damaged := range [][]byte{nil, weights[:len(weights)/2], append(slices.Clone(weights), 0)} {
		if _, err := entity.NewWithWeights(catalog.Embedded(), damaged).Threats(entity.Input{}); err == nil {
			t.Errorf("%d bytes gave no error", len(damaged))
		}
	}
}

// BenchmarkThreats shows that time is linear in the text: each pair of sizes should give about the same rate.
func BenchmarkThreats(b *testing.B) {
	e := entity.New(catalog.Embedded())
	for name, format := range map[string]string{
		"prose":   "The group used Emotet to deliver a new loader, and it then wrote %d files to the disk of each host. ",
		"names":   "A backdoor dubbed Heron%[1]d (aka Reed%[1]d) loads it. ",
		"endless": "Heron%d RAT, ",
	} {
		for _, size := range []int{1 << 16, 1 << 19} {
			var text strings.Builder
			for i := 0; text.Len() < size; i++ {
				fmt.Fprintf(&text, format, i)
			}
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(size))
				for b.Loop() {
					threats(b, e, text.String())
				}
			})
		}
	}
}

func TestTooManyNamesAreAnError(t *testing.T) {
	var text strings.Builder
	for i := range entity.MaxNames + 1 {
		fmt.Fprintf(&text, "the Heron%d backdoor, ", i)
	}
	in := entity.Input{Doc: plain.Read(text.String()).Document()}
	in.Outline = outline.Of(in.Doc)
	if _, err := entity.New(catalog.Embedded()).Threats(in); err == nil || !strings.Contains(err.Error(), "split it") {
		t.Errorf("got %v", err)
	}
}
