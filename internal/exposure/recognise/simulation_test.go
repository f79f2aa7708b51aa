package recognise_test

import (
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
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

var (
	networks  = flag.Int("networks", 2, "how many networks of each kind to simulate attacks on")
	firstSeed = flag.Uint64("seed", 0, "the first network's seed; those below 1000 served for tuning")
)

const goalCount, attacksEach = 10, 10

// company has a DMZ and departments of three zones each: an office, its applications and its data. Each office also
// reaches another department's applications. The goals are dealt to the departments' data zones in turn.
func company(r *rand.Rand, departments int) *estate.Network {
	n := &estate.Network{Zones: []string{"internet"}, Entries: []estate.Entry{{Place: estate.Place{Zone: "internet"}}}}
	products, members := attacktest.Products(r, 60), map[string][]estate.Place{}
	addZone := func(name string, size int) {
		n.Zones = append(n.Zones, name)
		for i := range size {
			a := &estate.Asset{Name: fmt.Sprint(name, "-", i), Zones: []string{name}, HasUsers: strings.HasPrefix(name, "office")}
			a.Addresses = []string{a.Name + ".example.org"}
			for _, p := range r.Perm(len(products))[:3] {
				a.Flaws = append(a.Flaws, products[p]...)
			}
			n.Assets, members[name] = append(n.Assets, a), append(members[name], estate.Place{Asset: a.Name})
		}
	}
	connect := func(from, to string) {
		n.Connections = append(n.Connections, estate.Connection{From: estate.Place{Zone: from}, To: estate.Place{Zone: to}})
	}
	addZone("dmz", 8)
	connect("internet", "dmz")
	for d := range departments {
		office, apps, data := fmt.Sprint("office", d), fmt.Sprint("apps", d), fmt.Sprint("data", d)
		addZone(office, 10)
		addZone(apps, 6)
		addZone(data, 8)
		connect("dmz", office)
		connect(office, apps)
		connect(office, fmt.Sprint("apps", r.IntN(departments)))
		connect(apps, data)
		some := func(zone string) []estate.Place {
			return []estate.Place{attacktest.Pick(r, members[zone]...), attacktest.Pick(r, members[zone]...)}
		}
		n.Credentials = append(n.Credentials,
			estate.Credential{Name: apps, StoredOn: some(office), Needs: exposure.RunsCode, Opens: some(apps), Gives: exposure.RunsCode},
			estate.Credential{Name: data, StoredOn: some(apps), Needs: exposure.RunsCode, Opens: some(data), Gives: exposure.AdminAccount})
		n.Trusts = append(n.Trusts, estate.Trust{From: some(apps)[0].Asset, Needs: exposure.RunsAsRoot, To: some(data), Gives: exposure.RunsCode})
	}
	g := attack.New(n)
	for d := range goalCount {
		for i, a := range n.Assets {
			goal := estate.Goal{Asset: a.Name, Hold: exposure.Compromise, Weight: 1}
			if a.Zones[0] == fmt.Sprint("data", d%departments) && g.Reached(i) && !slices.Contains(n.Goals, goal) && reaches(*n, goal) {
				n.Goals = append(n.Goals, goal)
				break
			}
		}
	}
	return n
}

func reaches(n estate.Network, goal estate.Goal) bool {
	n.Goals = []estate.Goal{goal}
	return len(attack.New(&n).Goals(1)[0].Paths) > 0
}

// attacker returns three paths to each goal, for someone who lacks a quarter of the exploits, finds the others easy or
// hard whatever KEV and EPSS say, and meets the hosts in any order.
func attacker(r *rand.Rand, n estate.Network) []exposure.Goal {
	own, assets := map[*vuln.Operator]*vuln.Operator{}, n.Assets
	n.Assets = nil
	for _, i := range r.Perm(len(assets)) {
		seen := *assets[i]
		seen.Flaws = nil
		for _, f := range assets[i].Flaws {
			if _, known := own[f.Operator]; !known {
				o := *f.Operator
				o.Exploitation = attacktest.Exploitation(r)
				own[f.Operator] = attacktest.Pick(r, &o, &o, &o, nil)
			}
			if f.Operator = own[f.Operator]; f.Operator != nil {
				seen.Flaws = append(seen.Flaws, f)
			}
		}
		n.Assets = append(n.Assets, &seen)
	}
	return attack.New(&n).Goals(3)
}

// alert names the host in any way. Two in five of an exploit's alerts name only a technique, and one in ten of all names one that is beside the point.
func alert(r *rand.Rand, s exposure.Step, techniques map[*exposure.Verdict][]string) exposure.Event {
	e := exposure.Event{Host: attacktest.Pick(r, s.Asset, strings.ToUpper(s.Asset)+".example.org")}
	switch {
	case r.IntN(10) == 0:
		e.Technique = "T1082"
	case s.Move != exposure.Exploit:
		e.Technique = map[exposure.Move]string{exposure.UseTrust: "T1072", exposure.TakeCredential: "T1003.001", exposure.LogIn: "T1078"}[s.Move]
	case r.IntN(5) < 2:
		e.Technique = attacktest.Pick(r, techniques[s.Verdict][0], "T1210")
	default:
		e.CVE = s.Verdict.CVE
	}
	return e
}

// A tally counts the attacks in which something held.
type tally struct{ attacks, first, topThree, baseline, oracle, next float64 }

// simulate observes half of each attack's steps, the first or any, and makes a fifth of the events false.
// Half of those are steps towards another goal, and the others exploits of any flaw in the network.
func simulate(seed uint64, departments int, early bool, sum *tally) bool {
	r := rand.New(rand.NewPCG(seed, uint64(departments)))
	n := company(r, departments)
	if len(n.Goals) < goalCount {
		return false
	}
	techniques := map[*exposure.Verdict][]string{}
	var exploits []exposure.Step
	for _, a := range n.Assets {
		for _, f := range a.Flaws {
			if techniques[f.Verdict] = f.Operator.Techniques; f.Status != exposure.NotAffected {
				exploits = append(exploits, exposure.Step{Move: exposure.Exploit, Asset: a.Name, Verdict: f.Verdict})
			}
		}
	}
	g := attack.New(n)
	cheapest := g.Goals(1)
	// share rounds at random, so that short attacks also get their share on average.
	share := func(count int, part float64) int { return int(float64(count)*part + r.Float64()) }
	for range attacksEach {
		goals, truth := attacker(r, *n), r.IntN(goalCount)
		if len(goals[truth].Paths) == 0 {
			continue
		}
		steps := attacktest.Pick(r, goals[truth].Paths...).Steps
		positions := r.Perm(len(steps))
		if early {
			slices.Sort(positions)
		}
		positions = slices.Sorted(slices.Values(positions[:share(len(steps), 0.5)]))
		var observed []exposure.Step
		for _, i := range positions {
			observed = append(observed, steps[i])
		}
		shown := slices.Clone(observed)
		for range share(len(observed), 0.25) {
			source := exploits
			if other := goals[(truth+1+r.IntN(goalCount-1))%goalCount]; r.IntN(2) == 0 && len(other.Paths) > 0 {
				source = attacktest.Pick(r, other.Paths...).Steps
			}
			shown = slices.Insert(shown, r.IntN(len(shown)+1), attacktest.Pick(r, source...))
		}
		recogniser := recognise.New(g)
		for _, s := range shown {
			recogniser.Observe(alert(r, s, techniques))
		}
		result := recogniser.Recognition()
		rank := slices.IndexFunc(result.Goals, func(i exposure.Intent) bool { return i.Asset == goals[truth].Asset })
		sum.attacks++
		sum.first += count(rank == 0)
		sum.topThree += count(rank < 3)
		sum.oracle += oracle(observed, goals, truth, early)
		sum.baseline += baseline(shown, cheapest, truth)
		if early {
			sum.next += count(slices.ContainsFunc(result.Next, func(g exposure.Guess) bool { return g.Asset == steps[len(observed)].Asset }))
		}
	}
	return true
}

func count(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

// oracle knows the attacker's own paths to every goal, which events are true and which step each shows. It picks the goal
// that makes those steps likeliest, and returns its chance of being right. A recogniser that lacks this cannot expect more.
func oracle(observed []exposure.Step, goals []exposure.Goal, truth int, early bool) float64 {
	scores, seen := make([]float64, len(goals)), len(observed)
	for i, goal := range goals {
		for _, path := range goal.Paths {
			steps := path.Steps
			// This is the chance that so many steps are seen, and then that they are these.
			chance := max(1-math.Abs(float64(len(steps))/2-float64(seen)), 0) / float64(len(goal.Paths))
			if early {
				steps = steps[:min(seen, len(steps))]
			}
			for k, s := range observed {
				if !slices.ContainsFunc(steps, func(o exposure.Step) bool { return o.Move == s.Move && o.Asset == s.Asset && o.Verdict == s.Verdict }) {
					chance = 0
					break
				}
				chance *= float64(k+1) / float64(max(len(steps)-k, 1))
			}
			scores[i] += chance
		}
	}
	return chanceOfBest(scores, truth)
}

// baseline picks the goal whose cheapest path has the most of the events' hosts. It returns its chance of being right.
func baseline(shown []exposure.Step, goals []exposure.Goal, truth int) float64 {
	scores := make([]float64, len(goals))
	for i, goal := range goals {
		for _, s := range shown {
			scores[i] += count(slices.ContainsFunc(goal.Paths[0].Steps, func(o exposure.Step) bool { return o.Asset == s.Asset }))
		}
	}
	return chanceOfBest(scores, truth)
}

// chanceOfBest returns the chance of picking the true goal by the highest score.
func chanceOfBest(scores []float64, truth int) float64 {
	best, ties := slices.Max(scores), 0.0
	for _, score := range scores {
		ties += count(score == best)
	}
	return count(scores[truth] == best) / ties
}

// docs/accuracy.md has the figures of: go test ./internal/exposure/recognise -run Simulated -v -args -seed 1000 -networks 100
func TestSimulatedAttacks(t *testing.T) {
	for _, departments := range []int{10, 3} {
		for _, early := range []bool{false, true} {
			var sum tally
			for seed, done := *firstSeed, 0; done < *networks; seed++ {
				done += int(count(simulate(seed, departments, early, &sum)))
			}
			all := sum.attacks / 100
			t.Logf("%d departments, first half %v: %.0f attacks; first %.1f%%, in three %.1f%%, baseline %.1f%%; oracle %.1f%%; next %.1f%%",
				departments, early, sum.attacks, sum.first/all, sum.topThree/all, sum.baseline/all, sum.oracle/all, sum.next/all)
			if !early && sum.first <= sum.baseline {
				t.Errorf("%d departments: right %.0f times, and the baseline %.1f", departments, sum.first, sum.baseline)
			}
		}
	}
}
