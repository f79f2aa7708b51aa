package models

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"

	"github.com/dossier-cti/dossier/internal/atomicfile"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

const (
	manifestName   = "dossier-models.json"
	manifestFormat = 1
	maxFileBytes   = 256 << 20
)

// A manifest says what a folder holds. A model's files are named after their content, so
// replacing the manifest switches from the old models to the new in one step.
type manifest struct {
	Format int `json:"format"`
	// Dossier is the version that trained them.
	Dossier string  `json:"dossier"`
	Models  []entry `json:"models"`
}

type entry struct {
	Name   Name   `json:"name"`
	SHA256 string `json:"sha256"`
	// Trained says from what.
	Trained string `json:"trained"`
}

func (e entry) path(folder, extension string) string {
	return filepath.Join(folder, fmt.Sprintf("%s-%.12s%s", e.Name, e.SHA256, extension))
}

// A Model is one that is to be saved.
type Model struct {
	Name    Name
	Weights []byte
	// Trained says in a few words from what. Scores, if set, is a Markdown page to stand beside the weights.
	Trained, Scores string
}

// Load reads a folder that [Save] wrote, and checks that its files are whole.
func Load(folder string) (Set, error) {
	m, err := readManifest(folder)
	if err != nil {
		return nil, err
	}
	set := Set{}
	for _, e := range m.Models {
		path := e.path(folder, ".bin")
		weights, err := readFile(path)
		switch {
		case Set(nil).Weights(e.Name) == nil:
			return nil, fmt.Errorf("it is from Dossier %s, and this version has no model of %s", m.Dossier, e.Name)
		case err != nil:
			return nil, fmt.Errorf("its model of %s cannot be read: %w", e.Name, err)
		case digest(weights) != e.SHA256:
			return nil, fmt.Errorf("%s is damaged: copy the folder again, or train it again", filepath.Base(path))
		}
		set[e.Name] = weights
	}
	return set, nil
}

// plainName keeps a manifest from naming a file outside its folder.
var plainName = regexp.MustCompile(`^[a-z0-9]+$`)

func readManifest(folder string) (m manifest, err error) {
	if info, err := os.Stat(folder); err != nil {
		return m, errors.Unwrap(err)
	} else if !info.IsDir() {
		return m, errors.New(`it is a file; name the folder that "dossier train" wrote`)
	}
	data, err := readFile(filepath.Join(folder, manifestName))
	if errors.Is(err, fs.ErrNotExist) {
		return m, fmt.Errorf(`it has no %s, so "dossier train" did not write it`, manifestName)
	} else if err != nil {
		return m, err
	}
	err = json.Unmarshal(data, &m)
	odd := func(e entry) bool { return !plainName.MatchString(string(e.Name)) || !plainName.MatchString(e.SHA256) }
	switch {
	case m.Format > manifestFormat:
		return manifest{}, errors.New("a later version of Dossier wrote it: use that version, or train it again")
	case err != nil || len(m.Models) == 0 || slices.ContainsFunc(m.Models, odd):
		return manifest{}, fmt.Errorf("%s is damaged: copy the folder again, or train it again", manifestName)
	}
	return m, nil
}

func readFile(path string) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return limit.ReadAll(file, path, maxFileBytes)
}

func digest(weights []byte) string { return fmt.Sprintf("%x", sha256.Sum256(weights)) }

// Save replaces the models in a folder, which must exist. If it fails the old ones stay. Other files are left alone.
func Save(folder, version string, models []Model) error {
	old, _ := readManifest(folder) // There may be none.
	m := manifest{Format: manifestFormat, Dossier: version}
	for _, model := range models {
		e := entry{model.Name, digest(model.Weights), model.Trained}
		err := atomicfile.Write(e.path(folder, ".bin"), model.Weights)
		if err == nil && model.Scores != "" {
			err = atomicfile.Write(e.path(folder, ".md"), []byte(model.Scores))
		}
		if err != nil {
			return err
		}
		m.Models = append(m.Models, e)
	}
	data, _ := json.MarshalIndent(m, "", "  ") // Strings and numbers always encode.
	if err := atomicfile.Write(filepath.Join(folder, manifestName), append(data, '\n')); err != nil {
		return err
	}
	for _, e := range old.Models {
		if !slices.ContainsFunc(m.Models, func(kept entry) bool { return kept.path("", "") == e.path("", "") }) {
			// A file that stays does no harm.
			_, _ = os.Remove(e.path(folder, ".bin")), os.Remove(e.path(folder, ".md"))
		}
	}
	return nil
}
