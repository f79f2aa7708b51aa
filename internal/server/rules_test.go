package server_test

import (
	"cmp"
	"fmt"
	"net/http"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// A secret is a report with a word that only it, and what is said under its marking, has.
type secret struct {
	word    string
	marking intel.TLP
	// rank is the place, among the clearances, of the lowest that sees it.
	rank int
	id   string
}

type caller struct {
	*servertest.Client
	name string
	role route.Role
	rank int
}

// A world is a server that holds something of every marking.
type world struct {
	*servertest.Server
	t       *testing.T
	secrets []*secret
	callers []caller
}

func noWorkers(o *server.Options) { o.Jobs = 0 }

func newWorld(t *testing.T) *world {
	location := filepath.Join(t.TempDir(), "dossier.db")
	w := &world{Server: servertest.StartOn(t, location, noWorkers), t: t, secrets: []*secret{
		{word: "avocet", marking: intel.TLPClear}, {word: "bittern", marking: intel.TLPGreen, rank: 1}, {word: "curlew", marking: intel.TLPAmber, rank: 2},
		{word: "dunlin", rank: 2}, {word: "fulmar", marking: intel.TLPAmberStrict, rank: 3}, {word: "godwit", marking: intel.TLPRed, rank: 4},
	}}
	ctx, raw := t.Context(), storetest.Open(t, location)
	for _, s := range w.secrets {
		w.restore(s)
		_, err := w.Base.Rule(ctx, intel.Ruling{Kind: intel.Actor, A: s.word + " one", B: s.word + " two", Verdict: intel.Same, TLP: s.marking})
		check(t, err)
		_, err = w.Base.Grade(ctx, intel.Grading{Source: s.word + " labs", Grade: "B", Remark: intel.Remark{TLP: s.marking}})
		check(t, err)
		_, err = w.Base.Judge(ctx, intel.Feedback{Question: "who is " + s.word, Answer: "a bird", Verdict: intel.Right, Remark: intel.Remark{TLP: s.marking}}, dossier.Filter{})
		check(t, err)
		_, err = w.Base.Upload(ctx, &intel.Original{Name: s.word + ".txt", Data: []byte(s.word), Defaults: intel.Metadata{TLP: s.marking}})
		check(t, err)
		// No worker runs, so the address is never fetched.
		feed := store.Feed{Address: "https://" + s.word + ".example/feed", Every: time.Hour, TLP: s.marking}
		check(t, raw.Write(ctx, func(tx *store.Tx) error { return tx.PutFeed(ctx, store.Owner(""), feed) }))
	}
	w.callers = []caller{{w.Anyone(), "anyone", route.Anyone, -1}}
	for rank, clearance := range []intel.TLP{intel.TLPClear, intel.TLPGreen, intel.TLPAmber, intel.TLPAmberStrict, intel.TLPRed} {
		for _, role := range []route.Role{reader, analyst, admin} {
			w.callers = append(w.callers, caller{w.As(intel.AccountRole(role.String()), clearance), fmt.Sprint(role, " ", clearance), role, rank})
		}
	}
	return w
}

// restore makes a secret's report stored under its marking, corrected and published, whatever a request did to it.
func (w *world) restore(s *secret) {
	ctx := w.t.Context()
	if entry, err := w.Base.Find(ctx, s.id); err == nil && entry.TLP != s.marking {
		check(w.t, w.Base.Delete(ctx, s.id))
	}
	// With the word in each phrase, no two are near-copies, which would count once.
	const text = "# The $ case\n\nThe $ backdoor exploits CVE-2099-0002 in $ hosts, and beacons to $-sync[.]example and common-sync[.]example in $ traffic, or to $-old[.]example.\n"
	s.id = w.Add(s.word+".md", strings.ReplaceAll(text, "$", s.word), s.marking).SHA256
	report, err := w.Base.Report(ctx, s.id)
	check(w.t, err)
	for _, o := range intel.Kept(report.Observables) {
		if o.Value == s.word+"-old.example" {
			_, err = w.Base.Edit(ctx, s.id, w.revision(s), intel.Edit{Action: intel.EditReject, Finding: o.ID})
			check(w.t, err)
		}
	}
	_, err = w.Base.Publish(ctx, s.id, w.revision(s))
	check(w.t, err)
}

func (w *world) revision(s *secret) int64 {
	review, err := w.Base.Review(w.t.Context(), s.id)
	check(w.t, err)
	return review.Revision
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEveryRouteAgainstEveryRoleAndMarking(t *testing.T) {
	t.Parallel()
	w, rows := newWorld(t), rows()
	for _, mounted := range w.Routes() {
		r, ok := rows[mounted.Pattern]
		if delete(rows, mounted.Pattern); !ok {
			t.Errorf("%s has no row in rows_test.go", mounted.Pattern)
			continue
		}
		method, path, _ := strings.Cut(mounted.Pattern, " ")
		r.path = cmp.Or(r.path, strings.NewReplacer("{id}", "$ID", "{$}", "").Replace(path))
		for _, c := range w.callers {
			// Each role is tried with the highest clearance, and the lowest that is admitted with every one.
			if c.role != anyone && c.role != max(r.role, reader) && c.rank < 4 {
				continue
			}
			if !strings.Contains(r.path, "$ID") {
				w.try(c, method, r, nil)
				continue
			}
			for _, s := range w.secrets {
				w.try(c, method, r, s)
			}
		}
	}
	for pattern := range rows {
		t.Errorf("%s has a row, and is not mounted", pattern)
	}
}

// try calls a route as one caller, about one report or none.
func (w *world) try(c caller, method string, r row, about *secret) {
	send := func(id string, revision int64, marking intel.TLP) servertest.Reply {
		fill := strings.NewReplacer("$ID", id, "$REVISION", fmt.Sprint(revision), "$TLP", string(cmp.Or(marking, intel.TLPAmber)), "$TOKEN", w.Token).Replace
		body := r.body
		if text, ok := body.(string); ok {
			body = fill(text)
		} else if raw, ok := body.(servertest.Raw); ok {
			body = servertest.Raw{Type: raw.Type, Data: fill(raw.Data)}
		}
		// A new client has no cookie from an earlier row.
		return w.WithToken(c.Token).Do(method, fill(r.path), body)
	}
	var reply servertest.Reply
	if about == nil {
		reply = send("", 0, "")
	} else {
		reply = send(about.id, w.revision(about), about.marking)
	}
	fail := func(format string, args ...any) {
		w.t.Errorf("%s %s as %s, about %v: %s: %.300s", method, r.path, c.name, about, fmt.Sprintf(format, args...), reply.Body)
	}

	want, admitted := r.status, false
	switch {
	case c.role < r.role && c.role == anyone:
		want = http.StatusUnauthorized
	case c.role < r.role:
		want = http.StatusForbidden
	case about != nil && about.rank > c.rank:
		unknown := strings.Repeat("0", len(about.id))
		if want = http.StatusNotFound; strings.ReplaceAll(reply.Body, about.id, unknown) != send(unknown, 0, about.marking).Body {
			fail("the reply differs from that for a report that is not stored")
		}
	default:
		if admitted = true; about != nil && method != http.MethodGet {
			w.restore(about)
		}
	}
	if reply.Status != want {
		fail("status %d, want %d", reply.Status, want)
	}
	if !strings.Contains(reply.Header.Get("Content-Security-Policy"), "default-src 'none'") || reply.Header.Get("X-Content-Type-Options") != "nosniff" {
		fail("the headers are %v", reply.Header)
	}
	for _, s := range w.secrets {
		told := strings.Contains(reply.Body, s.word) || s != about && strings.Contains(reply.Body, intel.ShortID(s.id))
		if told && s.rank > c.rank {
			fail("it tells of %s", s.word)
		} else if !told && admitted && r.shows && s.rank <= c.rank && (about == nil || about == s) {
			fail("it does not tell of %s", s.word)
		}
	}
}
