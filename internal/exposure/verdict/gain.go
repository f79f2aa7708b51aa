package verdict

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// assumeGains returns the worst that a CVE's weaknesses and CVSS impact allow, and never nothing.
func assumeGains(o *vuln.Operator) []vuln.Gain {
	impact := func(m vuln.Metric) string { return vuln.MetricOf(o.CVSS3, m.String()) }
	c, i, a := impact(vuln.Confidentiality), impact(vuln.Integrity), impact(vuln.Availability)
	var gains []vuln.Gain
	add := func(g vuln.Gain, holds bool) {
		if holds && g != "" && !slices.Contains(gains, g) {
			gains = append(gains, g)
		}
	}
	// A flaw that can only crash gives no more than that, whatever its kind.
	for _, id := range o.CWE {
		add(typicalGain(id), c != "N" || i != "N")
	}
	if c == "H" && i == "H" && !slices.Contains(gains, vuln.ActAsUser) {
		add(vuln.CodeExecution, true)
		// To run code is no gain for someone who must already do so.
		add(vuln.PrivilegeEscalation, o.Access == vuln.Local && (o.Privileges != vuln.NoPrivileges || !o.UserAction))
	}
	if len(gains) == 0 {
		add(vuln.DataRead, c != "N" || i == "N" && a == "N")
		add(vuln.DataWrite, i != "N")
		add(vuln.DenialOfService, a != "N")
	}
	return gains
}

// typicalGain returns what a weakness mostly gives, or "" where only the impact can tell, as with memory corruption.
func typicalGain(cwe string) vuln.Gain {
	switch strings.TrimPrefix(cwe, "CWE-") {
	case "77", "78", "88", "94", "95", "96", "98", "434", "502", "917", "1336":
		return vuln.CodeExecution
	case "250", "266", "269", "270", "271", "272", "274", "276", "426", "427", "428", "732":
		return vuln.PrivilegeEscalation
	case "259", "287", "288", "290", "294", "302", "305", "306", "521", "640", "798", "1390", "1391", "1392", "1393":
		return vuln.AuthenticationBypass
	case "256", "257", "260", "261", "321", "522", "523", "916":
		return vuln.CredentialTheft
	case "89", "90", "564", "643", "943":
		return vuln.DatabaseQuery
	case "79", "80", "352", "384", "1021":
		return vuln.ActAsUser
	case "918":
		return vuln.ServerRequest
	}
	return ""
}
