package store_test

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// stixObject holds what these tests read of a published object.
type stixObject struct {
	ID, Type, Modified, Pattern string
	Revoked                     bool
	Source                      string    `json:"source_ref"`
	Target                      string    `json:"target_ref"`
	Author                      string    `json:"created_by_ref"`
	Refs                        []string  `json:"object_refs"`
	Markings                    []string  `json:"object_marking_refs"`
	Until                       time.Time `json:"valid_until"`
	body                        string
}

// A consumer follows the feed as a platform would, and checks what it is promised.
type consumer struct {
	viewer   store.Viewer
	query    intel.ObjectQuery
	known    map[string]stixObject
	versions map[string]string
}

func newConsumer(clearance intel.TLP) *consumer {
	return &consumer{store.Viewer{Clearance: clearance}, intel.ObjectQuery{Limit: 7}, map[string]stixObject{}, map[string]string{}}
}

// poll returns what is new.
func (c *consumer) poll(t *testing.T, s *store.Store) (news []stixObject) {
	t.Helper()
	for more := true; more; {
		page := read(t, s, c.viewer, func(v *store.View) (page []intel.PublishedObject, err error) {
			page, more, err = v.Objects(t.Context(), c.query)
			return page, err
		})
		for _, served := range page {
			o := stixObject{body: string(served.JSON)}
			check(t, json.Unmarshal(served.JSON, &o))
			c.take(t, o)
			c.query.AddedAfter, news = served.Added, append(news, o)
		}
	}
	return news
}

func (c *consumer) take(t *testing.T, o stixObject) {
	t.Helper()
	if before, ok := c.versions[o.ID+o.Modified]; ok && o.Modified != "" && before != o.body {
		t.Errorf("one version has two contents:\n%s\n%s", before, o.body)
	}
	if c.known[o.ID].Revoked && !o.Revoked {
		t.Errorf("%s is no longer revoked", o.ID)
	}
	for _, ref := range slices.Concat(o.Refs, o.Markings, []string{o.Source, o.Target, o.Author}) {
		if target := c.known[ref]; ref != "" && !o.Revoked && !c.query.Blockable && (target.ID == "" || target.Revoked) {
			t.Errorf("%s names %s, which is missing or revoked", o.ID, ref)
		}
	}
	c.known[o.ID], c.versions[o.ID+o.Modified] = o, o.body
}

// patterns lists those of the indicators that stand.
func (c *consumer) patterns() (all []string) {
	for _, o := range c.known {
		if o.Pattern != "" && !o.Revoked {
			all = append(all, o.Pattern)
		}
	}
	slices.Sort(all)
	return all
}

func pattern(domain string) string { return "[domain-name:value = '" + domain + "']" }

// wren returns a report with objects of its own and shared ones, and the findings of its two domains.
func wren(name string, marking intel.TLP) (r storetest.Report, own, common string) {
	r = storetest.NewReport("Notes on "+name, "Copper Wren deployed SLATEFINCH in France through CVE-2024-0001.", "It calls "+name+".example and common.example.")
	r.Document.TLP, r.Document.Publisher = marking, "Heron Labs"
	r.Relate(r.Entity(intel.Actor, "Copper Wren"), intel.Uses, r.Entity(intel.Malware, "SLATEFINCH"), "deployed")
	r.Entity(intel.Vulnerability, "CVE-2024-0001")
	r.Entity(intel.Country, "France")
	return r, r.Indicator(intel.DomainName, name+".example"), r.Indicator(intel.DomainName, "common.example")
}

func publishNow(t *testing.T, s *store.Store, id string) (p intel.Publication) {
	t.Helper()
	err := s.Write(t.Context(), func(tx *store.Tx) error {
		entry, err := tx.View(owner()).Entry(t.Context(), id)
		if err == nil {
			p, err = tx.Publish(t.Context(), owner(), id, entry.Changed.UnixMilli())
		}
		return err
	})
	if err != nil {
		t.Error(err)
	}
	return p
}

