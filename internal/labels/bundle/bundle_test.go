package bundle

import (
	"bytes"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
)

const sample = `{"type": "bundle", "objects": [
 {"type": "relationship", "id": "r1", "relationship_type": "uses", "source_ref": "a", "target_ref": "t"},
 {"type": "threat-actor", "id": "a", "name": "Grey Heron", "aliases": ["UNC0001"]},
 {"type": "malware", "id": "m", "name": "Withdrawn", "revoked": true},
 {"type": "malware", "id": "n", "is_family": false},
 {"type": "attack-pattern", "id": "t", "name": "PowerShell", "external_references": [{"external_id": "CAPEC-1"}, {"external_id": "T1059.001"}]},
 {"type": "attack-pattern", "id": "u", "name": "Injection", "x_mitre_id": "T1055"},
 {"type": "identity", "id": "author", "name": "Reed Labs", "identity_class": "organization", "sectors": ["technology"]},
 {"type": "identity", "id": "v", "name": "Marsh Power", "identity_class": "organization", "sectors": ["energy"]},
 {"type": "location", "id": "l", "name": "France"},
 {"type": "indicator", "id": "i", "pattern": "[url:value = 'http://reed.example/it\\'s'] OR [file:hashes.'SHA-256' = 'aa']"},
 {"type": "indicator", "id": "y", "pattern_type": "yara", "pattern": "a:b = 'c'"},
 {"type": "x-custom", "id": "x", "name": {"odd": true}},
 {"type": "relationship", "id": "r2", "relationship_type": "targets", "source_ref": "a", "target_ref": "v"},
 {"type": "relationship", "id": "r3", "relationship_type": "targets", "source_ref": "a", "target_ref": "l"},
 {"type": "relationship", "id": "r4", "relationship_type": "uses", "source_ref": "a", "target_ref": "absent"}]}`

func TestReadAndComplete(t *testing.T) {
	var reports []labels.Report
	for _, data := range []string{sample, "\ufeff" + `{"type": "bundle"}`} {
		report, err := Read([]byte(data), catalog.Embedded())
		if err != nil {
			t.Fatal(err)
		}
		reports = append(reports, report)
	}
	Complete(reports)
	var got strings.Builder
	if err := labels.Write(&got, reports); err != nil {
		t.Fatal(err)
	}
	const want = `{"id":"","techniques":["T1059.001","T1055"],"indicators":["http://reed.example/it's","aa"],"actors":[["Grey Heron","UNC0001"]],` +
		`"organisations":[["Marsh Power"]],"countries":["FR"],"sectors":["energy"],` +
		`"relations":[["Grey Heron","uses","T1059.001"],["Grey Heron","targets","Marsh Power"],["Grey Heron","targets","FR"]]}
{"id":"","techniques":[],"indicators":[],"actors":[],"organisations":[],"countries":[],"sectors":[],"relations":[]}
`
	if got.String() != want {
		t.Errorf("got\n%swant\n%s", got.String(), want)
	}
}

func TestRefusesWhatIsNoBundle(t *testing.T) {
	for _, data := range []string{"", "[]", `{"id": "a"}`, sample[:200], `{"type": "bundle", "objects": 3}`} {
		if _, err := Read([]byte(data), catalog.Embedded()); err == nil {
			t.Errorf("%q gives %v", data, err)
		}
	}
}

// Whatever a bundle holds, its labels make a sound label file, but for the terms, as STIX's vocabularies are open.
func FuzzRead(f *testing.F) {
	f.Add([]byte(sample))
	f.Add([]byte(strings.Replace(sample, "relationship_type", "kind", 1)))
	cat := catalog.Embedded()
	f.Fuzz(func(t *testing.T, data []byte) {
		report, err := Read(data, cat)
		if err != nil {
			return
		}
		report.ID, report.Sectors, report.Countries, report.Origins = "a", nil, nil, nil
		for i, relation := range report.Relations {
			if relation.Type != "" {
				report.Relations[i].Type = "uses"
			}
		}
		var file bytes.Buffer
		if err := labels.Write(&file, []labels.Report{report}); err != nil {
			t.Fatal(err)
		}
		if _, err := labels.Read(&file); err != nil {
			t.Fatal(err)
		}
	})
}
