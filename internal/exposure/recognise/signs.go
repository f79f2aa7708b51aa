package recognise

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// A clue is an event on a known asset.
type clue struct {
	asset          int
	cve, technique string
}

// signs are what an alert about a step may name.
type signs struct {
	// ids are the CVE's own and its aliases, and techniques are without their sub-techniques.
	ids, techniques []string
}

// fit goes by the CVE if the clue has one, as that says more than a technique.
func (s signs) fit(c clue) bool {
	if c.cve != "" {
		return slices.ContainsFunc(s.ids, func(id string) bool { return strings.EqualFold(id, c.cve) })
	}
	return slices.Contains(s.techniques, c.technique)
}

func parent(technique string) string {
	id, _, _ := strings.Cut(strings.ToUpper(strings.TrimSpace(technique)), ".")
	return id
}

// exploitSigns adds to the operator's techniques those that ATT&CK has for any exploit of its kind.
func exploitSigns(f estate.Flaw) signs {
	o := f.Operator
	s := signs{ids: append([]string{f.CVE}, f.Aliases...)}
	for _, technique := range o.Techniques {
		s.techniques = append(s.techniques, parent(technique))
	}
	switch {
	case o.UserAction:
		// Client execution, user execution, phishing, drive-by compromise.
		s.techniques = append(s.techniques, "T1203", "T1204", "T1566", "T1189")
	case o.Access == vuln.Network || o.Access == vuln.Adjacent:
		// Exploiting a public-facing application, or a remote service.
		s.techniques = append(s.techniques, "T1190", "T1210")
	}
	if o.Access == vuln.Local || slices.Contains(o.Gains, vuln.PrivilegeEscalation) {
		s.techniques = append(s.techniques, "T1068")
	}
	if slices.Contains(o.Gains, vuln.CredentialTheft) {
		s.techniques = append(s.techniques, "T1212")
	}
	return s
}

func moveSigns(move exposure.Move) signs {
	switch move {
	case exposure.UseTrust:
		// Trusted relationships, deployment tools, domain policy, remote services, WMI, system services.
		return signs{techniques: []string{"T1199", "T1072", "T1484", "T1021", "T1047", "T1569"}}
	case exposure.TakeCredential:
		// Dumping, unsecured credentials, password stores, Kerberos tickets, access tokens, cookies, certificates.
		return signs{techniques: []string{"T1003", "T1552", "T1555", "T1558", "T1528", "T1539", "T1649"}}
	case exposure.LogIn:
		// Valid accounts, remote services inside and outside, hashes and tickets.
		return signs{techniques: []string{"T1078", "T1021", "T1133", "T1550"}}
	}
	return signs{}
}
