package store_test

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// rows returns all that a store's own tables hold, but the full-text index and the clock.
func rows(t *testing.T, s *store.Store) (all []string) {
	t.Helper()
	for _, table := range store.Tables() {
		if table == "texts" || table == "clock" {
			continue
		}
		result, err := s.DB().Query(`SELECT * FROM ` + table)
		check(t, err)
		columns, _ := result.Columns()
		for result.Next() {
			values, into := make([]string, len(columns)), make([]any, len(columns))
			for i := range into {
				into[i] = new(any)
			}
			check(t, result.Scan(into...))
			for i := range into {
				values[i] = fmt.Sprint(*into[i].(*any))
			}
			all = append(all, fmt.Sprint(table, values))
		}
		check(t, errors.Join(result.Err(), result.Close()))
	}
	slices.Sort(all)
	return all
}

// fill stores a report with something in each of its tables.
func fill(t *testing.T, s *store.Store, title string) storetest.Report {
	r := storetest.NewReport(append([]string{title, "Copper Wren deployed SLATEFINCH."}, filler(1, 20)...)...)
	uses := r.Relate(r.Entity(intel.Actor, "Copper Wren"), intel.Uses, r.Entity(intel.Malware, "SLATEFINCH"), "deployed")
	r.Add(t, s)
	r.Versions["dossier"], r.Meanings = "next", intel.Meanings{Encoder: "one", Vectors: [][]float32{{0.6, 0.8}}}
	r.Entity(intel.Tool, title)
	r.Revise(t, s)
	storetest.Edit(t, s, r.ID(), intel.Edit{Action: intel.EditAccept, Finding: uses})
	return r
}

func backup(t *testing.T, s *store.Store) []byte {
	var file bytes.Buffer
	_, err := s.Backup(t.Context(), owner(), &file)
	check(t, err)
	return file.Bytes()
}

func TestABackupRestoresAllIntoEitherDatabase(t *testing.T) {
	each(t, func(t *testing.T, from *store.Store) {
		gone := fill(t, from, "Gone")
		first := fill(t, from, "First")
		fill(t, from, "Second")
		check(t, from.Write(t.Context(), func(tx *store.Tx) error {
			_, err := tx.Rule(t.Context(), owner(), intel.Ruling{Kind: intel.Actor, A: "a", B: "b", Verdict: intel.Same}, nil)
			_, graded := tx.Grade(t.Context(), owner(), intel.Grading{Source: "a", Grade: "B"})
			_, cited := tx.Judge(t.Context(), owner(), intel.Feedback{Verdict: intel.Right, Cited: []intel.Citation{{Report: first.ID()}}})
			_, uncited := tx.Judge(t.Context(), owner(), intel.Feedback{Verdict: intel.Wrong})
			return errors.Join(err, graded, cited, uncited, tx.Delete(t.Context(), owner(), gone.ID()))
		}))
		storetest.Each(t, func(t *testing.T, location string) {
			to := storetest.Open(t, location)
			n, err := to.Restore(t.Context(), bytes.NewReader(backup(t, from)))
			check(t, err)
			equal(t, "reports", n, 2)
			equal(t, "rows", rows(t, to), rows(t, from))
			equal(t, "found", search(t, to, "slatefinch", store.Search{}), search(t, from, "slatefinch", store.Search{}))
			fill(t, to, "Third")
			equal(t, "the last change", entries(t, to, owner(), store.Filter{}, store.AsChanged)[2].Title, "Third")
		})
	})
}

func TestARestoreIsWholeOrNothing(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		source := storetest.Open(t, storetest.File(t))
		fill(t, source, "First")
		file := backup(t, source)
		for at := 0; at < len(file); at += len(file)/25 + 1 {
			flipped := slices.Clone(file)
			flipped[len(file)-1-at] ^= 0x10
			for _, damaged := range [][]byte{file[:len(file)-1-at], flipped} {
				if _, err := s.Restore(t.Context(), bytes.NewReader(damaged)); err == nil || store.CheckBackup(bytes.NewReader(damaged)) == nil {
					t.Fatalf("damage %d bytes from the end went unseen", at)
				}
			}
		}
		equal(t, "rows", len(rows(t, s)), 0)

		fill(t, s, "Own")
		before := rows(t, s)
		if _, err := s.Restore(t.Context(), bytes.NewReader(file)); err == nil || !strings.Contains(err.Error(), "not empty") {
			t.Errorf("got %v", err)
		}
		equal(t, "rows", rows(t, s), before)
	})
}

func TestNothingOfADeletedReportRemains(t *testing.T) {
	each(t, func(t *testing.T, s *store.Store) {
		const secret = "zq7secret"
		fill(t, s, "Kept")
		before, r := rows(t, s), fill(t, s, secret)
		remove := func(viewer store.Viewer, ids ...string) error {
			return s.Write(t.Context(), func(tx *store.Tx) error { return tx.Delete(t.Context(), viewer, ids...) })
		}
		equal(t, "without clearance", remove(store.Viewer{}, r.ID()), store.ErrNotFound)
		equal(t, "with an unknown one", remove(owner(), r.ID(), "unknown"), store.ErrNotFound)
		check(t, remove(owner(), r.ID(), r.ID()))
		check(t, s.Scrub(t.Context()))
		equal(t, "rows", rows(t, s), before)
		var indexed int
		check(t, s.DB().QueryRow(`SELECT COUNT(*) FROM texts`).Scan(&indexed))
		equal(t, "indexed", indexed, 1)
		if s.Postgres() {
			return
		}
		files, _ := filepath.Glob(s.String() + "*")
		for _, name := range files {
			data, err := os.ReadFile(name)
			check(t, err)
			equal(t, name+" has its title or id", bytes.Contains(data, []byte(secret)) || bytes.Contains(data, []byte(r.ID())), false)
		}
	})
}

func TestNoTableIsLeftOutOfBackupsByMistake(t *testing.T) {
	s := storetest.Open(t, storetest.File(t))
	var names string
	err := s.DB().QueryRow(`SELECT group_concat(name) FROM pragma_table_list WHERE type IN ('table', 'virtual') AND name NOT LIKE 'sqlite%' AND name <> 'dossier_migrations'`).Scan(&names)
	check(t, err)
	equal(t, "the tables that are listed as kept or derived", slices.Sorted(slices.Values(store.Tables())), slices.Sorted(strings.SplitSeq(names, ",")))
}

// Whatever a file holds, it is restored whole or not at all, and leaves a knowledge base that works.
func FuzzRestore(f *testing.F) {
	f.Add(`{"dossier_backup": 4} {"table": "clock", "columns": ["stamp"]} {"row": [7]} {"end": true}`)
	f.Add(`{"dossier_backup": 4} {"table": "reports", "columns": ["id", "sha256"]} {"row": [1, ["YQ=="]]} {"end": true}`)
	f.Add(`{"dossier_backup": 4} {"end": true}`)
	packer, err := zstd.NewWriter(nil)
	check(f, err)
	f.Fuzz(func(t *testing.T, lines string) {
		file := packer.EncodeAll([]byte(lines), nil)
		if store.CheckBackup(bytes.NewReader(file)) != nil {
			return
		}
		s := storetest.Open(t, storetest.File(t))
		if _, err := s.Restore(t.Context(), bytes.NewReader(file)); err != nil {
			equal(t, "what a failure leaves", len(rows(t, s)), 0)
		}
		r, _ := heron()
		r.Add(t, s)
	})
}
