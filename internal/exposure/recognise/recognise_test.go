package recognise_test

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/attack"
	"github.com/dossier-cti/dossier/internal/exposure/attack/attacktest"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/recognise"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// fork leads from a gateway through an application to a database, and through a build server to a vault. Nothing leads to the island.
func fork() *attack.Graph {
	n := &estate.Network{Entries: []estate.Entry{{Place: estate.Place{Zone: "internet"}}}}
	for _, host := range []struct{ name, from, cve string }{
		{"gateway", "internet", "CVE-2031-1001"},
		{"app", "gateway", "CVE-2031-1002"}, {"db", "app", "CVE-2031-1003"},
		{"build", "gateway", "CVE-2031-1004"}, {"vault", "build", ""},
		{"island", "nowhere", "CVE-2031-1005"},
	} {
		a := &estate.Asset{Name: host.name, Zones: []string{host.name + " zone"}, Addresses: []string{host.name + ".example.org"}}
		if host.cve != "" {
			a.Flaws = []estate.Flaw{attacktest.Flaw(host.cve, host.name, vuln.NoPrivileges, vuln.CodeExecution)}
		}
		from := estate.Place{Zone: host.from + " zone"}
		if host.from == "internet" {
			from.Zone = host.from
		}
		n.Assets, n.Connections = append(n.Assets, a), append(n.Connections, estate.Connection{From: from, To: estate.Place{Zone: a.Zones[0]}})
	}
	n.Assets[3].Addresses = append(n.Assets[3].Addresses, "forge.example.org")
	n.Assets[0].Addresses = nil
	n.Credentials = []estate.Credential{{
		Name: "token", StoredOn: []estate.Place{{Asset: "build"}}, Needs: exposure.RunsCode, Opens: []estate.Place{{Asset: "vault"}}, Gives: exposure.AdminAccount,
	}}
	n.Goals = []estate.Goal{
		{Asset: "island", Hold: exposure.Compromise, Weight: 9},
		{Asset: "vault", Hold: exposure.Compromise, Weight: 1},
		{Asset: "db", Hold: exposure.Compromise, Weight: 2},
	}
	return attack.New(n)
}

func after(events ...exposure.Event) exposure.Recognition {
	r := recognise.New(fork())
	for _, e := range events {
		r.Observe(e)
	}
	return r.Recognition()
}

func TestGoalsAndNextSteps(t *testing.T) {
	for name, c := range map[string]struct {
		events      []exposure.Event
		goal, next  string
		unexplained int
	}{
		"nothing yet":            {nil, "db", "exploit gateway", 0},
		"a shared step":          {[]exposure.Event{{Host: "gateway", CVE: "CVE-2031-1001"}}, "db", "exploit app", 0},
		"a CVE and an address":   {[]exposure.Event{{Host: " BUILD.example.org.", CVE: "cve-2031-1004"}}, "vault", "take-credential build", 0},
		"a sub-technique":        {[]exposure.Event{{Host: "build", Technique: "t1552.001"}}, "vault", "log-in vault", 0},
		"a short name":           {[]exposure.Event{{Host: "forge", CVE: "CVE-2031-1004"}}, "vault", "take-credential build", 0},
		"a full name":            {[]exposure.Event{{Host: "gateway.corp.example", CVE: "CVE-2031-1001"}}, "db", "exploit app", 0},
		"a host that is unknown": {[]exposure.Event{{Host: "printer", Technique: "T1190"}}, "db", "exploit gateway", 1},
	} {
		r := after(c.events...)
		if len(r.Goals) != 2 || math.Abs(r.Goals[0].Probability+r.Goals[1].Probability-1) > 1e-9 {
			t.Fatalf("%s: the goals are %+v", name, r.Goals)
		}
		next := string(r.Next[0].Move) + " " + r.Next[0].Asset
		if r.Goals[0].Asset != c.goal || next != c.next || r.Unexplained != c.unexplained || r.Events != len(c.events) {
			t.Errorf("%s: got %s next, in %+v", name, next, r)
		}
	}
}

func TestAnAlertThatRepeatsCountsOnce(t *testing.T) {
	e := exposure.Event{Host: "build", Technique: "T1210"}
	if once, thrice := after(e).Goals, after(e, e, e).Goals; !reflect.DeepEqual(once, thrice) {
		t.Errorf("%+v became %+v", once, thrice)
	}
}

func TestWhatWasSeenIsNoGuessInEitherOrder(t *testing.T) {
	events := []exposure.Event{{Host: "gateway", CVE: "CVE-2031-1001"}, {Host: "island", Technique: "T1110"}, {Host: "build", Technique: "T1190"}}
	oldestFirst := after(events...)
	slices.Reverse(events)
	newestFirst := after(events...)
	if a, b := outline(oldestFirst), outline(newestFirst); a != b {
		t.Errorf("%s became %s", a, b)
	} else if strings.Contains(a, "exploit gateway") || strings.Contains(a, "exploit build") || !strings.Contains(a, "take-credential") {
		t.Errorf("got %s", a)
	}
}

func outline(r exposure.Recognition) (text string) {
	for _, goal := range r.Goals {
		text += fmt.Sprintf("%s %.6f, ", goal.Asset, goal.Probability)
	}
	for _, guess := range r.Next {
		text += fmt.Sprintf("%s %s %.6f, ", guess.Move, guess.Asset, guess.Probability)
	}
	return text
}

func TestNoGoalCanBeReached(t *testing.T) {
	n := *fork().Network()
	n.Goals = n.Goals[:1]
	r := recognise.New(attack.New(&n))
	r.Observe(exposure.Event{Host: "gateway", CVE: "CVE-2031-1001"})
	if got := r.Recognition(); len(got.Goals)+len(got.Next) > 0 || got.Events != 1 {
		t.Errorf("got %+v", got)
	}
}
