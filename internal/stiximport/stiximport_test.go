package stiximport_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/export/attackflow"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/allow"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/stiximport"
	"github.com/dossier-cti/dossier/internal/stixobject"
	"github.com/dossier-cti/dossier/internal/stixparse"
)

var cat = catalog.Embedded()

func parse(text string) (*intel.Report, error) {
	return stiximport.Import(&intel.Original{Name: "b.json", Data: []byte(text)}, cat, allow.List{}, time.Date(2025, 1, 1, 0, 0, 0, 0, time.UTC))
}

func bundleOf(objects ...string) string {
	return `{"type":"bundle","objects":[` + strings.Join(objects, ",") + `]}`
}

func imported(t *testing.T, text string) *intel.Report {
	t.Helper()
	report, err := parse(text)
	if err != nil {
		t.Fatal(err)
	}
	checkEvidence(t, report)
	return report
}

// claims lists what a report keeps, a line each.
func claims(r *intel.Report) (lines []string) {
	names := map[string]string{}
	for _, e := range intel.Kept(r.Entities) {
		if e.Attack != nil && strings.EqualFold(e.Name, e.Attack.Name) {
			e.Name = e.Attack.Name
		}
		names[e.ID], lines = e.Name, append(lines, fmt.Sprint(e.Kind, " ", e.Name, " ", e.Code, e.Aliases))
	}
	for _, x := range intel.Kept(r.Techniques) {
		names[x.ID], lines = x.Attack.ID, append(lines, x.Attack.ID)
	}
	for _, o := range intel.Kept(r.Observables) {
		o.Value = stixobject.ValueOf(o)
		names[o.ID], lines = o.Value, append(lines, fmt.Sprint(o.Kind, " ", o.Value, " ", o.Role, " ", o.Indicator))
	}
	for _, rule := range intel.Kept(r.Rules) {
		lines = append(lines, rule.Text)
	}
	for _, x := range intel.Kept(r.Relations) {
		lines = append(lines, fmt.Sprint(names[x.Source], " ", x.Type, " ", names[x.Target], " ", x.Firmness))
	}
	slices.Sort(lines)
	return lines
}

func checkEvidence(t *testing.T, report *intel.Report) {
	t.Helper()
	var lists map[string]json.RawMessage
	data, _ := json.Marshal(report)
	if err := json.Unmarshal(data, &lists); err != nil {
		t.Fatal(err)
	}
	for _, name := range []string{"observables", "rules", "entities", "tactics", "techniques", "relations"} {
		var findings []intel.Finding
		if err := json.Unmarshal(lists[name], &findings); err != nil {
			t.Fatal(err)
		}
		for _, f := range findings {
			if len(f.Evidence) == 0 || slices.ContainsFunc(f.Evidence, func(e intel.Evidence) bool {
				return report.Document.Slice(e.Span) != e.Quote || !e.Contains(e.Match)
			}) {
				t.Errorf("%s has the evidence %+v", f.ID, f.Evidence)
			}
		}
	}
}

const foreign = `{"type":"bundle","spec_version":"2.0","objects":[
{"type":"relationship","id":"relationship--1","relationship_type":"uses","source_ref":"threat-actor--1","target_ref":"malware--1","confidence":50,
 "created_by_ref":"identity--1","created":"2021-03-04T10:00:00Z"},
{"type":"identity","id":"identity--1","name":"Fenwick Labs","identity_class":"organization"},
{"type":"threat-actor","id":"threat-actor--1","name":"Old Name","modified":"2020-01-01T00:00:00Z"},
{"type":"threat-actor","id":"threat-actor--1","name":"Copper Moth","aliases":["Copper Moth","TA-91"],"modified":"2021-01-01T00:00:00Z","goals":["steal blueprints"]},
{"type":"malware","id":"malware--1","name":"Heron\u001b[2J","description":"A loader.\n\nIt sleeps first.","granular_markings":[{"marking_ref":"marking-definition--f88d31f6-486f-44da-b317-01333bde0b82"}]},
{"type":"malware","id":"malware--2","name":"Mistake","revoked":true},
{"type":"attack-pattern","id":"attack-pattern--1","name":"PowerShell","external_references":[{"source_name":"mitre-attack","external_id":"T1086"}]},
{"type":"location","id":"location--1","country":"de"},
{"type":"location","id":"location--2","country":"fr"},
{"type":"relationship","id":"relationship--2","relationship_type":"targets","source_ref":"threat-actor--1","target_ref":"location--1"},
{"type":"observed-data","id":"observed-data--1","objects":{"0":{"type":"domain-name","value":"Seen.Example.NET"}}},
{"type":"x-ticket","id":"x-ticket--1","name":["odd"],"queue":"night shift"},
{"type":"marking-definition","id":"marking-definition--9","definition_type":"tlp","definition":{"tlp":"red"}},
{"type":"report","id":"report--1","name":"Moths","created_by_ref":"identity--1","published":"2021-03-05 09:00:00+0100","object_refs":["malware--1"]}]}`

