package attack_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/attack"
	"github.com/dossier-cti/dossier/internal/exposure/attack/attacktest"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/network"
)

// randomNetwork uses all that a network can say.
func randomNetwork(seed uint64, size int) *estate.Network {
	r := rand.New(rand.NewPCG(seed, 0))
	n := &estate.Network{Zones: []string{"internet"}, Entries: []estate.Entry{{Place: zone("internet")}}}
	for i := range 3 + r.IntN(3) + size/500 {
		n.Zones = append(n.Zones, fmt.Sprint("zone", i))
	}
	products := attacktest.Products(r, 12+size/200)
	for i := range size {
		a := &estate.Asset{Name: fmt.Sprint("host", i), HasUsers: r.IntN(4) == 0}
		a.Zones = []string{attacktest.Pick(r, n.Zones[1:]...)}
		if other := attacktest.Pick(r, n.Zones[1:]...); r.IntN(8) == 0 && other != a.Zones[0] {
			a.Zones = append(a.Zones, other)
		}
		for _, p := range r.Perm(len(products))[:1+r.IntN(4)] {
			a.Flaws = append(a.Flaws, products[p]...)
		}
		n.Assets = append(n.Assets, a)
	}
	name := func() string { return attacktest.Pick(r, n.Assets...).Name }
	place := func() estate.Place {
		return attacktest.Pick(r, asset(name()), zone(attacktest.Pick(r, n.Zones[1:]...)))
	}
	hold := func() exposure.Hold {
		return attacktest.Pick(r, exposure.UserAccount, exposure.AdminAccount, exposure.RunsCode, exposure.RunsAsRoot, "data-read")
	}
	ports := func() []estate.Ports {
		return attacktest.Pick(r, nil, []estate.Ports{{First: 443, Last: 443}}, []estate.Ports{{First: 1, Last: 1023}})
	}
	for i, name := range n.Zones[1:] {
		n.Connections = append(n.Connections,
			estate.Connection{From: zone(n.Zones[i]), To: zone(name), Ports: ports()},
			estate.Connection{From: place(), To: place(), Ports: ports()})
	}
	for i := range r.IntN(4) {
		c := estate.Credential{Name: fmt.Sprint("key", i), Needs: hold(), Gives: hold()}
		c.StoredOn, c.Opens = []estate.Place{place()}, []estate.Place{place(), place()}
		n.Credentials = append(n.Credentials, c)
	}
	for range r.IntN(3) {
		n.Trusts = append(n.Trusts, estate.Trust{From: name(), Needs: hold(), To: []estate.Place{place(), place()}, Gives: hold()})
	}
	if r.IntN(5) == 0 {
		n.Entries = append(n.Entries, estate.Entry{Place: asset(name()), Hold: hold()})
	}
	for _, i := range r.Perm(size)[:4] {
		n.Goals = append(n.Goals, estate.Goal{Asset: n.Assets[i].Name, Hold: attacktest.Pick(r, hold(), exposure.Compromise), Weight: 1 + r.IntN(3)})
	}
	return n
}

func withEveryGoal(n *estate.Network) *estate.Network {
	all := *n
	all.Goals = nil
	for _, a := range n.Assets {
		all.Goals = append(all.Goals, estate.Goal{Asset: a.Name, Hold: exposure.Compromise, Weight: 1})
	}
	return &all
}

func TestFixesDoWhatTheyClaim(t *testing.T) {
	remedies, cuts, hinders := map[exposure.Remedy]int{}, 0, 0
	for seed := range uint64(500) {
		n := randomNetwork(seed, 14)
		if seed%100 == 0 {
			n = withEveryGoal(randomNetwork(seed, 150))
		}
		g := attack.New(n)
		before := g.Goals(3)
		for _, fix := range g.Fixes(1000, noMore) {
			var err error
			if n, err = network.Change(n, []string{network.Phrase(fix)}); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			after := attack.New(n).Goals(3)
			for i, goal := range after {
				cut := len(goal.Paths) == 0 && len(before[i].Paths) > 0
				hindered := len(goal.Paths) > 0 && goal.Paths[0].Cost > before[i].Paths[0].Cost
				if cut != slices.Contains(fix.Cuts, goal.Asset) || !hindered && slices.Contains(fix.Hinders, goal.Asset) {
					t.Fatalf("seed %d: %s is cut: %v, hindered: %v, by %+v", seed, goal.Asset, cut, hindered, fix)
				}
			}
			before, cuts, hinders = after, cuts+len(fix.Cuts), hinders+len(fix.Hinders)
			remedies[fix.Remedy]++
		}
		for _, goal := range before {
			if len(goal.Paths) > 0 && len(goal.Paths[0].Steps) > 0 {
				t.Fatalf("seed %d: the fixes end while %s can be reached", seed, goal.Asset)
			}
		}
	}
	t.Log(remedies, cuts, hinders)
	if len(remedies) < 4 || cuts < 500 || hinders < 100 {
		t.Errorf("too little was tried: %v, %d cuts, %d hindrances", remedies, cuts, hinders)
	}
}

func TestFurtherFixesBuildOnTheFirst(t *testing.T) {
	further := 0
	for seed := range uint64(100) {
		n := randomNetwork(seed, 14)
		all := withEveryGoal(n)
		for _, fix := range attack.New(n).Fixes(1000, func() []estate.Goal { return all.Goals }) {
			var err error
			// A change that the earlier ones have made is an error here.
			if all, err = network.Change(all, []string{network.Phrase(fix)}); err != nil {
				t.Fatalf("seed %d: %v", seed, err)
			}
			if fix.Further {
				further++
			}
		}
		for _, goal := range attack.New(all).Goals(1) {
			if len(goal.Paths) > 0 && len(goal.Paths[0].Steps) > 0 {
				t.Fatalf("seed %d: the fixes end while %s can be reached", seed, goal.Asset)
			}
		}
	}
	if further < 100 {
		t.Errorf("only %d further fixes were tried", further)
	}
}

func TestPathsAreOrderedAndRepeatable(t *testing.T) {
	for seed := range uint64(200) {
		goals := attack.New(randomNetwork(seed, 14)).Goals(3)
		again := attack.New(randomNetwork(seed, 14)).Goals(3)
		for i, goal := range goals {
			if got, want := routes(again[i]), routes(goal); !slices.Equal(got, want) {
				t.Fatalf("seed %d: %q, and then %q", seed, want, got)
			}
			for j, path := range goal.Paths {
				cost := 0
				for k, step := range path.Steps {
					if cost += step.Cost; len(step.After) > 0 && slices.Max(step.After) >= k {
						t.Fatalf("seed %d: step %d comes after %v", seed, k, step.After)
					}
				}
				if cost != path.Cost || j > 0 && cost < goal.Paths[j-1].Cost {
					t.Fatalf("seed %d: wrong costs in %q", seed, routes(goal))
				}
			}
		}
	}
}

func BenchmarkAnalysis(b *testing.B) {
	for _, size := range []int{5000, 50000} {
		few := randomNetwork(1, size)
		for _, n := range []*estate.Network{few, withEveryGoal(few)} {
			b.Run(fmt.Sprintf("hosts=%d/goals=%d", size, len(n.Goals)), func(b *testing.B) {
				for b.Loop() {
					g := attack.New(n)
					g.Goals(3)
					g.Fixes(10, noMore)
				}
			})
		}
	}
}
