package attack_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/attack"
	"github.com/dossier-cti/dossier/internal/exposure/attack/attacktest"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
)

func zone(name string) estate.Place  { return estate.Place{Zone: name} }
func asset(name string) estate.Place { return estate.Place{Asset: name} }

func host(name, zone string, flaws ...estate.Flaw) *estate.Asset {
	return &estate.Asset{Name: name, Zones: []string{zone}, Flaws: flaws}
}

func rce(cve, software string) estate.Flaw {
	return attacktest.Flaw(cve, software, vuln.NoPrivileges, vuln.CodeExecution)
}

// tiers has a web server that the internet reaches, and behind it the goal.
func tiers() (n *estate.Network, web, db *estate.Asset) {
	web, db = host("web", "dmz", rce("W", "heron")), host("db", "lan", rce("D", "plover"))
	return &estate.Network{
		Zones:       []string{"internet", "dmz", "lan"},
		Assets:      []*estate.Asset{web, db},
		Connections: []estate.Connection{{From: zone("internet"), To: zone("dmz")}, {From: zone("dmz"), To: zone("lan")}},
		Entries:     []estate.Entry{{Place: zone("internet")}},
		Goals:       []estate.Goal{{Asset: "db", Hold: exposure.Compromise, Weight: 1}},
	}, web, db
}

// routes writes each path as its cost, with "?" if it is uncertain, and its steps.
func routes(goal exposure.Goal) (all []string) {
	for _, path := range goal.Paths {
		text := fmt.Sprint(path.Cost)
		if !path.Certain {
			text += "?"
		}
		for _, s := range path.Steps {
			what := string(s.Move)
			if s.Verdict != nil {
				what = s.Verdict.CVE
			}
			text += " " + s.From + ">" + s.Asset + ":" + what
		}
		all = append(all, text)
	}
	return all
}

