package match

import (
	"cmp"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/flow/train"
	"github.com/dossier-cti/dossier/internal/labels/labelstest"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func withMatcher(t *testing.T, s *store.Store, test func(*matcher)) {
	t.Helper()
	err := s.Read(t.Context(), store.Owner(""), func(v *store.View) error {
		test(must(newMatcher(t.Context(), v, catalog.Embedded())))
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func techniquesOf(t catalog.Threat) []string {
	return slices.DeleteFunc(t.Uses(), func(id string) bool { return !strings.HasPrefix(id, "T") })
}

// groupsOf returns the groups with at least so many techniques.
func groupsOf(attack *catalog.Attack, fewest int) []catalog.Threat {
	return slices.DeleteFunc(slices.Clone(attack.Threats), func(t catalog.Threat) bool { return t.Kind != intel.Actor || len(techniquesOf(t)) < fewest })
}

// draw returns some of a group's techniques, and two from a pool that it does not use.
func draw(r *rand.Rand, own []string, n int, pool []string) []string {
	ids := slices.Clone(own)
	r.Shuffle(len(ids), func(i, j int) { ids[i], ids[j] = ids[j], ids[i] })
	for ids = ids[:n]; len(ids) < n+2; {
		if id := pool[r.IntN(len(pool))]; !slices.Contains(own, id) && !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
	}
	return ids
}

func (m *matcher) firstActor(t *testing.T, ids []string) *score {
	seen := must(m.observe(t.Context(), Input{Items: ids})).seen
	if actors := must(m.best(t.Context(), intel.Actor, must(m.questions(t.Context(), seen)), 1)); len(actors) > 0 {
		return actors[0]
	}
	return &score{}
}

func jaccardFirst(uses map[string][]string, ids []string) (first string) {
	best := 0.0
	for _, group := range slices.Sorted(maps.Keys(uses)) {
		shared := 0
		for _, id := range ids {
			if _, ok := slices.BinarySearch(uses[group], id); ok {
				shared++
			}
		}
		if similarity := float64(shared) / float64(len(uses[group])+len(ids)-shared); similarity > best {
			first, best = group, similarity
		}
	}
	return first
}

func percent(n, all int) float64 { return 100 * float64(n) / float64(all) }

// TestGroupAccuracy holds the ranking of groups to its floors. With -v it prints the figures of docs/accuracy.md.
func TestGroupAccuracy(t *testing.T) {
	withMatcher(t, storetest.Open(t, storetest.File(t)), func(m *matcher) {
		uses, pools := map[string][]string{}, map[string][]string{}
		for _, group := range m.attack.Threats {
			if group.Kind == intel.Actor {
				uses[group.ID] = slices.Sorted(slices.Values(techniquesOf(group)))
				pools["common"] = append(pools["common"], uses[group.ID]...)
			}
		}
		for _, technique := range m.attack.Techniques {
			if technique.Domain == intel.Enterprise {
				pools["any"] = append(pools["any"], technique.ID)
			}
		}
		half, five := func(n int) int { return n / 2 }, func(int) int { return 5 }
		for _, setting := range []struct {
			name, pool string
			size       func(int) int
			fewest     int
			floor      float64
			ahead      bool
		}{
			{"half", "any", half, 4, 98, true}, {"half", "common", half, 4, 96, false},
			{"five", "any", five, 10, 84, true}, {"five", "common", five, 10, 74, true},
		} {
			const draws = 10
			r, groups := rand.New(rand.NewPCG(1, 1)), groupsOf(m.attack, setting.fewest)
			var right, jaccard, led, misled int
			for _, group := range slices.Repeat(groups, draws) {
				ids := draw(r, uses[group.ID], setting.size(len(uses[group.ID])), pools[setting.pool])
				first := m.firstActor(t, ids)
				isRight := first.threat == m.threat(graph.Named(group.Kind, group.Name))
				right, jaccard = right+count(isRight), jaccard+count(jaccardFirst(uses, ids) == group.ID)
				led, misled = led+count(first.support == intel.Suggestive), misled+count(first.support == intel.Suggestive && !isRight)
			}
			all := draws * len(groups)
			t.Logf("%s of the techniques of %d groups, and two %s wrong ones: first %.1f, by Jaccard %.1f; suggestive %d times, %d of them wrongly",
				setting.name, len(groups), setting.pool, percent(right, all), percent(jaccard, all), led, misled)
			if setting.ahead && right <= jaccard || percent(right, all) < setting.floor {
				t.Errorf("it is behind Jaccard, or below the floor of %.0f", setting.floor)
			}
		}
	})
}

// TestStrangerAccuracy measures how often a group that nobody has described is taken for another.
func TestStrangerAccuracy(t *testing.T) {
	const draws, ceiling = 5, 5
	withMatcher(t, storetest.Open(t, storetest.File(t)), func(m *matcher) {
		r, groups, misled := rand.New(rand.NewPCG(1, 1)), groupsOf(m.attack, 10), 0
		for _, group := range groups {
			stranger, own := m.threat(graph.Named(group.Kind, group.Name)), techniquesOf(group)
			known := stranger.listed
			stranger.listed = repertoire{}
			for range draws {
				r.Shuffle(len(own), func(i, j int) { own[i], own[j] = own[j], own[i] })
				support := m.firstActor(t, own[:len(own)/2]).support
				if misled += count(support == intel.Suggestive); support == intel.Strong {
					t.Errorf("techniques alone gave a strong match for %s", group.Name)
				}
			}
			stranger.listed = known
		}
		share := percent(misled, draws*len(groups))
		if t.Logf("another group is called suggestive in %.1f", share); share > ceiling {
			t.Errorf("the ceiling is %d", ceiling)
		}
	})
}

func count(b bool) int {
	if b {
		return 1
	}
	return 0
}

// inOrder returns an account's techniques so that each comes after those that lead to it. A cycle is cut where the fewest do.
func inOrder(pairs []train.Pair) (steps []string) {
	left := map[string]bool{}
	for _, p := range pairs {
		left[p[0]], left[p[1]] = true, true
	}
	for len(left) > 0 {
		waits, since := map[string]int{}, map[string]int{}
		for _, p := range pairs {
			waits[p[1]], since[p[1]] = waits[p[1]]+count(left[p[0]]), max(since[p[1]], slices.Index(steps, p[0])+1)
		}
		next := slices.MinFunc(slices.Sorted(maps.Keys(left)), func(a, b string) int { return cmp.Or(waits[a]-waits[b], since[a]-since[b]) })
		steps = append(steps, next)
		delete(left, next)
	}
	return steps
}

// storeFlows stores each account's labelled pairs as a flow.
func storeFlows(t *testing.T, s *store.Store, accounts []train.Account) {
	for _, account := range accounts {
		r := storetest.NewReport(account.ID)
		for _, p := range account.Next {
			r.Follow(p[0], p[1], account.ID)
		}
		r.Add(t, s)
	}
}

// commonest ranks the techniques that were not seen by how often they follow the last step, or else any step.
func commonest(accounts []train.Account, seen []string, afterLast bool) []string {
	counts := map[string]int{}
	for _, account := range accounts {
		for _, p := range account.Next {
			if !slices.Contains(seen, p[1]) {
				counts[p[1]] += 1 + 1000*count(afterLast && p[0] == seen[len(seen)-1])
			}
		}
	}
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int { return cmp.Or(counts[b]-counts[a], cmp.Compare(a, b)) })
}

// TestNextStepAccuracy holds the next steps to their floors. With -v it prints the figures of docs/accuracy.md.
func TestNextStepAccuracy(t *testing.T) {
	data := labelstest.Folder(t)
	attack := catalog.Embedded().Attack()
	stored := must(train.ReadAccounts(os.DirFS(data), "flows/chronocti-train", attack))
	measured := must(train.ReadAccounts(os.DirFS(data), "flows/chronocti-dev", attack))
	full, empty := storetest.Open(t, storetest.File(t)), storetest.Open(t, storetest.File(t))
	storeFlows(t, full, stored)

	// A tally counts the cuts at which the first guess, and any of the first three, directly follows a step that was seen.
	type tally struct{ cuts, first, three int }
	measure := func(name string, guess func(seen []string) []string) (half, every tally) {
		for _, account := range measured {
			steps := inOrder(account.Next)
			for cut := 1; cut < len(steps); cut++ {
				place := slices.IndexFunc(guess(steps[:cut]), func(id string) bool {
					return slices.ContainsFunc(account.Next, func(p train.Pair) bool { return p[1] == id && slices.Contains(steps[:cut], p[0]) })
				})
				for _, into := range []*tally{&every, &half}[:1+count(cut == len(steps)/2)] {
					*into = tally{into.cuts + 1, into.first + count(place == 0), into.three + count(place >= 0 && place < 3)}
				}
			}
		}
		t.Logf("%s: at the half %+v, at every cut %+v", name, half, every)
		return half, every
	}
	ours := func(name string, s *store.Store) (half, every tally) {
		withMatcher(t, s, func(m *matcher) {
			half, every = measure(name, func(ids []string) (guesses []string) {
				seen := must(m.observe(t.Context(), Input{Items: ids})).seen
				leads := must(m.leads(t.Context(), must(m.rank(t.Context(), seen, 5)), seen))
				for _, step := range must(m.nextSteps(t.Context(), seen, leads, 3)) {
					guesses = append(guesses, step.AttackID)
				}
				return guesses
			})
		})
		return half, every
	}
	ours("empty knowledge base", empty)
	half, every := ours("stored flows", full)
	const leastAtHalf, leastFirst, leastInThree = 7, 82, 145
	if half.first < leastAtHalf || every.first < leastFirst || every.three < leastInThree {
		t.Errorf("the floors are %d, %d and %d", leastAtHalf, leastFirst, leastInThree)
	}
	// The cuts at the half are too few to tell two methods apart.
	for _, afterLast := range []bool{false, true} {
		name := map[bool]string{false: "commonest successor", true: "commonest successor of the last step"}[afterLast]
		_, e := measure(name, func(seen []string) []string { return commonest(stored, seen, afterLast) })
		if every.first <= e.first || every.three <= e.three {
			t.Errorf("no better than the %s", name)
		}
	}
}