func TestOtherPeoplesBundles(t *testing.T) {
	r := imported(t, foreign)
	want := []string{
		"Copper Moth targets Germany stated", "Copper Moth uses Heron [2J likely", "T1059.001", "actor Copper Moth [TA-91]",
		"country Germany DE[]", "domain seen.example.net unknown false", "malware Heron [2J []",
	}
	if got := claims(r); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	doc := r.Document
	if want := (intel.Metadata{Title: "Moths", Publisher: "Fenwick Labs", Published: time.Date(2021, 3, 5, 0, 0, 0, 0, time.UTC), TLP: intel.TLPAmber}); doc.Metadata != want {
		t.Errorf("got %+v", doc.Metadata)
	}
	if quote := r.Relations[0].Evidence[0].Quote; !strings.HasSuffix(quote, "(by Fenwick Labs, 2021-03-04).") {
		t.Errorf("the claim is quoted as %q", quote)
	}
	for _, kept := range []string{"steal blueprints", "It sleeps first.", "queue: night shift", "Mistake (revoked)"} {
		if !strings.Contains(doc.Text, kept) {
			t.Errorf("the text lacks %q", kept)
		}
	}
	if gaps := strings.Join(doc.Gaps(), "\n"); !strings.Contains(gaps, "(1 location, 1 x-ticket)") || !strings.Contains(gaps, "older versions of objects (1)") {
		t.Errorf("the gaps are %q", gaps)
	}
}