func TestPaths(t *testing.T) {
	const direct = "2 internet>web:W dmz>db:D"
	https := []estate.Ports{{First: 443, Last: 443}}
	key := []estate.Credential{{
		Name: "key", StoredOn: []estate.Place{zone("dmz")}, Needs: exposure.RunsAsRoot, Opens: []estate.Place{zone("lan")}, Gives: exposure.AdminAccount,
	}}
	for name, c := range map[string]struct {
		change func(n *estate.Network, web, db *estate.Asset)
		want   []string
	}{
		"a flaw that does not affect": {func(_ *estate.Network, web, _ *estate.Asset) { web.Flaws[0].Status = exposure.NotAffected }, nil},
		"doubts cost more": {func(_ *estate.Network, web, db *estate.Asset) {
			web.Flaws[0].Status, db.Flaws[0].GainAssumed = exposure.Unknown, true
		}, []string{"4? internet>web:W dmz>db:D"}},
		"a closed port": {func(n *estate.Network, _, db *estate.Asset) {
			n.Connections[1].Ports, db.Flaws[0].Software.Port = https, 5432
		}, nil},
		"an open port": {func(n *estate.Network, _, db *estate.Asset) {
			n.Connections[1].Ports, db.Flaws[0].Software.Port = https, 443
		}, []string{direct}},
		"a port that is not known": {func(n *estate.Network, _, _ *estate.Asset) { n.Connections[1].Ports = https }, []string{direct}},
		"a connection between assets": {func(n *estate.Network, _, _ *estate.Asset) {
			n.Connections[1] = estate.Connection{From: asset("jump"), To: asset("db")}
			n.Assets = append(n.Assets, host("jump", "dmz", rce("J", "tern")))
		}, []string{"2 internet>jump:J jump>db:D"}},
		"adjacent access crosses no connection": {func(_ *estate.Network, _, db *estate.Asset) { db.Flaws[0].Operator.Access = vuln.Adjacent }, nil},
		"an asset in two zones": {func(_ *estate.Network, web, db *estate.Asset) {
			web.Zones, db.Flaws[0].Operator.Access = []string{"dmz", "lan"}, vuln.Adjacent
		}, []string{"2 internet>web:W lan>db:D"}},
		"no users to act":          {func(_ *estate.Network, web, _ *estate.Asset) { web.Flaws[0].Operator.UserAction = true }, nil},
		"a crash is no compromise": {func(_ *estate.Network, _, db *estate.Asset) { db.Flaws[0].Operator.Gains[0] = vuln.DenialOfService }, nil},
		"code can read data":       {func(n *estate.Network, _, _ *estate.Asset) { n.Goals[0].Hold = "data-read" }, []string{direct}},
		"a drive-by needs no connection": {func(n *estate.Network, _, db *estate.Asset) {
			n.Connections, db.HasUsers, db.Flaws[0].Operator.UserAction = nil, true, true
		}, []string{"3 >db:D"}},
		"a server that needs a user's action must still be reached": {func(n *estate.Network, _, db *estate.Asset) {
			n.Connections, db.HasUsers, db.Flaws[0].Operator.UserAction, db.Flaws[0].Software.Port = nil, true, true, 443
		}, nil},
		"cross-site scripting is no drive-by": {func(n *estate.Network, _, db *estate.Asset) {
			o := db.Flaws[0].Operator
			n.Connections, db.HasUsers, o.UserAction, o.Gains = nil, true, true, append(o.Gains, vuln.ActAsUser)
		}, nil},
		"a step behind two needs counts once": {func(_ *estate.Network, _, db *estate.Asset) {
			db.Flaws[0].Operator.Privileges = vuln.User
			db.Flaws = append(db.Flaws, attacktest.Flaw("A", "plover", vuln.NoPrivileges, vuln.ActAsUser))
		}, []string{"3 internet>web:W dmz>db:A dmz>db:D"}},
		"a credential that needs root": {func(n *estate.Network, _, db *estate.Asset) { n.Credentials, db.Flaws = key, nil }, nil},
		"a stolen credential": {func(n *estate.Network, web, db *estate.Asset) {
			n.Credentials, db.Flaws = key, nil
			web.Flaws = append(web.Flaws, attacktest.Flaw("T", "heron", vuln.NoPrivileges, vuln.CredentialTheft))
		}, []string{"4 internet>web:W internet>web:T >web:take-credential dmz>db:log-in"}},
		"a trust needs no connection": {func(n *estate.Network, _, _ *estate.Asset) {
			n.Connections = n.Connections[:1]
			n.Trusts = []estate.Trust{{From: "web", Needs: exposure.RunsCode, To: []estate.Place{zone("lan")}, Gives: exposure.RunsAsRoot}}
		}, []string{"2 internet>web:W web>db:use-trust"}},
		"an entry on the goal": {func(n *estate.Network, _, _ *estate.Asset) {
			n.Entries = append(n.Entries, estate.Entry{Place: asset("db"), Hold: exposure.RunsCode})
		}, []string{"0"}},
		"siblings and twins are one route": {func(n *estate.Network, web, _ *estate.Asset) {
			web.Flaws = append(web.Flaws, rce("W2", "heron"))
			vpn := host("vpn", "dmz", rce("V", "tern"))
			vpn.Flaws[0].Operator.KEV = nil
			n.Assets = append(n.Assets, host("twin", "dmz", web.Flaws...), vpn)
		}, []string{direct, "4 internet>vpn:V dmz>db:D"}},
	} {
		n, web, db := tiers()
		c.change(n, web, db)
		if got := routes(attack.New(n).Goals(3)[0]); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestToCrashAnAssetIsNotToReachIt(t *testing.T) {
	n, _, db := tiers()
	db.Flaws[0].Operator.Gains[0] = vuln.DenialOfService
	g := attack.New(n)
	if got := fmt.Sprint(g.Reached(0), g.Reached(1)); got != "true false" {
		t.Error(got)
	}
}

func noMore() []estate.Goal { return nil }

func onPath(n *estate.Network, most int) []exposure.Fix {
	return slices.DeleteFunc(attack.New(n).Fixes(most, noMore), func(f exposure.Fix) bool { return f.OffPath })
}

func TestAffectedSoftwareOnNoPathComesLast(t *testing.T) {
	n, web, _ := tiers()
	crash, guess := attacktest.Flaw("C", "tern", vuln.NoPrivileges, vuln.DenialOfService), attacktest.Flaw("G", "wren", vuln.NoPrivileges, vuln.DenialOfService)
	guess.Status, guess.KEV = exposure.Unknown, false
	web.Flaws = append(web.Flaws, crash, guess)
	var got []string
	for _, f := range attack.New(n).Fixes(10, noMore) {
		got = append(got, fmt.Sprint(f.CVEs, f.OffPath))
	}
	if want := []string{"[W] false", "[C] true", "[D] true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestFixes(t *testing.T) {
	// hardened gives the goal more kinds of flawed software than anyone would patch first.
	hardened := func() (*estate.Network, *estate.Asset) {
		n, web, db := tiers()
		for i := range 12 {
			db.Flaws = append(db.Flaws, rce(fmt.Sprint("D", i), fmt.Sprint("plover", i)))
		}
		return n, web
	}
	for name, c := range map[string]struct {
		change func(n *estate.Network, web *estate.Asset)
		want   []string
	}{
		"one upgrade for parallel CVEs": {func(_ *estate.Network, web *estate.Asset) {
			web.Flaws = append(web.Flaws, rce("W2", "heron"), attacktest.Flaw("W3", "heron", vuln.Admin, vuln.DenialOfService))
			web.Flaws[1].Upgrade = "10"
		}, []string{"patch heron 10 on 1 [W W2 W3] cuts [db]"}},
		"twenty servers alike": {func(n *estate.Network, web *estate.Asset) {
			for i := range 19 {
				n.Assets = append(n.Assets, host(fmt.Sprint("web", i), "dmz", web.Flaws...))
			}
			n.Assets = append(n.Assets, host("elsewhere", "lan", web.Flaws...))
		}, []string{"patch heron 2 on 20 [W] cuts [db]"}},
		"a version for each branch": {func(n *estate.Network, _ *estate.Asset) {
			newer := rce("W", "heron")
			newer.Software.Version, newer.Upgrade = "3", "4"
			n.Assets = append(n.Assets, host("web2", "dmz", newer))
		}, []string{"patch heron map[1:2 3:4] on 2 [W] cuts [db]"}},
		"the likeliest way in is closed first, although it has no upgrade": {func(_ *estate.Network, web *estate.Asset) {
			rare := rce("R", "tern")
			rare.Operator.KEV, web.Flaws[0].Upgrade = nil, ""
			web.Flaws = append(web.Flaws, rare)
		}, []string{"patch heron  on 1 [W] cuts []", "patch tern 2 on 1 [R] cuts [db]"}},
		"a product's upgrade goes before what it leaves": {func(_ *estate.Network, web *estate.Asset) {
			rare := rce("R", "heron")
			rare.Operator.KEV, web.Flaws[0].Upgrade = nil, ""
			web.Flaws = append(web.Flaws, rare)
		}, []string{"patch heron 2 on 1 [R] cuts []", "patch heron  on 1 [W] cuts [db]"}},
		"unlikely flaws come last": {func(n *estate.Network, web *estate.Asset) {
			old := rce("O", "tern")
			old.Status, old.Unlikely = exposure.Unknown, true
			web.Flaws = append(web.Flaws, old)
			n.Assets = append(n.Assets, host("mail", "dmz", old))
			n.Goals = append(n.Goals, estate.Goal{Asset: "mail", Hold: exposure.Compromise, Weight: 9})
		}, []string{"patch heron 2 on 1 [W] cuts []", "patch tern 2 on 2 [O] cuts [db mail]"}},
		"two patches before a block": {func(n *estate.Network, _ *estate.Asset) {
			n.Assets = append(n.Assets, host("vpn", "dmz", rce("V", "tern")))
		}, []string{"patch heron 2 on 1 [W] cuts []", "patch tern 2 on 1 [V] cuts [db]"}},
		"an inner block before many patches": {func(_ *estate.Network, web *estate.Asset) {
			for i := range 5 {
				web.Flaws = append(web.Flaws, rce(fmt.Sprint("W", i), fmt.Sprint("heron", i)))
			}
		}, []string{"block dmz>lan cuts [db]"}},
	} {
		n, web := hardened()
		c.change(n, web)
		var got []string
		for _, f := range onPath(n, 10) {
			what := fmt.Sprint(f.Software, " ", f.Version, " on ", len(f.Assets), f.CVEs)
			if f.Versions != nil {
				what = fmt.Sprint(f.Software, " ", f.Versions, " on ", len(f.Assets), f.CVEs)
			} else if f.Remedy != exposure.Patch {
				what = f.From + ">" + f.To
			}
			got = append(got, fmt.Sprintf("%s %s cuts %v", f.Remedy, what, f.Cuts))
		}
		if !slices.Equal(got, c.want) {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestADMZIsPatchedBeforeItIsCutOff(t *testing.T) {
	n, web, _ := tiers()
	n.Goals, n.Connections = nil, n.Connections[:1]
	for i := range 6 {
		web.Flaws = append(web.Flaws, rce(fmt.Sprint("W", i), fmt.Sprint("heron", i)))
	}
	for i := range 60 {
		name := fmt.Sprint("db", i)
		n.Assets = append(n.Assets, host(name, name+" zone", rce("A"+name, "a"+name), rce("B"+name, "b"+name)))
		n.Connections = append(n.Connections, estate.Connection{From: zone("dmz"), To: asset(name)})
		n.Goals = append(n.Goals, estate.Goal{Asset: name, Hold: exposure.Compromise, Weight: 1})
	}
	if fixes := onPath(n, 10); len(fixes) != 7 || len(fixes[6].Cuts) != 60 {
		t.Errorf("got %+v", fixes)
	}
}

func TestNoFixClosesAConnectionToAssetsWithoutAZone(t *testing.T) {
	n, _, db := tiers()
	db.Zones, n.Connections = []string{estate.Unzoned}, []estate.Connection{{From: zone("internet"), To: zone(estate.Unzoned)}}
	for i := range 30 {
		db.Flaws = append(db.Flaws, rce(fmt.Sprint("D", i), fmt.Sprint("plover", i)))
	}
	if fixes := onPath(n, 100); len(fixes) != 31 {
		t.Errorf("got %+v", fixes)
	}
}

func TestTheWeightierGoalIsFixedFirst(t *testing.T) {
	n, _, _ := tiers()
	n.Assets = append(n.Assets, host("mail", "dmz", attacktest.Flaw("M", "tern", vuln.NoPrivileges, vuln.DataRead)))
	n.Goals = append(n.Goals, estate.Goal{Asset: "mail", Hold: exposure.Compromise, Weight: 2})
	if fixes := onPath(n, 1); len(fixes) != 1 || !slices.Equal(fixes[0].Cuts, []string{"mail"}) {
		t.Errorf("got %+v", fixes)
	}
}

// The judges check that the files mean what the graph does.
func TestPDDLKeepsNamesApart(t *testing.T) {
	n, web, _ := tiers()
	web.Name = "Web 1)"
	n.Assets = append(n.Assets, host("web-1", "lan"))
	n.Goals = append(n.Goals, estate.Goal{Asset: "web-1", Hold: exposure.RunsCode, Weight: 1})
	folder := t.TempDir()
	if err := attack.New(n).WritePDDL(folder, 1); err != nil {
		t.Fatal(err)
	}
	for file, want := range map[string]string{
		"problem.pddl": "(:goal (and\n  (compromised host-db)\n  ; no path: (runs-code host-web-1-v2)\n))",
		"plan.txt":     "; cost 2: (compromised host-db)\n(exploit-w host-web-1 any-port zone-internet zone-dmz zone-dmz)\n",
	} {
		if text, err := os.ReadFile(filepath.Join(folder, file)); err != nil || !strings.Contains(string(text), want) {
			t.Errorf("%s lacks %q: %v\n%s", file, want, err, text)
		}
	}
}