func retract(t *testing.T, s *store.Store, id string) error {
	return s.Write(t.Context(), func(tx *store.Tx) error {
		_, err := tx.Retract(t.Context(), owner(), id)
		return err
	})
}

func publication(t *testing.T, s *store.Store, id string) intel.Publication {
	t.Helper()
	return read(t, s, owner(), func(v *store.View) (map[string]intel.Publication, error) { return v.Publications(t.Context(), id) })[id]
}

func TestPublishingServesTheReviewedState(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r, own, _ := wren("first", intel.TLPClear)
		seen := r.Add(t, s).Entry.Changed.UnixMilli()
		c := newConsumer(intel.TLPClear)
		equal(t, "before publishing", len(c.poll(t, s)), 0)
		equal(t, "retracting", retract(t, s, r.ID()), store.ErrUnpublished)

		publishNow(t, s, r.ID())
		var exported bytes.Buffer
		var bundle struct{ Objects []stixObject }
		check(t, errors.Join(stix.Write(&exported, reviewed(t, s, r.ID())), json.Unmarshal(exported.Bytes(), &bundle)))
		if served := c.poll(t, s); !slices.EqualFunc(served, bundle.Objects, func(a, b stixObject) bool { return a.ID == b.ID }) {
			t.Errorf("served %v, but the export has %v", served, bundle.Objects)
		}
		equal(t, "served again", publishNow(t, s, r.ID()).Served, 0)

		storetest.Edit(t, s, r.ID(), storetest.Reject(own))
		equal(t, "changed", publication(t, s, r.ID()).Changed, true)
		err := s.Write(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Publish(t.Context(), owner(), r.ID(), seen)
			return err
		})
		equal(t, "an old revision is refused", errors.Is(err, store.ErrUnseen), true)
		equal(t, "before publishing the change", len(c.poll(t, s)), 0)

		publishNow(t, s, r.ID())
		var news []string
		for _, o := range c.poll(t, s) {
			news = append(news, fmt.Sprint(o.Type, " ", o.Revoked))
		}
		equal(t, "the change", news, []string{"indicator true", "relationship true", "report false"})
		equal(t, "changed", publication(t, s, r.ID()).Changed, false)
	})
}

func TestAnotherReportKeepsAValueAlive(t *testing.T) {
	t.Parallel()
	for name, withdraw := range map[string]func(*testing.T, *store.Store, string){
		"retracted": func(t *testing.T, s *store.Store, id string) { check(t, retract(t, s, id)) },
		"marked":    func(t *testing.T, s *store.Store, id string) { mark(t, s, id, intel.TLPRed) },
	} {
		storetest.Each(t, func(t *testing.T, location string) {
			s := storetest.Open(t, location)
			a, _, _ := wren("first", intel.TLPAmber)
			b, _, _ := wren("second", intel.TLPClear)
			for _, r := range []storetest.Report{a, b} {
				publishNow(t, s, r.Add(t, s).Entry.SHA256)
			}
			sensor, public := newConsumer(intel.TLPAmber), newConsumer(intel.TLPClear)
			sensor.query.Blockable = true
			// It merges indicators by their patterns, and finds them again by any of their ids.
			patterns, blocked := map[string]string{}, map[string]bool{}
			for _, o := range sensor.poll(t, s) {
				patterns[o.ID] = o.Pattern
			}
			public.poll(t, s)
			withdraw(t, s, a.ID())
			for _, o := range sensor.poll(t, s) {
				blocked[patterns[o.ID]] = !o.Revoked
			}
			equal(t, name, blocked, map[string]bool{pattern("first.example"): false, pattern("common.example"): true})
			equal(t, name+": news for the public", len(public.poll(t, s)), 0)
		})
	}
}

