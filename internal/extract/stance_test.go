package extract_test

import (
	"slices"
	"testing"
)

func TestRelationsFollowWhatTheReportAsserts(t *testing.T) {
	pipeline := newPipeline()
	for kind, cases := range map[string]map[string][]string{
		"refuted": {
			"We doubt that Turla ever deployed Zebrocy.":                                                   nil,
			"It is unlikely that, at so early a date, Turla used Zebrocy.":                                 nil,
			"Rumours that Turla used Zebrocy turned out to be false.":                                      nil,
			"Zebrocy was wrongly attributed to Turla.":                                                     nil,
			"One vendor linked Zebrocy to Turla, although we have seen no evidence to support it.":         nil,
			"Others have attributed Zebrocy to Turla. We disagree.":                                        nil,
			"Zebrocy was originally attributed to Turla. In fact, APT28 uses Zebrocy.":                     {"APT28 uses Zebrocy"},
			"Zebrocy targets Peru. Reports that Turla uses Zebrocy are unfounded.":                         {"Zebrocy targets Peru"},
			"It is unclear whether Turla used Zebrocy.":                                                    nil,
			"A blog tied Zebrocy to Turla. We were unable to verify this.":                                 nil,
			"Zebrocy holds strings from Turla, which we take as a false flag.":                             nil,
			"APT28 used Zebrocy instead of Kazuar.":                                                        {"APT28 uses Zebrocy"},
			"There is no doubt that APT28 used Zebrocy.":                                                   {"APT28 uses Zebrocy"},
			"We reported that APT28 used Zebrocy. This month we found more evidence for this in our logs.": {"APT28 uses Zebrocy"},
		},
		"clauses": {
			"APT28 deployed Zebrocy, whereas Turla deployed Kazuar.":                       {"APT28 uses Zebrocy", "Turla uses Kazuar"},
			"APT28 used Zebrocy and Turla used Kazuar.":                                    {"APT28 uses Zebrocy", "Turla uses Kazuar"},
			"While APT28 targeted Peru, Turla targeted Kenya.":                             {"APT28 targets Peru", "Turla targets Kenya"},
			"APT28 and Turla used Zebrocy and Kazuar, respectively.":                       {"APT28 uses Zebrocy", "Turla uses Kazuar"},
			"APT28 targeted Peru, and Turla later attacked Kenya.":                         {"APT28 targets Peru", "Turla targets Kenya"},
			"Zebrocy was used by APT28 and Turla in May.":                                  {"APT28 uses Zebrocy", "Turla uses Zebrocy"},
			"APT28 and Turla used Zebrocy.":                                                {"APT28 uses Zebrocy", "Turla uses Zebrocy"},
			"APT28 was quiet in May but deployed Zebrocy in June.":                         {"APT28 uses Zebrocy"},
			"APT41, a Chinese group, copied the methods of APT33, an Iranian group.":       {"APT33 originates-from Iran", "APT41 originates-from China"},
			"APT41, a Chinese group, attacked Peru. Later, APT33 attacked firms in China.": {"APT33 targets China", "APT41 originates-from China", "APT41 targets Peru"},
		},
		"comparisons": {
			"Zebrocy targets Peru. Its style is reminiscent of Turla.":                                 {"Zebrocy targets Peru"},
			"Zebrocy targets Peru. Kazuar is sold. Turla and APT28 are separate groups. Turla is old.": {"Zebrocy targets Peru"},
			"APT28 deployed Zebrocy. It has an Emotet-style packer.":                                   {"APT28 uses Zebrocy"},
			"APT28 deployed Zebrocy. Many other groups use Emotet.":                                    {"APT28 uses Zebrocy"},
			"Turla and Zebrocy are unrelated. Spring came. Summer came. The group targets Peru.":       {"Zebrocy targets Peru"},
			"Like Emotet, Qakbot drops Egregor.":                                                       {"Qakbot drops Egregor"},
			"Mozi is a botnet. Mozi terminates rival botnets such as Gafgyt and Mirai.":                nil,
			"Mozi kills other processes and drops Gafgyt.":                                             {"Mozi drops Gafgyt"},
			"Zebrocy and Emotet are malware. Emotet is old. Unlike Zebrocy, it uses T1486.":            {"Emotet uses T1486"},
			"We compared notes on the APT28 group with the Belgian Centre for Cybersecurity.":          nil,
		},
		"lineage": {
			"Mirai is the forerunner of Satori.":        {"Satori variant-of Mirai"},
			"Satori outgrew its predecessor, Mirai.":    {"Satori variant-of Mirai"},
			"APT28 uses Zebrocy (a loader) and Kazuar.": {"APT28 uses Kazuar", "APT28 uses Zebrocy"},
		},
		"doubt": {
			"It is possible that APT28 targeted Peru.":                        {"APT28 targets Peru (possible: possible)"},
			"APT28 targeted Peru. APT28 may attack Kenya in the coming year.": {"APT28 targets Peru"},
			"Turla (probably APT28) deployed Zebrocy.":                        {"APT28 uses Zebrocy (likely: probably)", "Turla uses Zebrocy"},
		},
	} {
		for text, want := range cases {
			if got := claims(pipeline.run(t, text)); !slices.Equal(got, want) {
				t.Errorf("%s: %q: got %q, want %q", kind, text, got, want)
			}
		}
	}
}

func TestBystandersAreSetAsideWithTheReason(t *testing.T) {
	const (
		rejected  = "named in a claim that the report does not accept"
		spared    = "named as spared or not affected"
		supposed  = "named in a forecast or supposition, not as a victim"
		posed     = "named as impersonated, not as a victim"
		responder = "named as a responder or a responder's home, not as a victim"
		relay     = "named as a relay for traffic, not as a victim"
		victim    = ""
	)
	pipeline := newPipeline()
	for text, want := range map[string]string{
		"The ransomware quits when the infected machine is in Chile or Peru.":     spared,
		"If the victim is located in Peru, the malware exits.":                    spared,
		"The gang avoids attacking companies in Peru.":                            spared,
		"We saw no infections in Peru.":                                           spared,
		"The worm doesn't target users in Peru.":                                  spared,
		"Chile was attacked, but Peru was not affected.":                          spared,
		"The gang attacked Chile but not Peru.":                                   spared,
		"We have no evidence that the banks of Peru were breached.":               rejected,
		"The gang used hacked cameras in Peru as relays.":                         relay,
		"The malware exits if the victim is not in Peru.":                         victim,
		"The gang does not spare victims in Peru.":                                victim,
		"The gang avoids detection while it targets Peru.":                        victim,
		"The attacks were not limited to victims in Peru.":                        victim,
		"The gang avoids Peru. Last week it attacked companies in Peru for once.": victim,
		"The group could target Peru.":                                            supposed,
		"If the group were to strike Peru, the harm would be great.":              supposed,
		"The group will continue to target Peru in the future.":                   victim,
		"The attackers impersonated the tax office of Peru.":                      posed,
		"The attackers impersonated couriers to target users in Peru.":            victim,
		"Wren Labs, a company based in Peru, assisted the victims' lawyers.":      responder,
		"The attackers targeted the Peruvian police.":                             victim,
		"The attackers proxied their traffic through hacked cameras in Peru.":     relay,
		"The attackers planted a backdoor on university servers in Peru.":         victim,
	} {
		got := "not found"
		for _, e := range pipeline.run(t, text).Entities {
			if e.Code == "PE" {
				got = e.SetAside
			}
		}
		if got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}
