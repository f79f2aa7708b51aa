package extract_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
)

// claims returns a report's relations as short sentences, less those to techniques that it only describes.
func claims(report *intel.Report) []string {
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
	var all []string
	for _, r := range report.Relations {
		if claim := fmt.Sprint(names[r.Source], " ", r.Type, " ", names[r.Target]); r.Hedge != "" {
			all = append(all, fmt.Sprintf("%s (%s: %s)", claim, r.Firmness, r.Hedge))
		} else if names[r.Target] != "" {
			all = append(all, claim)
		}
	}
	slices.Sort(all)
	return all
}

func TestRelations(t *testing.T) {
	pipeline := newPipeline()
	for text, want := range map[string][]string{
		"APT28 deployed Zebrocy.":                                          {"APT28 uses Zebrocy"},
		"APT28 and APT29 were there. Someone deployed Zebrocy.":            nil,
		"APT28 did not use Zebrocy.":                                       nil,
		"We found no evidence that APT28 used Zebrocy.":                    nil,
		"APT28 not only used Zebrocy, it wrote it.":                        {"APT28 uses Zebrocy"},
		"We attribute Operation Quiet Ledger to APT28 this time.":          {"Operation Quiet Ledger attributed-to APT28"},
		"Mirai exploits CVE-2017-17215. Fix CVE-2020-10987 as well.":       {"Mirai exploits CVE-2017-17215"},
		"APT28 exploited CVE-2023-23397.":                                  {"APT28 exploits CVE-2023-23397"},
		"Emotet drops TrickBot.":                                           {"Emotet drops TrickBot"},
		"Emotet downloads TrickBot.":                                       {"Emotet downloads TrickBot"},
		"TrickBot was dropped by Emotet.":                                  {"Emotet drops TrickBot"},
		"Satori is a variant of Mirai.":                                    {"Satori variant-of Mirai"},
		"APT28 is a Russian state-sponsored group. APT28 targeted Poland.": {"APT28 originates-from Russia", "APT28 targets Poland"},
		"Zebrocy connects to its C2 server at a[.]example.":                {"Zebrocy communicates-with a.example", "a.example indicates Zebrocy"},
		"Zebrocy\ta[.]example\nEmotet\tb[.]example":                        {"a.example indicates Zebrocy", "b.example indicates Emotet"},
		"Zebrocy uses T1110.\n\nEmotet uses T1486.":                        {"Emotet uses T1486", "Zebrocy uses T1110"},
		"Seen: T1110.\n\nMitigations\n\nEnforce MFA. Keep backups.":        {"Multi-factor Authentication mitigates T1110"},

		"APT28 likely used Zebrocy.":                                          {"APT28 uses Zebrocy (likely: likely)"},
		"We believe that APT28 used Zebrocy.":                                 {"APT28 uses Zebrocy (likely: We believe)"},
		"We assess with low confidence that APT28 used Zebrocy.":              {"APT28 uses Zebrocy (possible: with low confidence)"},
		"We assess with high confidence that APT28 used Zebrocy.":             {"APT28 uses Zebrocy (stated: with high confidence)"},
		"APT28 may have used Zebrocy. APT28 then deployed Zebrocy again.":     {"APT28 uses Zebrocy (possible: may)"},
		"In May, APT28 used Zebrocy, and a patch could arrive by the autumn.": {"APT28 uses Zebrocy"},
	} {
		if got := claims(pipeline.run(t, text)); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestIndicatorsGoToTheirHeading(t *testing.T) {
	text := "Emotet and Zebrocy\n\nWe analysed Emotet and Zebrocy. Emotet is a loader, and Zebrocy is a backdoor.\n\nIndicators of compromise\n\n" +
		"Zebrocy\n\na[.]example\n\nb[.]example\n\nEmotet\n\nc[.]example\n\nd[.]example\n"
	got := slices.DeleteFunc(claims(newPipeline().run(t, text)), func(claim string) bool { return !strings.Contains(claim, "indicates") })
	if want := []string{"a.example indicates Zebrocy", "b.example indicates Zebrocy", "c.example indicates Emotet", "d.example indicates Emotet"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestVictims(t *testing.T) {
	pipeline := newPipeline()
	for text, want := range map[string][]string{
		"It targeted banks and telecoms in South Korea and the U.S. last week.": {"KR", "US", "financial-services", "telecommunications"},
		"It hit the energy, retail and media sectors.":                          {"communications", "energy", "retail"},
		"Victims were in these countries:\n\n- Peru\n- Kenya":                   {"KE", "PE"},
		"The attacks targeted users in South Africa and the Middle East.":       {"ZA", "western-asia"},
		"The worm targets Linux servers.":                                       {"Linux"},
		"It exploits a vulnerability in Heron Gateway to get in.":               {"Heron Gateway"},
		"They targeted us from servers in France with much energy.":             {"FR: named as a server's location, not as a victim"},
		"They previously targeted Chile.":                                       {"CL: named in an account of earlier activity"},
		"A Chinese state-sponsored group targeted companies in Peru.":           {"CN: named as the attacker's origin, not as a victim", "PE"},
	} {
		var got []string
		for _, e := range pipeline.run(t, text).Entities {
			if name := cmp.Or(e.Code, e.Name); e.Kind.IsVictim() && e.Kept() {
				got = append(got, name)
			} else if e.Kind == intel.Country || e.Kind == intel.Origin {
				got = append(got, name+": "+e.SetAside)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
