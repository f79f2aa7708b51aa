package network_test

import (
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/network"
	"github.com/dossier-cti/dossier/internal/vuln"
)

const small = `zones: {dmz: web-*, inside: 10.0.0.0/8}
connections:
  - internet -> dmz on 80, 443
  - dmz -> db
trust: {from: db, to: dmz}
`

func TestConnectionsChange(t *testing.T) {
	n := mustRead(t, small)
	for change, wanted := range map[string]string{
		"block internet to dmz":            "dmz>db.corp.example[]",
		"Block internet -> dmz on 80":      "internet>dmz[{443 443}] dmz>db.corp.example[]",
		"block internet to web-1":          "internet>web-2[{80 80} {443 443}] dmz>db.corp.example[]",
		"block dmz to inside on 2-65534":   "internet>dmz[{80 80} {443 443}] dmz>db.corp.example[{1 1} {65535 65535}]",
		"allow desk to web-1 on 22":        "internet>dmz[{80 80} {443 443}] dmz>db.corp.example[] desk>web-1[{22 22}]",
		"block internet to web-1 on 80":    "internet>web-2[{80 80} {443 443}] internet>dmz[{443 443}] dmz>db.corp.example[]",
		"block internet, dmz to dmz, db  ": "",
	} {
		changed, err := network.Change(n, []string{change})
		if err != nil {
			t.Fatal(err)
		}
		want(t, connectionsOf(changed), wanted)
	}
	want(t, connectionsOf(n), "internet>dmz[{80 80} {443 443}] dmz>db.corp.example[]")
}

func TestChangesMayOverlap(t *testing.T) {
	if _, err := network.Change(mustRead(t, small), []string{"block dmz to inside", "block dmz to db"}); err != nil {
		t.Error(err)
	}
}

func TestOneAssetLeavesAZonesTrust(t *testing.T) {
	changed, err := network.Change(mustRead(t, small), []string{"distrust db to web-1"})
	if err != nil || len(changed.Trusts[0].To) != 1 || changed.Trusts[0].To[0].Asset != "web-2" {
		t.Errorf("%v, %v", changed, err)
	}
}

func TestAChangeThatChangesNothingIsRefused(t *testing.T) {
	for change, wanted := range map[string]string{
		"patch CVE-2031-1":              `no flaw there is "CVE-2031-1"`,
		"block internet to dmz on 22":   "no connection allows that",
		"block web-1 to db":             "no connection allows that",
		"block internet":                `write it as "block PLACE to PLACE`,
		"patch CVE-2031-1 on":           "write it as",
		"rotate the key":                `no credential is called "the key"`,
		"distrust desk":                 "no such trust",
		"breach nowhere":                `"nowhere" is no zone`,
		"reboot db":                     "a change starts with",
		`rotate "the key`:               "not closed",
		"allow desk to db on 1-1000000": "is no port",
	} {
		if _, err := network.Change(mustRead(t, small), []string{change}); err == nil || !strings.Contains(err.Error(), wanted) {
			t.Errorf("%q gives %v, want %s", change, err, wanted)
		}
	}
}

func TestAFixsPhraseNamesItWhateverTheNames(t *testing.T) {
	name := rapid.OneOf(rapid.StringN(1, 12, -1), rapid.StringMatching(`(on|to|in|a|[ ,"*\\]){1,6}`))
	rapid.Check(t, func(t *rapid.T) {
		asset, software := name.Draw(t, "asset"), name.Draw(t, "software")
		flaw := estate.Flaw{Verdict: &exposure.Verdict{CVE: "CVE-2031-1001", Software: exposure.Software{Name: software}}, Operator: &vuln.Operator{}}
		n := &estate.Network{Assets: []*estate.Asset{
			{Name: asset, Flaws: []estate.Flaw{flaw}},
			{Name: "the other asset", Addresses: []string{asset}, Flaws: []estate.Flaw{flaw}},
		}}
		phrase := network.Phrase(exposure.Fix{Remedy: exposure.Patch, Assets: []string{asset}, Software: software, CVEs: []string{flaw.CVE}})
		changed, err := network.Change(n, []string{phrase})
		if err != nil || len(changed.Assets[0].Flaws) != 0 || len(changed.Assets[1].Flaws) != 1 || len(n.Assets[0].Flaws) != 1 {
			t.Fatalf("%s: %v", phrase, err)
		}
	})
}
