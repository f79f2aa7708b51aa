// Package derive makes the catalogue's tables from MITRE's and MISP's published
// files. It takes facts only (ids, names, aliases and links), never descriptions.
package derive

import (
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
)

// Sources holds the published files, each as NAME.json or NAME.json.gz.
type Sources struct {
	// Attack holds enterprise-attack, mobile-attack and ics-attack, as STIX 2.0 or 2.1.
	Attack fs.FS
	// Galaxy holds the clusters of misp-galaxy.
	Galaxy fs.FS
	// Warninglists holds the lists of misp-warninglists.
	Warninglists fs.FS
}

// Tables derives every table. The same sources give the same bytes.
func Tables(sources Sources) (catalog.Tables, error) {
	attack, err := readAttack(sources.Attack)
	if err != nil {
		return catalog.Tables{}, err
	}
	names, namesErr := namesTable(attack, sources.Galaxy)
	countries, countriesErr := countriesTable(sources.Galaxy)
	publishers, publishersErr := publishersTable(sources.Galaxy)
	known, knownErr := knownTable(sources.Warninglists)
	tables := catalog.Tables{Attack: attack.table(), Names: names, Countries: countries, Publishers: publishers, Known: known}
	return tables, errors.Join(namesErr, countriesErr, publishersErr, knownErr)
}

func readJSON(dir fs.FS, name string, into any) error {
	file, err := dir.Open(name + ".json.gz")
	packed := err == nil
	if !packed {
		if file, err = dir.Open(name + ".json"); err != nil {
			return err
		}
	}
	defer file.Close()
	var r io.Reader = file
	if packed {
		r, err = gzip.NewReader(file)
	}
	if err == nil {
		err = json.NewDecoder(r).Decode(into)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", name, err)
	}
	return nil
}

// line returns one row of a table.
func line(cells ...string) string {
	for i, cell := range cells {
		cells[i] = strings.Join(strings.Fields(cell), " ")
	}
	return strings.TrimRight(strings.Join(cells, "\t"), "\t") + "\n"
}

func list(values []string) string { return strings.Join(values, "|") }