func TestOnlyWhatSufficesIsAnIndicator(t *testing.T) {
	md5, sha1 := strings.Repeat("a1", 16), strings.Repeat("b2", 20)
	for _, c := range []struct{ pattern, more, want string }{
		{`[domain-name:value = 'Evil[.]example.net'] OR [ipv4-addr:value IN ('45.9.1.1/32', '45.9.1.2')]`, "", "+evil.example.net +45.9.1.1 +45.9.1.2"},
		{`[network-traffic:dst_ref.type = 'ipv4-addr' AND network-traffic:dst_ref.value = '45.9.1.1' AND network-traffic:dst_port = 443]`, "", "+45.9.1.1"},
		{`[file:hashes.MD5 = '` + md5 + `' AND file:hashes.'SHA-1' = '` + sha1 + `' AND file:size = 4]`, "", "+" + sha1},
		{`[file:hashes.MD5 = '` + md5 + `' OR file:hashes.'SHA-1' = '` + sha1 + `']`, "", "+" + sha1},
		{`[file:hashes.MD5 = 'short']`, "", ""},
		{`[file:name = 'a.txt' AND file:size = 4]`, "", "-a.txt"},
		{`[domain-name:value = 'a.example.net'] FOLLOWEDBY [process:name = 'x'] WITHIN 5 SECONDS`, "", "-a.example.net"},
		{`([url:value = 'http://a.example.net/x'] OR [mutex:name = 'it\'s OR ]']) AND [process:pid > 4]`, "", "-http://a.example.net/x -it's OR ]"},
		{`[domain-name:value != 'a.example.net' OR domain-name:value NOT = 'b.example.net' OR domain-name:value LIKE 'c.example.net']`, "", ""},
		{`[domain-name:value = 'google.com' OR ipv4-addr:value = '10.1.1.1' OR file:name = 'svchost.exe']`, "", "-google.com -10.1.1.1 -svchost.exe"},
		{`[url:value IN ('https://www.google.com/', 'http://10.1.1.1/x', 'https://github.com/wren/x') OR domain-name:value = 'co.uk']`, "", "-https://www.google.com/ -http://10.1.1.1/x +https://github.com/wren/x -co.uk"},
		{`[domain-name:value = 'a.example.net'] AND [domain-name:value = 'b.example.net']`, "", "-a.example.net -b.example.net"},
		{`[domain-name:value = 'a.example.net' AND domain-name:resolves_to_refs[0].value = '45.9.1.1']`, "", "+a.example.net +45.9.1.1"},
		{`[ipv4-addr:value == '45.9.1.1'] REPEATS 100 TIMES WITHIN 60 SECONDS`, "", "-45.9.1.1"},
		{`[file:extensions.'windows-pebinary-ext'.imphash = '` + md5 + `']`, "", "-" + md5},
		{`[domain-name:value = 'a.example.net']`, `,"labels":"benign"`, "-a.example.net"},
		{`[domain-name:value = 'a.example.net\n* CNAME x']`, "", ""},
		{`[domain-name:value = 'a.example.net']`, `,"valid_until":"2024-01-01T00:00:00Z"`, "-a.example.net"},
		{`[domain-name:value = 'a.example.net']`, `,"indicator_types":["benign"]`, "-a.example.net"},
		{`[domain-name:value = 'a.example.net']`, `,"revoked":true`, "-a.example.net"},
	} {
		pattern, _ := json.Marshal(c.pattern)
		var got []string
		for _, o := range imported(t, bundleOf(`{"type":"indicator","id":"indicator--1","pattern":`+string(pattern)+c.more+`}`)).Observables {
			got = append(got, map[bool]string{true: "+", false: "-"}[o.Indicator]+o.Value)
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s%s: got %q, want %q", c.pattern, c.more, got, c.want)
		}
	}
}

func TestAnAttackFlowsTacticsAndTypedHashes(t *testing.T) {
	md5, sha1 := strings.Repeat("a1", 16), strings.Repeat("b2", 20)
	r := imported(t, bundleOf(`{"type":"attack-action","id":"attack-action--1","name":"Spread","tactic_id":"TA0008"}`,
		`{"type":"file","id":"file--1","name":"a.jsp","hashes":"MD5  `+md5+`, sha-1: `+sha1+`"}`))
	if len(r.Tactics) != 1 || r.Tactics[0].Attack.ID != "TA0008" {
		t.Errorf("the tactics are %+v", r.Tactics)
	}
	if len(r.Observables) != 1 || r.Observables[0].Value != sha1 || r.Observables[0].File.Hashes[intel.MD5] != md5 {
		t.Errorf("the observables are %+v", r.Observables)
	}
}

func TestMarkingsOfEveryPlatform(t *testing.T) {
	const marked = `{"type":"tool","id":"tool--1","name":"x","object_marking_refs":["marking-definition--1"]},{"type":"marking-definition","id":"marking-definition--1",`
	for objects, want := range map[string]intel.TLP{
		marked + `"definition":{"tlp":"white"}}`:                                                                      intel.TLPClear,
		marked + `"extensions":{"x":{"tlp_2_0":"amber+strict"}}}`:                                                     intel.TLPAmberStrict,
		marked + `"definition":{"statement":"custom"},"name":"TLP:AMBER+STRICT"}`:                                     intel.TLPAmberStrict,
		marked + `"definition":{"statement":"Red Team Ltd holds the rights"}}`:                                        "",
		`{"type":"tool","labels":7,"object_marking_refs":"marking-definition--5e57c739-391a-4eb3-b6be-7d15ca92d5ed"}`: intel.TLPRed,
		`{"type":"tool","id":"tool--1","name":"x","labels":["tlp:green"]}`:                                            intel.TLPGreen,
		`{"type":"tool","labels":["tlp:green"]},{"type":"tool","object_marking_refs":["marking-definition--7"]}`:      "",
		`{"type":"report","id":"report--1","name":"x","description":"Ours.\nTLP:RED"}`:                                intel.TLPRed,
	} {
		if got := imported(t, bundleOf(objects)).Document.TLP; got != want {
			t.Errorf("%s: got %q, want %q", objects, got, want)
		}
	}
}

