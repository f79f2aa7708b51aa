package estate

import (
	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// An Asset is a host, container image or application.
type Asset struct {
	Name string
	// Addresses are its other names: IP addresses and host names.
	Addresses []string
	// Zones holds at least one. With several, whoever runs code on it stands in each.
	Zones []string
	// HasUsers says that people on it can be brought to open, click or visit something.
	HasUsers bool
	// Touchable says that the attacker has physical access.
	Touchable bool
	Software  []exposure.Software
	// Flaws are the CVEs that bear on it. Package verdict fills them in.
	Flaws []Flaw
}

// A Flaw is a verdict with the operator that would exploit it. Assets that are alike share both.
type Flaw struct {
	*exposure.Verdict
	// Operator always has a gain. If the CVE states none, Verdict.GainAssumed is set.
	Operator *vuln.Operator
}
