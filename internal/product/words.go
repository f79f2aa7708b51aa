package product

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/vuln"
)

var (
	level = lazy.Regexp(`^(cu|sp|u|update|patch|build)\d+[a-z]?$`)
	// Other numbers, as in "Office 365" and "Catalyst 9300", are part of a name.
	line = lazy.Regexp(`^(\d\d?|\d\dh[12]|v?\d+\.\d[\w.]*)$`)
)

func isLevel(word string) bool { return level().MatchString(word) }

// IsYear reports whether a word is a year for which a product may be named.
func IsYear(word string) bool {
	return len(word) == 4 && isNumber(word) && word >= "1995" && word < "2050"
}

func isNumber(word string) bool { return strings.Trim(word, "0123456789") == "" }

func isLine(word, before string) bool {
	// Windows has releases such as "10 1809".
	return IsYear(word) || line().MatchString(word) || isNumber(word) && (before == "version" || before == "10")
}

func isEdition(word string) bool {
	switch word {
	case "standard", "std", "datacenter", "enterprise", "ent", "ee", "community", "ce", "professional", "pro", "plus", "home", "education",
		"express", "developer", "essentials", "ultimate", "premium", "free", "core", "ltsc", "ltsb", "lts":
		return true
	}
	return false
}

// isFiller tells the words that one source adds and another leaves out.
func isFiller(word string) bool {
	switch strings.TrimSuffix(word, "-based") {
	case "server", "version", "release", "edition", "software", "firmware", "for", "systems", "-", "–", "dc", "mui", "chromium",
		"x64", "x86", "amd64", "arm64", "64-bit", "32-bit", "64bit", "32bit",
		"catalina", "monterey", "ventura", "sonoma", "sequoia", "tahoe":
		return true
	}
	language, country, _ := strings.Cut(word, "-")
	return len(language) == 2 && len(country) == 2 && (language == "en" || language == country)
}

// usualName gives the name that records use to a product that people know by another.
func usualName(vendor string, words []string) vuln.Affected {
	if strings.EqualFold(vendor, "ms") {
		vendor = "microsoft"
	}
	if len(words) > 1 && words[0] == "ms" {
		words[0] = "microsoft"
	}
	// A firewall is listed by its model, and its flaws by its system.
	if slices.ContainsFunc(words[:min(len(words), 2)], func(word string) bool { return word == "fortigate" || strings.HasPrefix(word, "fortigate-") }) {
		return vuln.Affected{Vendor: "fortinet", Product: "fortios"}
	}
	a := vuln.Affected{Vendor: vendor, Product: strings.Join(words, " ")}
	maker, name := a.Names()
	switch strings.TrimPrefix(maker+" "+name, " ") {
	case "apache", "apache apache", "apache2", "apache apache2", "httpd", "apache httpd", "apache web":
		return vuln.Affected{Vendor: "apache", Product: "http"}
	case "iis", "microsoft iis", "microsoft iis httpd", "microsoft internet information":
		return vuln.Affected{Vendor: "microsoft", Product: "internet information services"}
	case "mssql", "microsoft mssql":
		return vuln.Affected{Vendor: "microsoft", Product: "sql"}
	case "postgres":
		return vuln.Affected{Product: "postgresql"}
	case "cisco asa":
		return vuln.Affected{Vendor: "cisco", Product: "adaptive security appliance"}
	case "adobe reader":
		return vuln.Affected{Vendor: "adobe", Product: "acrobat reader"}
	case "netscaler", "netscaler adc", "citrix netscaler", "citrix adc", "citrix netscaler adc", "cloud netscaler adc", "citrix application delivery controller":
		return vuln.Affected{Vendor: "citrix", Product: "netscaler application delivery controller"}
	}
	return a
}
