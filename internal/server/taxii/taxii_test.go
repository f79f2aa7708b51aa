package taxii_test

import (
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/taxii"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

const (
	reports    = "/taxii2/dossier/collections/reports/"
	indicators = "/taxii2/dossier/collections/indicators/"
)

type answer struct {
	*httptest.ResponseRecorder
	More     bool
	Next     string
	Title    string
	Versions []string
	Objects  []struct {
		ID, Version string
		Added       string `json:"date_added"`
		Extensions  json.RawMessage
	}
}

type fixture struct {
	*testing.T
	base *dossier.Base
	ids  map[intel.TLP]string
}

// published returns a server with a CLEAR and an unmarked report, each with a domain and an unproven one.
func published(t *testing.T) fixture {
	path := storetest.File(t)
	s := storetest.Open(t, path)
	base, err := dossier.OpenBase(t.Context(), path, dossier.BaseOptions{})
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { base.Close() })
	f := fixture{t, base, map[intel.TLP]string{}}
	for _, marking := range []intel.TLP{intel.TLPClear, ""} {
		r := storetest.NewReport("Notes "+string(marking), "It calls wren.example, and perhaps finch.example.").Dated(2025)
		r.Document.TLP = marking
		r.Indicator(intel.DomainName, "wren.example")
		r.Indicator(intel.DomainName, "finch.example")
		r.Observables[1].Confidence = 0.5
		if _, err := base.Publish(t.Context(), r.ID(), r.Add(t, s).Entry.Changed.UnixMilli()); err != nil {
			t.Fatal(err)
		}
		f.ids[marking] = r.ID()
	}
	return f
}

func (f fixture) do(clearance intel.TLP, method, path, accept string) answer {
	f.Helper()
	mux := http.NewServeMux()
	for _, r := range taxii.Routes(nil, slog.New(slog.DiscardHandler)) {
		mux.Handle(r.Pattern, r.Handler)
	}
	request := httptest.NewRequestWithContext(route.With(f.Context(), route.Caller{Role: route.Reader, Base: f.base.As("reader", clearance)}), method, path, nil)
	request.Header.Set("Accept", accept)
	a := answer{ResponseRecorder: httptest.NewRecorder()}
	mux.ServeHTTP(a, request)
	if err := json.Unmarshal(a.Body.Bytes(), &a); err != nil || a.Header().Get("Content-Type") != "application/taxii+json;version=2.1" {
		f.Fatalf("%s: %v: %v %s", path, err, a.Header(), a.Body)
	}
	return a
}

func (f fixture) get(clearance intel.TLP, path string) answer {
	return f.do(clearance, http.MethodGet, path, "application/taxii+json;version=2.1")
}

func TestFilters(t *testing.T) {
	f := published(t)
	hidden := f.get(intel.TLPAmber, indicators+"objects/").Objects[1]
	if _, err := f.base.Retract(t.Context(), f.ids[""]); err != nil {
		t.Fatal(err)
	}
	one := reports + "objects/" + hidden.ID + "/"
	history := f.get(intel.TLPAmber, one+"versions/").Versions
	if len(history) != 2 {
		t.Fatalf("versions: %v", history)
	}
	for _, c := range []struct {
		clearance     intel.TLP
		path          string
		status, count int
	}{
		{intel.TLPGreen, reports + "objects/", 200, 8},
		{intel.TLPGreen, reports + "manifest/?match[version]=all", 200, 8},
		{intel.TLPGreen, reports + "objects/?match[type]=indicator,report", 200, 3},
		{intel.TLPGreen, reports + "objects/?match[id]=" + hidden.ID, 200, 0},
		{intel.TLPGreen, reports + "objects/?match[spec_version]=2.0", 200, 0},
		{intel.TLPGreen, reports + "objects/?match[spec_version]=2.0,2.1&next=&limit=99999999999999999999", 200, 8},
		{intel.TLPGreen, reports + "objects/?added_after=2999-01-01T00:00:00+01:00", 200, 0},
		{intel.TLPGreen, indicators + "objects/", 200, 1},
		{intel.TLPGreen, one, 404, 0},
		{intel.TLPGreen, one + "versions/", 404, 0},
		{intel.TLPAmber, one, 200, 1},
		{intel.TLPAmber, one + "?match[version]=all", 200, 2},
		{intel.TLPAmber, one + "?match[version]=first,last", 200, 2},
		{intel.TLPAmber, one + "?match[version]=" + history[0], 200, 1},
		{intel.TLPAmber, one + "?match[version]=2001-01-01T00:00:00Z", 200, 0},
		{intel.TLPAmber, one + "?match[version]=all,last", 400, 0},
		{intel.TLPAmber, one + "?match[version]=newest", 400, 0},
		{intel.TLPAmber, reports + "objects/?match[colour]=red", 400, 0},
		{intel.TLPAmber, reports + "objects/?match[type]=note&match[type]=tool", 400, 0},
		{intel.TLPAmber, reports + "objects/?match[id]=" + strings.Repeat("a,", 1001), 400, 0},
		{intel.TLPAmber, reports + "objects/?limit=0", 400, 0},
		{intel.TLPAmber, reports + "objects/?next=page2", 400, 0},
		{intel.TLPAmber, reports + "objects/?added_after=yesterday", 400, 0},
		{intel.TLPAmber, "/taxii2/dossier/collections/other/objects/", 404, 0},
		{intel.TLPAmber, "/taxii2/dossier/status/1/", 404, 0},
	} {
		if a := f.get(c.clearance, c.path); a.Code != c.status || len(a.Objects) != c.count || (a.Title != "") != (c.status != 200) {
			t.Errorf("%s %s: %d with %d objects, want %d with %d: %s", c.clearance, c.path, a.Code, len(a.Objects), c.status, c.count, a.Title)
		}
	}
}

