package extract_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
)

func TestEntities(t *testing.T) {
	pipeline := newPipeline()
	filler := strings.Repeat("The weather was mild that week. ", 120)
	for text, want := range map[string][]string{
		"APT28 deployed Agent Tesla. Fancy Bear likes AGENTTESLA, and APT28 ran PsExec.": {"actor APT28=Fancy Bear", "malware Agent Tesla", "tool PsExec"},
		"Lazarus Group and APT38 both struck.":                                           {"actor APT38", "actor Lazarus Group"},
		"We track this group as Copper Wren (aka UNC9204).":                              {"actor Copper Wren=UNC9204"},
		"A new backdoor dubbed Heronet appeared. Heronet is small.":                      {"malware Heronet"},
		"In August, ESET saw Android malware in C that opens Explorer and Chrome.":       nil,
		"Play the video, then ping us at noon.":                                          nil,
		"The Play ransomware came next.":                                                 {"malware Play"},
		"The function named HeronInit starts the malware.":                               nil,
		"It calls emotet-news[.]example.":                                                nil,
		"QakBot returned. QakBot spread. " + filler + "It is similar to Emotet.":         {"malware QakBot"},
		"It targeted banks and telecoms in South Korea and the U.S. last week.":          {"country KR", "country US", "sector financial-services", "sector telecommunications"},
		"It hit the energy, retail and media sectors.":                                   {"sector communications", "sector energy", "sector retail"},
		"Russian-speaking actors targeted us from servers in France with much energy.":   nil,
		"They previously targeted Chile.":                                                nil,
		"Victims were in these countries:\n\n- Peru\n- Kenya":                            {"country KE", "country PE"},
	} {
		var got []string
		for _, e := range intel.Kept(pipeline.run(t, text).Entities) {
			name := strings.Join(append([]string{e.Name}, e.Aliases...), "=")
			if e.Code != "" {
				name = e.Code
			}
			got = append(got, string(e.Kind)+" "+name)
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%.90q: got %q, want %q", text, got, want)
		}
	}
}

func TestRelations(t *testing.T) {
	pipeline := newPipeline()
	for text, want := range map[string][]string{
		"APT28 deployed Zebrocy against Poland.":                     {"APT28 targets Poland", "APT28 uses Zebrocy"},
		"APT28 and APT29 were there. Someone deployed Zebrocy.":      nil,
		"APT28 did not use Zebrocy.":                                 nil,
		"We attribute Operation Quiet Ledger to APT28 this time.":    {"Operation Quiet Ledger attributed-to APT28"},
		"Mirai exploits CVE-2017-17215. Fix CVE-2020-10987 as well.": {"Mirai exploits CVE-2017-17215"},
		"APT28 exploited CVE-2023-23397.":                            {"APT28 targets CVE-2023-23397"},
		"Zebrocy\ta[.]example\nEmotet\tb[.]example":                  {"a.example indicates Zebrocy", "b.example indicates Emotet"},
		"Seen: T1110.\n\nMitigations\n\nEnforce MFA. Keep backups.":  {"Multi-factor Authentication mitigates T1110"},
	} {
		report := pipeline.run(t, text)
		names := map[string]string{}
		for _, e := range report.Entities {
			names[e.ID] = e.Name
		}
		for _, o := range report.Observables {
			names[o.ID] = o.Value
		}
		for _, technique := range report.Techniques {
			if technique.StatedAs != nil {
				names[technique.ID] = technique.Attack.ID
			}
		}
		var got []string
		for _, r := range report.Relations {
			if names[r.Target] != "" {
				got = append(got, names[r.Source]+" "+string(r.Type)+" "+names[r.Target])
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
