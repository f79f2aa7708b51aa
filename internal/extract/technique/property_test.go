package technique_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/technique"
)

// randomReport strings together pieces that reach every rule, in any order and layout.
func randomReport(random *rand.Rand, pieces int) string {
	parts := []string{
		"The implant logs keystrokes", "it creates a scheduled task", "did not", "but", "no evidence of", "We recommend", "if",
		"PowerShell downloads a payload from 203.0.113[.]9", "[T1059.001]", "T1086", "T1043", "TA0003", "T10", "59", "Note:",
		"\n\nMitigations\n\n", "\n\nMITRE ATT&CK\n\n", "\n\nAnalysis\n\n", "Valid Accounts", "Execution", "Android", "PLC", "SMS",
		"\n```\nwhoami /all\n```\n", "é界", strings.Repeat("界", 220), strings.Repeat("steals browser passwords and ", 25),
	}
	joints := []string{" ", " ", " ", ". ", ", ", "\n", "\n\n", "\t", "\f", ""}
	var b strings.Builder
	for range pieces {
		b.WriteString(parts[random.IntN(len(parts))] + joints[random.IntN(len(joints))])
	}
	return b.String()
}

func checkFinding(t *testing.T, doc *intel.Document, f intel.Finding) {
	t.Helper()
	if len(f.Evidence) == 0 || len(f.Evidence) > intel.MaxEvidence || f.Confidence <= 0 || f.Confidence > 1 {
		t.Fatalf("%d quotations and a confidence of %v", len(f.Evidence), f.Confidence)
	}
	for _, e := range f.Evidence {
		if e.Quote != doc.Slice(e.Span) || !e.Contains(e.Match) || e.Match.Len() <= 0 || !utf8.ValidString(e.Quote) {
			t.Fatalf("bad evidence %+v", e)
		}
	}
}

// checkPromises holds a text's result to all that Extract promises for any input.
func checkPromises(t *testing.T, e *technique.Extractor, text string) {
	t.Helper()
	in := input(text)
	r := extract(t, e, in)
	if !reflect.DeepEqual(r, extract(t, e, in)) {
		t.Fatal("a second run gave another result")
	}
	for _, tactic := range r.tactics {
		checkFinding(t, in.Doc, tactic.Finding)
	}
	for i, found := range r.techniques {
		checkFinding(t, in.Doc, found.Finding)
		if found.ID != intel.FindingID("technique", found.Attack.ID) || i > 0 && r.techniques[i-1].Attack.ID >= found.Attack.ID {
			t.Fatalf("%s has the wrong id or place", found.Attack.ID)
		}
		if found.Kept() && !slices.ContainsFunc(intel.Kept(r.tactics), func(tactic intel.Tactic) bool {
			return tactic.Attack.Domain == found.Attack.Domain && slices.Contains(found.Tactics, tactic.ShortName)
		}) {
			t.Fatalf("%s has no kept tactic", found.Attack.ID)
		}
	}
}

func TestPromisesHoldForAnyReport(t *testing.T) {
	e := newExtractor()
	for seed := range uint64(200) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			checkPromises(t, e, randomReport(rand.New(rand.NewPCG(seed, 0)), 1+int(seed)))
		})
	}
}

func FuzzExtract(f *testing.F) {
	f.Add("Note: it did not log keystrokes [T1056.\n001], but T1086.")
	f.Add("A\n\nMITRE ATT&CK\n\nExecution\tPowerShell, Native API")
	e := newExtractor()
	f.Fuzz(func(t *testing.T, text string) { checkPromises(t, e, text) })
}
