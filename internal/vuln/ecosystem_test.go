package vuln

import "testing"

func TestEcosystemsInEverySpelling(t *testing.T) {
	for want, spellings := range map[string][]string{
		"go":                  {"Go", "golang", "gobinary"},
		"maven":               {"Maven", "Maven:https://maven.google.com"},
		"packagist":           {"composer", "Packagist:https://packages.drupal.org/8"},
		"debian sid":          {"Debian:sid", "debian-sid"},
		"opensuse tumbleweed": {"openSUSE:Tumbleweed", "opensuse-tumbleweed-20310101"},
		"debian 12":           {"Debian:12", "debian-12.4", "Debian GNU/Linux 12", "debian bookworm"},
		"ubuntu 22.04":        {"Ubuntu:22.04:LTS", "Ubuntu:Pro:22.04:LTS", "Ubuntu 22.04.3 LTS"},
		"alpine 3.19":         {"Alpine:v3.19", "alpine-3.19.1"},
		"red hat 9":           {"Red Hat:enterprise_linux:9::baseos", "rhel-9.2", "Red Hat Enterprise Linux 9"},
		"rocky linux 8":       {"Rocky Linux:8", "rocky 8.9"},
		"suse 15.4":           {"SUSE:Linux Enterprise Server 15 SP4", "sles-15.4"},
		"":                    {"Ubuntu:Pro:FIPS:22.04:LTS", "Red Hat:rhel_eus:9.2::baseos", "Windows 11", ""},
	} {
		for _, text := range spellings {
			if e, known := ParseEcosystem(text); known != (want != "") || known && e.String() != want {
				t.Errorf("%q is %q (%v), want %q", text, e, known, want)
			}
		}
	}
}
