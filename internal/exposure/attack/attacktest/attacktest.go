// Package attacktest makes flaws and random networks for tests.
package attacktest

import (
	"fmt"
	"math/rand/v2"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// Flaw returns a flaw that is in KEV, and so costs 1. It is reached over the network, on any port, and fixed in version 2.
func Flaw(cve, software string, privileges vuln.Privileges, gains ...vuln.Gain) estate.Flaw {
	o := &vuln.Operator{ID: cve, Access: vuln.Network, Privileges: privileges, Gains: gains}
	o.KEV = &vuln.KEV{}
	v := &exposure.Verdict{CVE: cve, Status: exposure.Affected, Software: exposure.Software{Name: software, Version: "1"}, Upgrade: "2"}
	return estate.Flaw{Verdict: v, Operator: o}
}

// Pick returns one of the choices.
func Pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

// Exploitation returns any of the levels that a cost tells apart.
func Exploitation(r *rand.Rand) vuln.Exploitation {
	if r.IntN(4) == 0 {
		return vuln.Exploitation{KEV: &vuln.KEV{}}
	}
	return vuln.Exploitation{EPSS: &vuln.EPSS{Probability: Pick(r, 0.5, 0.05, 0.001)}}
}

// Products returns the flaws of that many pieces of software, one to three of each, of every kind.
func Products(r *rand.Rand, count int) [][]estate.Flaw {
	products := make([][]estate.Flaw, count)
	for i := range products {
		port := Pick(r, 0, 22, 443, 443, 5432)
		for j := range 1 + r.IntN(3) {
			privileges := Pick(r, vuln.NoPrivileges, vuln.NoPrivileges, vuln.User, vuln.User, vuln.Admin)
			gain := Pick(r, vuln.CodeExecution, Pick(r, vuln.Gains()...))
			f := Flaw(fmt.Sprintf("CVE-2031-%d%d", 1000+i, j), fmt.Sprint("product", i), privileges, gain)
			f.Software.Port, f.Upgrade, f.GainAssumed = port, Pick(r, "", "1.9", "1.10", "2"), r.IntN(8) == 0
			f.Status = Pick(r, exposure.Affected, exposure.Affected, exposure.Affected, exposure.Unknown, exposure.NotAffected)
			f.Unlikely = f.Status == exposure.Unknown && j == 1
			o := f.Operator
			o.Access = Pick(r, vuln.Network, vuln.Network, Pick(r, vuln.Network, vuln.Local, vuln.Local, vuln.Adjacent, vuln.Physical))
			o.UserAction, o.AsRoot, o.Exploitation = r.IntN(6) == 0, r.IntN(4) == 0, Exploitation(r)
			o.Techniques = []string{Pick(r, "T1190", "T1059.004", "T1505.003", "T1005", "T1574")}
			products[i] = append(products[i], f)
		}
	}
	return products
}
