package models

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func save(t *testing.T, folder string, models ...Model) {
	t.Helper()
	if err := Save(folder, "v1", models); err != nil {
		t.Fatal(err)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestSaveReplacesItsOwnFilesAndNoOthers(t *testing.T) {
	folder := t.TempDir()
	write(t, filepath.Join(folder, "notes.bin"), "mine")
	save(t, folder, Model{Name: Techniques, Weights: []byte("old"), Scores: "# Scores"}, Model{Name: Entities, Weights: []byte("same")})
	save(t, folder, Model{Name: Entities, Weights: []byte("same")})
	set, err := Load(folder)
	if err != nil || !maps.EqualFunc(set, Set{Entities: []byte("same")}, slices.Equal) {
		t.Errorf("loaded %q, %v", set, err)
	}
	if files, _ := filepath.Glob(filepath.Join(folder, "*")); len(files) != 3 || filepath.Base(files[2]) != "notes.bin" {
		t.Errorf("the folder holds %q", files)
	}
}

func TestFailedSaveKeepsTheOldModels(t *testing.T) {
	folder := t.TempDir()
	save(t, folder, Model{Name: Techniques, Weights: []byte("old")})
	if err := os.Mkdir(entry{Name: Entities, SHA256: digest([]byte("new"))}.path(folder, ".bin"), 0o700); err != nil {
		t.Fatal(err)
	}
	if Save(folder, "v2", []Model{{Name: Techniques, Weights: []byte("new")}, {Name: Entities, Weights: []byte("new")}}) == nil {
		t.Error("a folder in a file's place gave no error")
	}
	if set, err := Load(folder); err != nil || len(set) != 1 || string(set[Techniques]) != "old" {
		t.Errorf("loaded %q, %v", set, err)
	}
}

func TestLoadNamesTheTrouble(t *testing.T) {
	weights := entry{Name: Techniques, SHA256: digest([]byte("weights"))}.path("", ".bin")
	for _, c := range []struct{ file, text, want string }{
		{weights, "weighty", weights + " is damaged"},
		{manifestName, `{"format": 1, "mod`, manifestName + " is damaged"},
		{manifestName, `{"format": 1, "models": [{"name": "../techniques", "sha256": "aa"}]}`, manifestName + " is damaged"},
		{manifestName, `{"format": 1, "models": [{"name": "techniques", "sha256": "aa"}]}`, "model of techniques cannot be read"},
		{manifestName, `{"format": 1, "dossier": "v9", "models": [{"name": "omens", "sha256": "aa"}]}`, "from Dossier v9, and this version has no model of omens"},
		{manifestName, `{"format": 2, "models": {}}`, "a later version"},
	} {
		folder := t.TempDir()
		save(t, folder, Model{Name: Techniques, Weights: []byte("weights")})
		write(t, filepath.Join(folder, c.file), c.text)
		if _, err := Load(folder); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v, want %q", c.text, err, c.want)
		}
	}
}
