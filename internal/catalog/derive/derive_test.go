package derive_test

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/catalog/derive"
)

// published serves the given files, and an empty one under every other name.
type published map[string]string

func (p published) Open(name string) (fs.File, error) {
	stem, plain := strings.CutSuffix(name, ".json")
	if !plain {
		return nil, fs.ErrNotExist
	}
	data, ok := p[stem]
	if !ok {
		data = "{}"
	}
	return fstest.MapFS{name: {Data: []byte(data)}}.Open(name)
}

func stix(kind, id, rest string) string {
	return `{"type":"` + kind + `","id":"` + id + `","created":"2020-01-01T00:00:00.000Z","modified":"2031-02-03T00:00:00.000Z",
		"external_references":[{"source_name":"mitre-attack","external_id":"` + id + `"}],` + rest + `}`
}

func TestTables(t *testing.T) {
	files := published{
		"enterprise-attack": `{"objects":[` + strings.Join([]string{
			stix("x-mitre-matrix", "matrix", `"tactic_refs":["TA9"]`),
			stix("x-mitre-tactic", "TA9", `"name":"Lurking","x_mitre_shortname":"lurking"`),
			stix("attack-pattern", "T1", `"name":"Oldest","revoked":true`),
			stix("attack-pattern", "T2", `"name":"Older","revoked":true`),
			stix("attack-pattern", "T3", `"name":"Waiting","description":"Prose.","kill_chain_phases":[{"phase_name":"lurking"}]`),
			stix("relationship", "r1", `"relationship_type":"revoked-by","source_ref":"T1","target_ref":"T2"`),
			stix("relationship", "r2", `"relationship_type":"revoked-by","source_ref":"T2","target_ref":"T3"`),
			stix("intrusion-set", "G1", `"name":"Heron Group","aliases":["Grey Wader"]`),
		}, ",") + `]}`,
		"threat-actor": `{"values":[{"value":"Grey Wader","meta":{"synonyms":["Long Neck","Shared Name"]}},
			{"value":"Wren","meta":{"synonyms":["Shared Name","Heron Group"]}}]}`,
		"ransomware":   `{"values":[{"value":"Magpie Ransomware (Fake)"},{"value":"777"}]}`,
		"country":      `{"values":[{"value":"peru","meta":{"ISO":"PE"}}]}`,
		"lots-project": `{"list":[".sites.example","paste.example"]}`,
	}
	tables, err := derive.Tables(derive.Sources{Attack: files, Galaxy: files, Warninglists: files})
	if err != nil {
		t.Fatal(err)
	}
	c := catalog.New(tables)
	if got, _ := c.Attack().Technique("T1"); got.ID != "T3" || c.Attack().Tactics[0].ShortName != "lurking" || c.Attack().Updated != "2031-02-03" {
		t.Errorf("got %+v from\n%s", got, tables.Attack)
	}
	want := []string{"actor\t\tShared Name", "actor\t\tWren", "actor\tG1\tHeron Group|Grey Wader|Long Neck|Heron", "malware\t\tMagpie\tobscure", ""}
	if got := strings.Split(tables.Names, "\n"); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
	if standing, _ := c.Host("a.sites.example"); standing != catalog.Hosting || tables.Countries != "PE\tPeru\n" || strings.Contains(tables.Attack, "Prose") {
		t.Errorf("got %+v", tables)
	}

	files["malpedia"] = `{"values":[`
	if _, err := derive.Tables(derive.Sources{Attack: files, Galaxy: files, Warninglists: files}); err == nil || !strings.Contains(err.Error(), "malpedia") {
		t.Errorf("a truncated file gave %v", err)
	}
}
