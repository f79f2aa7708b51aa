package train

import (
	"cmp"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
)

// A record is one line of any of the public sets, or one passage of such a line.
type record struct {
	ID, URL, Text       string
	Techniques, Tactics []string
	Passages, Spans     []record
	// The rest belongs to procedure examples.
	Domain      string
	Subject     string
	SubjectName string `json:"subject_name"`
	URLs        []string
}

// labels returns the record's ids as the catalogue now has them.
func (r record) labels(attack *catalog.Attack) []string {
	var ids []string
	for _, id := range slices.Concat(r.Techniques, r.Tactics) {
		if t, ok := attack.Technique(id); ok {
			ids = append(ids, t.ID)
		} else if _, ok := attack.Ref(id); ok {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// name is the same for one report in every set, as far as its address shows.
func (r record) name() string { return bareURL(cmp.Or(r.URL, r.ID)) }

func bareURL(url string) string {
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	return strings.TrimSuffix(strings.TrimPrefix(url, "www."), "/")
}

// A source reads files of a data folder and keeps the first error.
type source struct {
	dir    fs.FS
	attack *catalog.Attack
	err    error
}

func (s *source) records(set string) []record {
	return readValues[record](s, "techniques/"+set+".jsonl.gz")
}

// readValues returns the JSON values of a file, which is gzipped if its name says so.
func readValues[T any](s *source, name string) []T {
	if s.err != nil {
		return nil
	}
	values, err := decodeFile[T](s.dir, name)
	if err != nil {
		s.err = fmt.Errorf("reading %s: %w", name, err)
	}
	return values
}

func decodeFile[T any](dir fs.FS, name string) ([]T, error) {
	file, err := dir.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var r io.Reader = file
	if strings.HasSuffix(name, ".gz") {
		if r, err = gzip.NewReader(file); err != nil {
			return nil, err
		}
	}
	var values []T
	for decoder := json.NewDecoder(r); ; {
		var value T
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
}