func TestAnIndicatorIsValidFromItsPublication(t *testing.T) {
	const day = 24 * time.Hour
	path, start := storetest.File(t), time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	r := storetest.NewReport("Old notes", "It calls wren.example.").Dated(2015)
	r.Indicator(intel.DomainName, "wren.example")
	sensor := newConsumer(intel.TLPAmber)
	sensor.query.Blockable = true
	// ends returns the days, counted from the start, until which the news of a day are valid.
	ends := func(today int, change func(*store.Store)) (days []int) {
		s, err := store.Open(t.Context(), path, store.Options{Create: true, Time: start.Add(time.Duration(today) * day)})
		check(t, err)
		defer s.Close()
		change(s)
		for _, o := range sensor.poll(t, s) {
			days = append(days, int(o.Until.Sub(start)/day))
		}
		return days
	}
	publish := func(s *store.Store) { publishNow(t, s, r.Add(t, s).Entry.SHA256) }
	equal(t, "published", ends(0, publish), []int{365})
	equal(t, "published again soon", len(ends(100, publish)), 0)
	equal(t, "published again late", ends(300, publish), []int{665})
	equal(t, "retracted", ends(400, func(s *store.Store) { check(t, retract(t, s, r.ID())) }), []int{400})
}

func TestAnUnmarkedReportIsServedAsAmber(t *testing.T) {
	s := storetest.Open(t, storetest.File(t))
	r, _, _ := wren("first", "")
	publishNow(t, s, r.Add(t, s).Entry.SHA256)
	markings := map[string][]string{}
	for _, o := range newConsumer(intel.TLPAmber).poll(t, s) {
		markings[o.Type] = o.Markings
	}
	for _, kind := range []string{"report", "indicator", "domain-name", "malware", "relationship"} {
		equal(t, kind, markings[kind], []string{"marking-definition--55d920b0-5e8b-4f79-9ee9-91f868d9b421"})
	}
	equal(t, "the report's own marking", reviewed(t, s, r.ID()).Document.TLP, intel.TLP(""))
}

func TestConcealmentLeavesOnlyRevocations(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		for name, conceal := range map[string]func(id string){
			"marked": func(id string) {
				mark(t, s, id, intel.TLPRed)
				equal(t, "state", publication(t, s, id).State, intel.Retracted)
			},
			"deleted": func(id string) {
				check(t, s.Write(t.Context(), func(tx *store.Tx) error { return tx.Delete(t.Context(), owner(), id) }))
			},
		} {
			r, own, _ := wren(name, intel.TLPGreen)
			publishNow(t, s, r.Add(t, s).Entry.SHA256)
			c := newConsumer(intel.TLPGreen)
			c.poll(t, s)
			storetest.Edit(t, s, r.ID(), storetest.Reject(own))
			publishNow(t, s, r.ID())
			conceal(r.ID())
			c.poll(t, s)
			equal(t, name+": indicators", len(c.patterns()), 0)
			late := newConsumer(intel.TLPRed)
			late.query.Versions.All = true
			for _, o := range late.poll(t, s) {
				if !o.Revoked || slices.ContainsFunc([]string{".example", "Wren", "SLATEFINCH", "Heron", "Notes", "France", "CVE", "domain-name--", r.ID()}, func(word string) bool { return strings.Contains(o.body, word) }) {
					t.Errorf("%s: still served: %s", name, o.body)
				}
			}
		}
	})
}