func TestPagesResumeByNextOrByDate(t *testing.T) {
	f := published(t)
	all := f.get(intel.TLPRed, reports+"manifest/").Objects
	page := f.get(intel.TLPRed, reports+"manifest/?limit=3")
	if first := page.Header().Get("X-TAXII-Date-Added-First"); !page.More || first != all[0].Added || len(first) != len("2026-05-03T09:30:00.123000Z") {
		t.Fatalf("the first page starts at %s: %s", first, page.Body)
	}
	for _, resume := range []string{"next=" + page.Next + "&added_after=2020-01-01T00:00:00Z", "added_after=" + page.Header().Get("X-TAXII-Date-Added-Last")} {
		if rest := f.get(intel.TLPRed, reports+"manifest/?"+resume); rest.More || rest.Next != "" || len(rest.Objects) != len(all)-3 || rest.Objects[0].Added != all[3].Added {
			t.Errorf("%s: %s", resume, rest.Body)
		}
	}
}

func TestIndicatorsAreRatedForOpenCTI(t *testing.T) {
	f := published(t)
	expect := func(want ...string) {
		t.Helper()
		const form = `{"extension-definition--ea279b3e-5c71-4632-ac08-831c66a786ba":{"extension_type":"property-extension","main_observable_type":"Domain-Name",%s}}`
		served := f.get(intel.TLPClear, reports+"objects/?match[type]=indicator").Objects
		for i, rest := range want {
			if got := string(served[i].Extensions); got != fmt.Sprintf(form, rest) {
				t.Errorf("got %s, want %s", got, rest)
			}
		}
	}
	expect(`"score":64,"detection":true`, `"score":40,"detection":false`)
	if _, err := f.base.Retract(t.Context(), f.ids[intel.TLPClear]); err != nil {
		t.Fatal(err)
	}
	expect(`"score":64,"detection":false`, `"score":40,"detection":false`)
}

func TestNegotiationAndWrites(t *testing.T) {
	f := published(t)
	for accept, status := range map[string]int{
		"": 200, "text/html, */*;q=0.8": 200, "application/taxii+json": 200, "Application/TAXII+json; version=2.1": 200,
		"application/taxii+json;version=2.0": 406, "application/vnd.oasis.taxii+json": 406, "*/*;q=0": 406, ";": 406,
	} {
		if a := f.do(intel.TLPRed, http.MethodGet, "/taxii2/", accept); a.Code != status {
			t.Errorf("Accept %q: %d, want %d", accept, a.Code, status)
		}
	}
	for method, path := range map[string]string{http.MethodPost: reports + "objects/", http.MethodDelete: reports + "objects/note--1/"} {
		if a := f.do(intel.TLPRed, method, path, ""); a.Code != http.StatusForbidden {
			t.Errorf("%s: %d", method, a.Code)
		}
		if a := f.do(intel.TLPRed, method, strings.Replace(path, "reports", "other", 1), ""); a.Code != http.StatusNotFound {
			t.Errorf("%s in no collection: %d", method, a.Code)
		}
	}
}
