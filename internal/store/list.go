package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"strconv"
	"strings"
)

// An Order is one in which reports are listed.
type Order int

// The orders.
const (
	// Newest goes back by date of publication. Undated reports come last, from the latest to be stored.
	Newest Order = iota
	// AsChanged follows the entries' Changed.
	AsChanged
)

// List yields the reports that a filter chooses. It holds a page of them at a time.
func (v *View) List(ctx context.Context, filter Filter, order Order) iter.Seq2[Entry, error] {
	where := filter.conditions()
	return func(yield func(Entry, error) bool) {
		// Most callers want a few, so the first page is small.
		for last, size := beforeAll(), 20; ; size = 500 {
			page := where.older(last, size)
			if order == AsChanged {
				page = where.and(`r.changed > ? ORDER BY r.changed LIMIT ?`, last.Changed.UnixMilli(), size)
			}
			entries, err := v.entries(ctx, page.sql, page.args)
			if err != nil {
				yield(Entry{}, err)
				return
			}
			for _, last = range entries {
				if !yield(last.Entry, nil) {
					return
				}
			}
			if len(entries) < size {
				return
			}
		}
	}
}

func beforeAll() row { return row{id: math.MaxInt64, dated: math.MaxInt64} }

// older chooses the reports that follow one in the order [Newest].
func (c conditions) older(than row, limit int) conditions {
	return c.and(`(r.dated, r.id) < (?, ?) ORDER BY r.dated DESC, r.id DESC LIMIT ?`, than.dated, than.id, limit)
}

// Page returns some reports in the order [Newest], and what to give as after for those that follow, or "" if none does.
func (v *View) Page(ctx context.Context, filter Filter, after string, size int) (entries []Entry, next string, _ error) {
	last := beforeAll()
	if after != "" {
		// It names the report, as a row's number would tell how many are hidden.
		date, sum, _ := strings.Cut(after, "_")
		var err error
		if last.dated, err = strconv.ParseInt(date, 10, 64); err != nil {
			return nil, "", errors.New("after must be the next of the page before")
		}
		// If that report has gone, those of its date come again, and none is missed.
		if err := v.one(ctx, `SELECT id FROM visible WHERE sha256 = ?`, args{sum}, &last.id); err != nil && !errors.Is(err, ErrNotFound) {
			return nil, "", err
		}
	}
	page := filter.conditions().older(last, size+1)
	rows, err := v.entries(ctx, page.sql, page.args)
	if len(rows) > size {
		rows, next = rows[:size], fmt.Sprintf("%d_%s", rows[size-1].dated, rows[size-1].SHA256)
	}
	entries = make([]Entry, len(rows))
	for i, r := range rows {
		entries[i] = r.Entry
	}
	return entries, next, err
}