func TestWrappers(t *testing.T) {
	const tool = `{"type":"tool","id":"tool--0c7b5b88-8ff7-4a4d-aa9d-feb398cd0061","name":"Rook"}`
	for _, text := range []string{
		tool, "[" + tool + "]", `{"more":false,"objects":[` + tool + `]}`, "\ufeff" + bundleOf(tool) + "\r\n" + bundleOf(tool),
		"// Exported on Monday\n```json\n" + bundleOf(strings.Replace(tool, `"tool"`, `"Tool "`, 1)) + "\n```\n",
	} {
		if got := claims(imported(t, text)); len(got) != 1 {
			t.Errorf("%s: got %q", text, got)
		}
	}
	for text, notSTIX := range map[string]bool{
		"# Notes\n```\n" + tool + "\n```\nA report.": true, `{"hosts":["a.example"]}`: true, foreign[:300]: false, bundleOf(): false, bundleOf("3"): false,
	} {
		if _, err := parse(text); err == nil || errors.Is(err, stixparse.ErrNotSTIX) != notSTIX {
			t.Errorf("%s: got %v", text, err)
		}
	}
}

func TestABundlesOwnNamesKeepItsMarking(t *testing.T) {
	data, err := os.ReadFile("testdata/odd.json")
	if err != nil {
		t.Fatal(err)
	}
	var written bytes.Buffer
	if err := stix.Write(&written, imported(t, string(data))); err != nil {
		t.Fatal(err)
	}
	objects, _ := stixparse.Parse(written.String())
	var open []string
	for _, o := range objects {
		if len(o.Markings) == 0 {
			open = append(open, o.Name)
		}
	}
	if want := []string{"TLP:RED", "CVE-2024-3400", "Eastern Europe", "Germany", "Energy", "Dossier"}; !slices.Equal(open, want) {
		t.Errorf("unmarked: %q", open)
	}
}

// What is imported has true evidence, and its indicators and marking survive being written and imported again.
func FuzzImport(f *testing.F) {
	odd, _ := os.ReadFile("testdata/odd.json")
	f.Add(string(odd))
	f.Add(foreign)
	f.Add(bundleOf(`{"type":"indicator","id":"indicator--1","pattern":"[file:name = 'a' AND (url:value IN ('a.b', 'c') OR mutex:name = 'm')] OR [url:value = 'a.example/b']"}`,
		`{"type":"note","content":"x","object_refs":["indicator--1"]}`))
	f.Add(bundleOf(`{"type":"attack-action","id":"a--1","technique_id":"T1110","effect_refs":["a--2"],"command_ref":"p--1"},{"type":"process","id":"p--1","command_line":"x y"}`,
		`{"type":"attack-action","id":"a--2","technique_id":"T1113","effect_refs":["a--1"]}`))
	indicators := func(r *intel.Report) (values []string) {
		for _, o := range r.Observables {
			if o.Indicator {
				values = append(values, stixobject.ValueOf(o))
			}
		}
		slices.Sort(values)
		return slices.Compact(values)
	}
	f.Fuzz(func(t *testing.T, text string) {
		report, err := parse(text)
		if err != nil {
			return
		}
		checkEvidence(t, report)
		var written bytes.Buffer
		if err := errors.Join(stix.Write(&written, report), attackflow.Write(io.Discard, report)); err != nil {
			t.Fatal(err)
		}
		again := imported(t, written.String())
		if a, b := again.Document.TLP, report.Document.TLP; a.Stricter(b) != a || !slices.Equal(indicators(again), indicators(report)) {
			t.Errorf("%s %q became %s %q", b, indicators(report), a, indicators(again))
		}
	})
}
