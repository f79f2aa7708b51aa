package store

import (
	"context"
	"database/sql"
	"fmt"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
)

// An Entry describes a stored report.
type Entry = intel.Entry

// A row is an entry with its place in the table.
type row struct {
	Entry
	id, dated int64
}

// Entry returns the report whose original has a SHA-256, or [ErrNotFound].
func (v *View) Entry(ctx context.Context, sha256 string) (Entry, error) {
	entries, err := v.entries(ctx, `WHERE r.sha256 = ?`, args{sha256})
	if err != nil {
		return Entry{}, err
	} else if len(entries) == 0 {
		return Entry{}, ErrNotFound
	}
	return entries[0].Entry, nil
}

// Find returns the one report that a user means: by six or more digits of its id, or the path or URL that it came from.
func (v *View) Find(ctx context.Context, reference string) (Entry, error) {
	condition, arguments := `r.name = ? OR r.url = ?`, args{reference, reference}
	if digits := strings.ToLower(reference); len(digits) >= 6 && strings.Trim(digits, "0123456789abcdef") == "" {
		condition, arguments = condition+` OR r.sha256 >= ? AND r.sha256 < ?`, append(arguments, digits, digits+"g")
		// An upload that is named after another report's id must not stand in its way.
		if len(digits) >= 12 {
			if entries, err := v.entries(ctx, `WHERE r.sha256 >= ? AND r.sha256 < ? LIMIT 2`, arguments[2:]); err == nil && len(entries) == 1 {
				return entries[0].Entry, nil
			}
		}
	}
	entries, err := v.entries(ctx, `WHERE `+condition+` ORDER BY r.sha256 LIMIT 2`, arguments)
	// A path may be typed with "./", or without its first folders. Looking for that reads every name, so it comes last.
	if name := filepath.Clean(reference); err == nil && len(entries) == 0 && filepath.Ext(name) != "" {
		tail := string(filepath.Separator) + name
		entries, err = v.entries(ctx, `WHERE r.name = ? OR substr(r.name, length(r.name) - ?) = ? AND r.name NOT LIKE '%://%' ORDER BY r.sha256 LIMIT 2`,
			args{name, utf8.RuneCountInString(name), tail})
	}
	switch {
	case err != nil:
		return Entry{}, err
	case len(entries) == 0 || reference == "":
		return Entry{}, ErrNotFound
	case len(entries) > 1:
		return Entry{}, fmt.Errorf("several reports match, such as %s and %s; name one by its id", intel.ShortID(entries[0].SHA256), intel.ShortID(entries[1].SHA256))
	}
	return entries[0].Entry, nil
}

// entries runs a query on "visible r". The rest must limit it to some hundreds of rows.
func (v *View) entries(ctx context.Context, rest string, arguments args) ([]row, error) {
	var entries []row
	query := `SELECT r.id, r.dated, r.sha256, r.name, r.format, r.size, r.title, r.publisher, r.url, r.tlp, r.published, r.added, r.changed, r.analysis, r.findings, r.reviewed FROM visible r `
	err := v.each(ctx, query+rest, arguments, func(rows *sql.Rows) error {
		var e row
		var published, reviewed sql.NullInt64
		var added, changed int64
		err := rows.Scan(&e.id, &e.dated, &e.SHA256, &e.Name, &e.Format, &e.Size, &e.Title, &e.Publisher, &e.URL, &e.TLP, &published, &added, &changed, &e.Analysis, &e.Findings, &reviewed)
		e.Added, e.Changed, e.Published, e.Reviewed = timeOf(added), timeOf(changed), dateOf(published), dateOf(reviewed)
		entries = append(entries, e)
		return err
	})
	if err != nil || len(entries) == 0 {
		return nil, err
	}
	return entries, v.flagCopies(ctx, entries)
}
