package technique_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
)

func TestAdviceAndDenialsAreSetAside(t *testing.T) {
	const advice, denied = "advice", "did not happen"
	e := newExtractor()
	for _, c := range []struct{ text, id, reason string }{
		{"A report\n\nMitigations\n\nAttackers often create scheduled tasks for persistence.", "T1053.005", advice},
		{"Monitor for the creation of scheduled tasks with schtasks.", "T1053.005", advice},
		{"Administrators should look at each new scheduled task.", "T1053.005", advice},
		{"We recommend logging PowerShell [T1059.001].", "T1059.001", advice},
		{"Disable PowerShell where possible [T1059.001].", "T1059.001", advice},
		{"The actor did not create a scheduled task.", "T1053.005", denied},
		{"It doesn't create a scheduled task.", "T1053.005", denied},
		{"We found no evidence of keylogging, screenshots or credential dumping from LSASS.", "T1056.001", denied},
		{"Lateral movement over RDP [T1021.001] was not observed.", "T1021.001", denied},
		{"No scheduled tasks were found, but the loader ran twice.", "T1053.005", denied},
	} {
		r := extract(t, e, input(c.text))
		if got := r.technique(t, c.id).SetAside; !strings.Contains(got, c.reason) || len(r.kept()) > 0 {
			t.Errorf("%q: set aside as %q; kept %v", c.text, got, r.kept())
		}
	}
}

func TestWhatOnlyLooksLikeAdviceOrDenialCounts(t *testing.T) {
	e := newExtractor()
	for _, c := range []struct{ text, id string }{
		{"The loader does not write to disk and instead injects its code into the explorer.exe process.", "T1055"},
		{"If it is not present, it creates a scheduled task.", "T1053.005"},
		{"Although we did not see the lure, the implant logs keystrokes.", "T1056.001"},
		{"It not only logs keystrokes but also takes screenshots.", "T1056.001"},
		{"The implant logs keystrokes and does not hide its window.", "T1056.001"},
		{"It creates a scheduled task with a name that is not used elsewhere.", "T1053.005"},
		{"It should be noted that the implant logs the users' keystrokes.", "T1056.001"},
		{"Users must open the malicious attachment and enable macros for the infection to begin.", "T1204.002"},
		{"The bot can:\n\n- Disable Windows Defender\n- Sleep", "T1685"},
	} {
		if r := extract(t, e, input(c.text)); !r.holds(c.id) {
			t.Errorf("%q: kept %v, want %s", c.text, r.kept(), c.id)
		}
	}
}

func TestAnIDInAdviceCountsIfItStandsElsewhere(t *testing.T) {
	text := "A report\n\nThe actor ran scripts [T1059.001].\n\nMitigations\n\nLog scripts [T1059.001] and tasks [T1053.005]."
	r := extract(t, newExtractor(), input(text))
	if got := r.technique(t, "T1059.001"); !got.Kept() || len(got.Evidence) != 1 || !strings.Contains(got.Evidence[0].Quote, "actor") {
		t.Errorf("got %+v", got.Finding)
	}
	if r.technique(t, "T1053.005").Kept() {
		t.Error("an id that stands only in advice was kept")
	}
}

func TestReferencesAndRulesDescribeNothing(t *testing.T) {
	const behaviour = "The implant logs keystrokes with a keylogger."
	e := newExtractor()
	inRule := input(behaviour)
	inRule.Rules = []intel.Span{{End: len(behaviour)}}
	if r := extract(t, e, inRule); len(r.techniques) > 0 {
		t.Errorf("a rule gave %v", r.kept())
	}
	for _, heading := range []string{"References", "Related posts"} {
		if r := extract(t, e, input("A report\n\n"+heading+"\n\n"+behaviour)); len(r.techniques) > 0 {
			t.Errorf("%s gave %v", heading, r.kept())
		}
	}
}
