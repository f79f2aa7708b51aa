package entity_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
)

// expectKept checks each text's kept entities, written as "kind Name=Alias" in alphabetical order.
func expectKept(t *testing.T, cases map[string][]string) {
	t.Helper()
	e := entity.New(catalog.Embedded())
	for text, want := range cases {
		var got []string
		_, found := threats(t, e, text)
		for _, f := range intel.Kept(found) {
			got = append(got, string(f.Kind)+" "+strings.Join(append([]string{f.Name}, f.Aliases...), "="))
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestNamesSetApartAreNoAliases(t *testing.T) {
	expectKept(t, map[string][]string{
		"Cozy Bear dropped SeaDuke on a laptop. Later Cozy Bear came back.":                            {"actor Cozy Bear", "malware SeaDuke"},
		"The implants are PinchDuke, GeminiDuke and MiniDuke. MiniDuke came last.":                     {"malware GeminiDuke", "malware MiniDuke", "malware PinchDuke"},
		"APT35 phished diplomats. Newscaster is a separate group. APT35 is still at work.":             {"actor APT35", "actor Newscaster"},
		"APT27 and Lucky Mouse both broke in. APT27 left first, and then Lucky Mouse did.":             {"actor APT27", "actor Lucky Mouse"},
		"APT34 robbed a port. Helix Kitten spied on a school.":                                         {"actor APT34", "actor Helix Kitten"},
		"APT34 robbed a port. Helix Kitten then sold the files, and APT34 vanished.":                   {"actor APT34=Helix Kitten"},
		"APT27 (also known as Lucky Mouse and Emissary Panda) broke in. APT27 stole mail.":             {"actor APT27=Lucky Mouse=Emissary Panda"},
		"Muddled Libra (TA1598) phones help desks. Muddled Libra then resets passwords with a script.": {"actor Muddled Libra"},
	})
}

func TestComparisonsAreSetAside(t *testing.T) {
	expectKept(t, map[string][]string{
		"Heronet is a new stealer. Like Vidar and Raccoon, Heronet takes wallets.":                     {"malware Heronet"},
		"Like Dridex, QakBot steals bank logins.":                                                      {"malware QakBot"},
		"Heronet is a new wiper. By comparison, Sandworm needed a year to build Industroyer.":          {"malware Heronet"},
		"Heronet is a new loader that fetches stealers like Vidar. Vidar then takes the saved logins.": {"malware Heronet", "malware Vidar"},
	})
}

func TestOneNameForAnActorAndItsMalware(t *testing.T) {
	expectKept(t, map[string][]string{
		"Tawny Plover is an espionage group. Tawny Plover steals tokens from browsers.":                          {"actor Tawny Plover"},
		"Tawny Plover, also called UNC9317, is a criminal group. Tawny Plover exploited a firewall.":             {"actor Tawny Plover=UNC9317"},
		"Ostrelka is an espionage actor. Ostrelka's arsenal is small. The Ostrelka backdoor is written in Rust.": {"actor Ostrelka", "malware Ostrelka"},
		"Our view is that Ostrelka and APT28 are unrelated groups. Ostrelka deployed the Heronet backdoor. APT28 stole mail.": {
			"actor APT28", "actor Ostrelka", "malware Heronet",
		},
	})
}

func TestBystandersAreNoVictims(t *testing.T) {
	expectKept(t, map[string][]string{
		"The Heronet backdoor hit shops. Norvale Forensics, a company in Oslo, assisted the police.":       {"malware Heronet"},
		"The Heronet backdoor arrives in letters that impersonate Norvale Bank.":                           {"malware Heronet"},
		"Posing as couriers, the attackers breached Norvale Logistics, a shipping company, and took data.": {"organisation Norvale Logistics"},
	})
}

func TestClassesOfMalwareAreNoAliases(t *testing.T) {
	expectKept(t, map[string][]string{
		"The Locky ransomware (detected as Win32/Filecoder.NFR) spreads by mail. Locky then encrypts all the files.":          {"malware Locky"},
		"We found a new trojan, detected as Win32/Agent.QZ. Once it runs, the Win32/Agent.QZ trojan steals the passwords.":    {"malware Win32/Agent.QZ"},
		"Svpeng is a banking trojan. Our products detect the new sample as Trojan-Banker.AndroidOS.Svpeng.ae on many phones.": {"malware Svpeng=Trojan-Banker.AndroidOS.Svpeng.ae"},
	})
}

func TestSoftwareIsNoActorUnlessCalledOne(t *testing.T) {
	expectKept(t, map[string][]string{
		"Cobalt Strike, a commercial adversary simulation platform, is popular. Cobalt Strike is updated often.":          {"malware Cobalt Strike"},
		"The Emotet operators went quiet. The Emotet operators then came back, and Emotet targeted banks in the spring.":  {"malware Emotet"},
		"The group APT-C-23, also known as Two-Tailed Scorpion and Desert Scorpion, spies on phones. APT-C-23 is active.": {"actor APT-C-23=Two-Tailed Scorpion=Desert Scorpion"},
		"The Conti gang attacked a port. Conti is a criminal group.":                                                      {"actor Conti"},
		"The Naikon APT spies on ministries. The Naikon APT has done so for years.":                                       {"actor Naikon"},
	})
}
