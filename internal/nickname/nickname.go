// Package nickname knows the names by which well-known vulnerabilities go.
package nickname

import "github.com/dossier-cti/dossier/internal/store/graph"

// CVEs returns the ids that a nickname stands for, the chief one first, or nil. Letter case, spaces and signs do not count.
// Nicknames that are everyday words, such as Meltdown, are left out.
func CVEs(name string) []string {
	return map[string][]string{
		"baronsamedit":   {"CVE-2021-3156"},
		"bluekeep":       {"CVE-2019-0708"},
		"citrixbleed":    {"CVE-2023-4966"},
		"citrixbleed2":   {"CVE-2025-5777"},
		"dirtycow":       {"CVE-2016-5195"},
		"dirtypipe":      {"CVE-2022-0847"},
		"drupalgeddon2":  {"CVE-2018-7600"},
		"eternalblue":    {"CVE-2017-0144"},
		"eternalromance": {"CVE-2017-0145"},
		"follina":        {"CVE-2022-30190"},
		"ghostcat":       {"CVE-2020-1938"},
		"heartbleed":     {"CVE-2014-0160"},
		"hivenightmare":  {"CVE-2021-36934"},
		"log4shell":      {"CVE-2021-44228"},
		"looneytunables": {"CVE-2023-4911"},
		"nopac":          {"CVE-2021-42278", "CVE-2021-42287"},
		"petitpotam":     {"CVE-2021-36942"},
		"printnightmare": {"CVE-2021-34527", "CVE-2021-1675"},
		"proxylogon":     {"CVE-2021-26855"},
		"proxynotshell":  {"CVE-2022-41040", "CVE-2022-41082"},
		"proxyshell":     {"CVE-2021-34473", "CVE-2021-34523", "CVE-2021-31207"},
		"pwnkit":         {"CVE-2021-4034"},
		"regresshion":    {"CVE-2024-6387"},
		"sambacry":       {"CVE-2017-7494"},
		"shellshock":     {"CVE-2014-6271"},
		"sigred":         {"CVE-2020-1350"},
		"smbghost":       {"CVE-2020-0796"},
		"spring4shell":   {"CVE-2022-22965"},
		"text4shell":     {"CVE-2022-42889"},
		"zerologon":      {"CVE-2020-1472"},
	}[graph.Fold(name)]
}