// Whatever analysts do, old and new readers at each level end with the indicators that are published for them.
func TestFeedFollowsRandomHistories(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		random := rand.New(rand.NewPCG(11, 1))
		markings := []intel.TLP{intel.TLPClear, intel.TLPGreen, intel.TLPRed}
		consumers := []*consumer{newConsumer(intel.TLPClear), newConsumer(intel.TLPGreen), newConsumer(intel.TLPRed), newConsumer(intel.TLPRed)}
		consumers[3].query.Blockable = true
		published := map[string]*intel.Report{}
		for range 150 {
			r, own, common := wren(fmt.Sprint("r", random.IntN(3)), "")
			if random.IntN(2) == 0 {
				r.Observables[1].Confidence = 0.4
			}
			id, was := r.ID(), r.Add(t, s).Entry.TLP
			switch random.IntN(9) {
			case 0, 1:
				actions := []intel.EditAction{intel.EditReject, intel.EditAccept}
				storetest.Edit(t, s, id, intel.Edit{Action: actions[random.IntN(2)], Finding: []string{own, common, r.Entities[1].ID}[random.IntN(3)]})
			case 2:
				marking := markings[random.IntN(3)]
				mark(t, s, id, marking)
				if old := published[id]; old != nil && !allows(old.Document.TLP, marking) {
					delete(published, id)
				}
			case 3:
				if err := retract(t, s, id); (err == nil) != (published[id] != nil) {
					t.Fatalf("retracting a report marked %q: %v", was, err)
				}
				delete(published, id)
			case 4:
				check(t, s.Write(t.Context(), func(tx *store.Tx) error { return tx.Delete(t.Context(), owner(), id) }))
				delete(published, id)
			case 5:
				r.Revise(t, s)
			default:
				publishNow(t, s, id)
				published[id] = reviewed(t, s, id)
			}
			c := consumers[random.IntN(len(consumers))]
			fresh := newConsumer(c.viewer.Clearance)
			fresh.query.Blockable, fresh.query.Limit = c.query.Blockable, 200
			for _, reader := range []*consumer{c, fresh} {
				reader.poll(t, s)
				equal(t, "indicators", reader.patterns(), expected(published, reader))
			}
		}
	})
}

func allows(clearance, marking intel.TLP) bool {
	clearance, marking = cmp.Or(clearance, intel.TLPAmber), cmp.Or(marking, intel.TLPAmber)
	return clearance.Stricter(marking) == clearance
}

func expected(published map[string]*intel.Report, c *consumer) (patterns []string) {
	for _, report := range published {
		for _, o := range intel.Kept(report.Observables) {
			if allows(c.viewer.Clearance, report.Document.TLP) && (o.Confidence > 0.5 || !c.query.Blockable) {
				patterns = append(patterns, pattern(o.Value))
			}
		}
	}
	slices.Sort(patterns)
	return patterns
}

func TestAReaderMissesNothingOfConcurrentWriters(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		const writers, reports = 4, 5
		var group sync.WaitGroup
		for w := range writers {
			group.Go(func() {
				for i := range reports {
					r, _, _ := wren(fmt.Sprintf("w%d-%d", w, i), intel.TLPClear)
					publishNow(t, s, r.Add(t, s).Entry.SHA256)
				}
			})
		}
		done := make(chan struct{})
		go func() { group.Wait(); close(done) }()
		c, served := newConsumer(intel.TLPClear), 0
		for writing := true; writing; {
			select {
			case <-done:
				writing = false
			case <-time.After(time.Millisecond):
			}
			served += len(c.poll(t, s))
		}
		equal(t, "indicators", len(c.patterns()), 2*writers*reports)
		equal(t, "each object once", served, len(c.known))
	})
}

func TestABackupKeepsTheFeed(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		r, _, _ := wren("first", intel.TLPClear)
		publishNow(t, s, r.Add(t, s).Entry.SHA256)
		check(t, retract(t, s, r.ID()))
		publishNow(t, s, r.ID())
		var backup bytes.Buffer
		_, err := s.Backup(t.Context(), owner(), &backup)
		check(t, err)
		restored := storetest.Open(t, storetest.File(t))
		_, err = restored.Restore(t.Context(), &backup)
		check(t, err)
		equal(t, "feed", newConsumer(intel.TLPRed).poll(t, restored), newConsumer(intel.TLPRed).poll(t, s))
		equal(t, "state", publication(t, restored, r.ID()), publication(t, s, r.ID()))
	})
}
