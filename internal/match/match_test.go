package match

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func each(t *testing.T, test func(*testing.T, *store.Store)) {
	storetest.Each(t, func(t *testing.T, location string) { test(t, storetest.Open(t, location)) })
}

func matchAs(t *testing.T, s *store.Store, clearance intel.TLP, items ...string) (m *intel.Match) {
	t.Helper()
	err := s.Read(t.Context(), store.Viewer{Clearance: clearance}, func(v *store.View) (err error) {
		m, err = Run(t.Context(), v, catalog.Embedded(), Input{Items: items}, 5)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func text(m *intel.Match) string { return string(must(json.Marshal(m))) }

// wren tells of an actor with a domain, malware, a flow and advice.
func wren() storetest.Report {
	r := storetest.NewReport("Copper Wren runs SLATEFINCH from wren.example", "It then wipes the disks.", "Keep backups offline.")
	actor := r.Entity(intel.Actor, "Copper Wren")
	r.Relate(r.Indicator(intel.DomainName, "wren.example"), intel.Indicates, actor, "wren.example")
	r.Relate(actor, intel.Uses, r.Entity(intel.Malware, "SLATEFINCH"), "runs")
	r.Relate(actor, intel.Uses, r.Technique("T1561.001", "wipes"), "wipes")
	r.Follow("T1053.005", "T1561.001", "wipes")
	r.Entity(intel.Mitigation, "backups")
	r.Entities[len(r.Entities)-1].Attack = &intel.AttackRef{ID: "M1053"}
	return r
}

func TestAnIndicatorCarriesAMatchThatClearanceHides(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		items := []string{"wren[.]example", "SLATEFINCH", "T1053.005"}
		before := text(matchAs(t, s, intel.TLPGreen, items...))
		r := wren()
		r.Document.TLP = intel.TLPRed
		r.Add(t, s)
		if after := text(matchAs(t, s, intel.TLPGreen, items...)); after != before {
			t.Errorf("a hidden report changed the match to %s", after)
		}
		m := matchAs(t, s, intel.TLPRed, items...)
		if a := m.Actors[0]; a.Name != "Copper Wren" || a.Support != intel.Strong || a.For[0].Claim.Report != r.ID() || a.Unexplained[0].AttackID != "T1053.005" {
			t.Errorf("the actor is %+v", a)
		}
		if step := m.Next[0]; step.AttackID != "T1561" || step.Citation.Quote != "It then wipes the disks." || step.UsedBy[0].Name != "Copper Wren" {
			t.Errorf("the next step is %+v", step)
		}
		if !slices.ContainsFunc(m.Actions, func(a intel.Action) bool { return a.AttackID == "M1053" && a.Citation.Quote == "Keep backups offline." }) {
			t.Errorf("the actions are %+v", m.Actions)
		}
	})
}

func TestRejectedFindingsCountForNothing(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r := wren()
		r.Add(t, s)
		storetest.Edit(t, s, r.ID(), storetest.Reject(r.Observables[0].ID), storetest.Reject(r.Techniques[0].ID))
		if got := text(matchAs(t, s, intel.TLPRed, "wren.example", "T1053.005")); strings.Contains(got, "Wren") || strings.Contains(got, "wipes") {
			t.Error(got)
		}
	})
}

func TestAnAbusedServiceWeighsNothing(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		wren().Add(t, s)
		other := storetest.NewReport("Anyone can store files on wren.example")
		other.Indicator(intel.DomainName, "wren.example")
		other.Observables[0].Role = intel.RoleService
		other.Add(t, s)
		if m := matchAs(t, s, intel.TLPRed, "wren.example"); len(m.Actors)+len(m.Seen) > 0 || len(m.Unused) != 1 {
			t.Error(text(m))
		}
	})
}

func TestRulingsJoinNames(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		wren().Add(t, s)
		err := s.Write(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Rule(t.Context(), store.Owner("ana"), intel.Ruling{Kind: intel.Actor, A: "Copper Wren", B: "Cozy Bear", Verdict: intel.Same}, nil)
			return err
		})
		if m := matchAs(t, s, intel.TLPRed, "wren.example", "SUNBURST"); err != nil || m.Actors[0].Name != "APT29" || len(m.Actors[0].For) != 2 {
			t.Error(err, text(m))
		}
	})
}

func TestBeingMuchWrittenAboutIsNoAdvantage(t *testing.T) {
	s, seen := storetest.Open(t, storetest.File(t)), []string{"T1197", "T1127.001", "T1220"}
	tell := func(title, actor string, ids ...string) {
		r := storetest.NewReport(actor + title)
		id := r.Entity(intel.Actor, actor)
		for _, technique := range ids {
			r.Relate(id, intel.Uses, r.Technique(technique, actor), actor)
		}
		r.Add(t, s)
	}
	tell("", "Quiet Vole", seen...)
	tell("", "Loud Jay", seen...)
	for i := range 10 {
		tell(fmt.Sprint(i), "Loud Jay", "T1105", "T1082", "T1057")
	}
	if m := matchAs(t, s, intel.TLPRed, seen...); m.Actors[0].Name != "Quiet Vole" || m.Actors[0].Support != intel.Weak {
		t.Error(text(m))
	}
}

func TestTheLabelsInAListAreNoTechniques(t *testing.T) {
	m := matchAs(t, storetest.Open(t, storetest.File(t)), intel.TLPRed, "tool,AdFind\nmalware,Emotet\ntechnique,Phishing")
	if len(m.Seen) != 3 || len(m.Unused) != 3 {
		t.Error(text(m))
	}
}

func TestTechniquesGoByTheNamesThatAnalystsUse(t *testing.T) {
	m := matchAs(t, storetest.Open(t, storetest.File(t)), intel.TLPRed, "DLL side-loading", "Spearphishing Attachment")
	if len(m.Seen) != 2 || m.Seen[0].AttackID != "T1574.001" || m.Seen[1].AttackID != "T1566.001" {
		t.Error(text(m))
	}
}

func TestTooManyEntriesAreRefused(t *testing.T) {
	withMatcher(t, storetest.Open(t, storetest.File(t)), func(m *matcher) {
		if _, err := m.observe(t.Context(), Input{Items: []string{strings.Repeat("T1053\n", maxEntries+1)}}); err == nil {
			t.Error("they were taken")
		}
	})
}

// FuzzLists checks that whatever is seen or set aside is told in the user's own words.
func FuzzLists(f *testing.F) {
	f.Add("1. T1053/005 Scheduled Task\n- \"Qbot\"; mimikatz.exe|evil[.]example:443\thxxp://a.example/b,c\nLog4Shell S0154")
	storetest.Check(f, storetest.Open(f, storetest.File(f)).Read(f.Context(), store.Owner("ana"), func(v *store.View) error {
		m := must(newMatcher(f.Context(), v, catalog.Embedded()))
		f.Fuzz(func(t *testing.T, list string) {
			m.entries = 0
			got := must(m.observe(t.Context(), Input{Items: []string{list}}))
			for _, o := range got.seen {
				if o.Name == "" || !strings.Contains(list, o.Given) {
					t.Errorf("seen: %+v", o.Observation)
				}
			}
			for _, u := range got.unused {
				if u.Why == "" || !strings.Contains(list, u.Given) {
					t.Errorf("not used: %+v", u)
				}
			}
		})
		return nil
	}))
}
