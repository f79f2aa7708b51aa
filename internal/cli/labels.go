package cli

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/labels/bundle"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

// readLabels reads label files, STIX bundles and folders of them. data is the folder that holds the sets which they name, or "".
func readLabels(paths []string, data string, cat *catalog.Catalog) ([]labels.Report, error) {
	var reports, bundles []labels.Report
	for _, path := range paths {
		files, err := labelFiles(path)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, cause(err))
		}
		for _, file := range files {
			if err := readLabelFile(file, cat, &reports, &bundles); err != nil {
				return nil, fmt.Errorf("%s: %w", file, cause(err))
			}
		}
	}
	if i := slices.IndexFunc(reports, func(r labels.Report) bool { return r.Set != "" && r.Text == "" }); i >= 0 && data == "" {
		return nil, fmt.Errorf("the text of %q is in the set %q: give the folder of the sets with --data", reports[i].ID, reports[i].Set)
	}
	bundle.Complete(bundles)
	return append(reports, bundles...), labels.Resolve(reports, os.DirFS(data))
}

// labelFiles returns a file's own path, or those of the label files and bundles in a folder, at any depth.
func labelFiles(path string) (files []string, err error) {
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return []string{path}, err
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		hidden := strings.HasPrefix(name, ".") || strings.Contains(name, "/.")
		if err == nil && !hidden && !entry.IsDir() && labelStem(entry.Name()) != entry.Name() {
			files = append(files, filepath.Join(path, name))
		}
		return err
	})
	if err == nil && len(files) == 0 {
		err = errors.New("the folder holds no .json or .jsonl file")
	}
	return files, err
}

// labelStem returns the name of a file of labels without its extensions, and any other name as it is.
func labelStem(name string) string {
	for _, suffix := range []string{".stix.json", ".stix2.json", ".bundle.json", ".json", ".jsonl", ".jsonl.gz", ".ndjson"} {
		if stem := len(name) - len(suffix); stem > 0 && strings.EqualFold(name[stem:], suffix) {
			return name[:stem]
		}
	}
	return name
}

func readLabelFile(path string, cat *catalog.Catalog, reports, bundles *[]labels.Report) error {
	const maxBytes = 1 << 30
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	data, err := limit.ReadAll(file, "it", maxBytes)
	if err != nil {
		return err
	}
	if one, err := bundle.Read(data, cat); err == nil {
		one.ID = labelStem(filepath.Base(path))
		*bundles = append(*bundles, one)
		return nil
	}
	read, err := labels.Read(bytes.NewReader(data))
	switch {
	case err != nil && strings.EqualFold(filepath.Ext(path), ".json"):
		return fmt.Errorf("it is not a whole STIX bundle, nor a label file (%w)", err)
	case err == nil && len(read) == 0:
		return errors.New("it holds no labels")
	}
	*reports = append(*reports, read...)
	return err
}
