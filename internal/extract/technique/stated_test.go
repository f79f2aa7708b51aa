package technique_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique"
)

func TestStatedIDs(t *testing.T) {
	e := newExtractor()
	for _, c := range []struct{ text, want string }{
		{"It ran a script, T1059.001, at once.", "T1059.001"},
		{"It ran a script [T1059].", "T1059"},
		{"T1059", "T1059"},
		{"tags: attack.t1059", "T1059"},
		{"See https://attack.mitre.org/techniques/T1059/001/ for more.", "T1059.001"},
		{"See hxxps://attack[.]mitre[.]org/techniques/T1059/ for more.", "T1059"},
		{"The loader goes on to run a script T1059.\n001 and then it sleeps.", "T1059.001"},
		{"The loader goes on to run a script (T10-\n59) and then it sleeps.", "T1059"},
		{"The technique was T1059. 100 hosts were hit.", "T1059"},
		{"T1566-Phishing, T1059/T1047", "T1047 T1059 T1566"},
		{"Execution (TA0002) was the work of TA505 and TA2541.", "TA0002"},
		{"The app records audio [T1429], and the PLC was stopped [T0858].", "T0858 T1429"},
		{"A sub-technique of next year [T1059.099].", "T1059"},

		{"The lab has a Quadro T1200 in each desk.", ""},
		{"Attackers hit the SM-T1059 and the T1027-B4, model T1140, with its T1040 processor.", ""},
		{"The attacker logged in at 2024-03-01T1105 and saved t1059.exe to C:\\T1027\\a.", ""},
		{"No such technique: T9999, T10590, AT1059, TA9999.", ""},
	} {
		if got := strings.Join(extract(t, e, input(c.text)).kept(technique.MethodID), " "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func TestOldIDsAreMappedForward(t *testing.T) {
	r := extract(t, newExtractor(), input("The group used [T1086] in May, [T1059.001] in June, and port 443 [T1043]."))
	got := r.technique(t, "T1059.001")
	if !slices.Equal(got.StatedAs, []string{"T1086", "T1059.001"}) || got.Parent != "Command and Scripting Interpreter" {
		t.Errorf("stated as %v, under %q", got.StatedAs, got.Parent)
	}
	if retired := r.technique(t, "T1043"); !strings.Contains(retired.SetAside, "retired") {
		t.Errorf("a retired id has the verdict %q", retired.SetAside)
	}
}

func TestACopyOfTheMatrixIsSetAside(t *testing.T) {
	text := "MITRE ATT&CK\n\n"
	for _, entry := range catalog.Embedded().Attack().Techniques {
		if entry.Domain == intel.Enterprise && entry.ID == entry.ParentID() {
			text += entry.Name + "\t" + entry.ID + "\n"
		}
	}
	r := extract(t, newExtractor(), input(text+strings.Repeat("\nThe cells in red are those that we saw.", 12)+"\nOne was [T1197]."))
	if got := r.kept(technique.MethodID); !slices.Equal(got, []string{"T1197"}) || !strings.Contains(r.technique(t, "T1113").SetAside, "matrix") {
		t.Errorf("kept %v", got)
	}
}

func TestNamesInTheReportsOwnTable(t *testing.T) {
	const intro = "A short report\n\nThe group was busy this spring.\n\n"
	e := newExtractor()
	for _, c := range []struct{ text, want string }{
		{"MITRE ATT&CK\n\nPersistence\tBITS Jobs\nDiscovery\tQuery Registry, Process Discovery", "T1012 T1057 T1197 TA0003 TA0007"},
		{"MITRE ATT&CK\n\nReconnaissance\tSpearphishing Link", "T1598.003 TA0043"},
		{"MITRE ATT&CK\n\nInitial Access\tSpearphishing Link", "T1566.002 TA0001"},
		{"MITRE ATT&CK\n\n- OS Credential Dumping: LSASS Memory", "T1003.001"},
		{"MITRE ATT&CK\n\nSoftware\tMalware\nJobs of BITS\tother", ""},
		{"MITRE ATT&CK\n\nT1003.001\tOS Credential Dumping", ""},
		{"Tools\n\nPersistence\tBITS Jobs", ""},
	} {
		if got := strings.Join(extract(t, e, input(intro+c.text)).kept(technique.MethodName), " "); got != c.want {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}
