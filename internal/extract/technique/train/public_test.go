package train_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique/train"
)

// publicFolder holds the training sets and none of the measure sets, which training must not need.
func publicFolder(t *testing.T) fstest.MapFS {
	t.Helper()
	dir := fstest.MapFS{"techniques/label-sets.json": {Data: []byte(`{"tram2": ["T1086"]}`)}}
	for name, content := range map[string]string{
		"techniques/annoctr-train.jsonl": "", "techniques/atomic-red-team.jsonl": "", "techniques/splunk.jsonl": "",
		"techniques/attack-cited.jsonl": `{"id": "read", "text": "Café. It reads SMS. It rests."} {"id": "sampled", "text": "It naps."}`,
		"techniques/capa.jsonl":         "", "attack/mobile-attack.json": "", "attack/ics-attack.json": "",
		"techniques/sigma.jsonl":       `{"text": "Uses a common port.", "techniques": ["T1043"]}`,
		"techniques/tram2-train.jsonl": `{"url": "https://www.example.com/a/", "passages": [{"text": "It slept."}]}`,
		"techniques/attack-procedures.jsonl": `{"domain": "enterprise-attack", "subject": "S0001", "subject_name": "Wombat", "text": "Wombat ran scripts.",
			"techniques": ["T1086"], "urls": ["http://example.com/a"]}`,
		"attack/enterprise-attack.json": `{"objects": [{"type": "attack-pattern", "name": "Screen Capture",
			"description": "They film it.(Citation: X) Often.", "external_references": [{"external_id": "T1113"}]},
			{"type": "relationship", "description": "Wombat films it."}]}`,
	} {
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		if _, err := w.Write([]byte(content)); err != nil || w.Close() != nil {
			t.Fatal("cannot pack", name)
		}
		dir[name+".gz"] = &fstest.MapFile{Data: packed.Bytes()}
	}
	return dir
}

func TestReadPublic(t *testing.T) {
	corpus, err := train.ReadPublic(publicFolder(t), catalog.Embedded().Attack())
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, e := range corpus.Examples {
		got = append(got, fmt.Sprint(strings.TrimSpace(e.Text), e.Labels, e.Scope.Only, e.Origins))
	}
	want := []string{
		"It slept.[] [T1059.001] [example.com/a]",
		"Screen Capture[T1113] [] []", "They film it.[T1113] [] []", "Often.[T1113] [] []",
		"the malware ran scripts.[T1059.001] [] [example.com/a]",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAMissingSetIsNamed(t *testing.T) {
	dir := publicFolder(t)
	delete(dir, "techniques/capa.jsonl.gz")
	if _, err := train.ReadPublic(dir, catalog.Embedded().Attack()); err == nil || !strings.Contains(err.Error(), "capa.jsonl.gz") {
		t.Errorf("error %v", err)
	}
}
