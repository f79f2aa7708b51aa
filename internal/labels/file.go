package labels

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxLine leaves room for the longest text that Dossier reads, with JSON's escapes.
const maxLine = 128 << 20

// Read reads labels, gzipped or not. Its errors give the line.
func Read(r io.Reader) ([]Report, error) { return decodeLines(r, (*Report).check) }

// ReadSet reads a set, such as "entities/reports-dev", from a data folder.
// T is [Report], or a type of the caller's own for a set that has other keys.
func ReadSet[T any](data fs.FS, set string) ([]T, error) {
	file, err := data.Open(set + ".jsonl.gz")
	if err != nil {
		return nil, err
	}
	defer file.Close()
	records, err := decodeLines(file, func(*T) error { return nil })
	if err != nil {
		return nil, fmt.Errorf("%s.jsonl.gz: %w", set, err)
	}
	return records, nil
}

func decodeLines[T any](r io.Reader, check func(*T) error) ([]T, error) {
	buffered := bufio.NewReader(r)
	r = buffered
	if magic, _ := buffered.Peek(2); string(magic) == "\x1f\x8b" {
		var err error
		if r, err = gzip.NewReader(buffered); err != nil {
			return nil, err
		}
	}
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxLine)
	var records []T
	number := 1
	for ; lines.Scan(); number++ {
		line := bytes.TrimSpace(bytes.TrimPrefix(lines.Bytes(), []byte("\ufeff"))) // Files that were joined keep their marks.
		if len(line) == 0 {
			continue
		}
		var record T
		err := explain(json.Unmarshal(line, &record))
		if err == nil {
			err = check(&record)
		}
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		records = append(records, record)
	}
	if err := lines.Err(); errors.Is(err, bufio.ErrTooLong) {
		return nil, fmt.Errorf("line %d is over %d MiB; write one report a line", number, maxLine>>20)
	} else if err != nil {
		return nil, fmt.Errorf("line %d: %w", number, err)
	}
	return records, nil
}

// explain words a JSON error for the person who wrote the file.
func explain(err error) error {
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && wrong.Field != "" {
		return fmt.Errorf(`%q cannot hold a JSON %s there; entities are lists of names, as in "malware": [["name", "alias"]]`, wrong.Field, wrong.Value)
	} else if _, broken := errors.AsType[*json.SyntaxError](err); ok || broken {
		return errors.New("it is not one whole JSON object; write one report a line")
	}
	return err
}

// Write writes labels as JSON Lines. It leaves out the text of a report that names its set.
func Write(w io.Writer, reports []Report) error {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	for _, r := range reports {
		if r.Set != "" {
			r.Text = ""
		}
		if err := encoder.Encode(r); err != nil {
			return err
		}
	}
	return nil
}

// Resolve fills in the text of each report that names a set, from a data folder.
func Resolve(reports []Report, data fs.FS) error {
	sets := map[string]map[string]string{}
	for i := range reports {
		r := &reports[i]
		if r.Set == "" || r.Text != "" {
			continue
		}
		if sets[r.Set] == nil {
			records, err := ReadSet[struct{ ID, Text string }](data, r.Set)
			if err != nil {
				return fmt.Errorf("the text of %q: %w", r.ID, err)
			}
			sets[r.Set] = make(map[string]string, len(records))
			for _, record := range records {
				sets[r.Set][record.ID] = record.Text
			}
		}
		if r.Text = sets[r.Set][r.ID]; r.Text == "" {
			return fmt.Errorf("the set %q has no text with the id %q", r.Set, r.ID)
		}
		if err := r.check(); err != nil {
			return fmt.Errorf("%q: %w", r.ID, err)
		}
	}
	return nil
}
