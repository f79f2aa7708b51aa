package listing

import (
	"strconv"
	"strings"

	"github.com/package-url/packageurl-go"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// identified returns the name and version in the software's PURL or CPE.
func identified(s exposure.Software) (name, version string) {
	if s.PURL != "" {
		p, err := packageurl.FromString(s.PURL)
		if err == nil {
			return p.Name, p.Version
		} else if s.CPE == "" {
			return s.PURL, ""
		}
	}
	named := vuln.ParseCPE(s.CPE)
	// A name of several words, such as "http_server", says little without its vendor.
	if name = named.Product; strings.Contains(name, "_") && !strings.Contains(name, named.Vendor) {
		name = named.Vendor + " " + name
	}
	return strings.ReplaceAll(name, "_", " "), named.Version
}

// fixes lists plain versions, where a scanner may give constraints: "~> 5.2.4, >= 6.0.3".
func fixes(text string) string {
	var versions []string
	for part := range strings.SplitSeq(text, ",") {
		if part = strings.TrimLeft(part, " ~^>="); part != "" && part[0] != '<' {
			versions = append(versions, strings.TrimSpace(part))
		}
	}
	return strings.Join(versions, ", ")
}

// IsSystem reports whether a CPE names an operating system or hardware.
func IsSystem(cpe string) bool {
	part := strings.TrimPrefix(strings.TrimPrefix(cpe, "cpe:2.3:"), "cpe:/")
	return strings.HasPrefix(part, "o:") || strings.HasPrefix(part, "h:")
}

// Port returns the number in "443", "443/tcp" or "https (443/tcp)". It is 0 for anything else, such as "general/tcp".
func Port(text string) int {
	number, _, _ := strings.Cut(text[strings.IndexByte(text, '(')+1:], "/")
	port, err := strconv.ParseUint(strings.TrimSuffix(strings.TrimSpace(number), ".0"), 10, 16)
	if err != nil {
		return 0
	}
	return int(port)
}

// Score returns a CVSS score, with a decimal point or comma, or 0.
func Score(text string) float64 {
	score, _ := strconv.ParseFloat(strings.ReplaceAll(strings.TrimSpace(text), ",", "."), 64) // A score may be missing.
	if score > 0 && score <= 10 {
		return score
	}
	return 0
}

// Rated returns the lowest score that a word for severity stands for, or 0.
func Rated(severity string) float64 {
	switch strings.ToLower(strings.TrimSpace(severity)) {
	case "critical":
		return 9
	case "high":
		return Serious
	case "medium":
		return 4
	case "low", "negligible":
		return 0.1
	}
	return 0
}

// Versions returns the installed and the fixed version in a check's output, which Nessus and OpenVAS word alike.
func Versions(output string) (installed, fixed string) {
	after := func(label string) string {
		_, rest, _ := strings.Cut(output, label)
		line, _, _ := strings.Cut(rest, "\n")
		_, value, _ := strings.Cut(line, ":")
		if words := strings.Fields(value); len(words) > 0 && strings.ContainsAny(words[0], "0123456789") {
			return words[0]
		}
		return ""
	}
	return after("Installed version"), after("Fixed version")
}
