package store

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/fetch"
)

// A Feed is an RSS or Atom feed that is polled.
type Feed struct {
	// Address may hold a password.
	Address string
	Title   string
	// Links says which of its items' links are followed.
	Links string
	Every time.Duration
	// TLP is the least marking of its reports, and its own.
	TLP intel.TLP
	// Guarded says that a user of any clearance added it: it is fetched from a public address or not at all, and its marking opens up no stored report.
	Guarded bool
	// Polled is zero before the first poll.
	Due, Polled time.Time
	// ETag and LastModified are those of the last version whose items were all dealt with.
	ETag, LastModified string
	// Failures counts the last polls that failed in a row, and Trouble tells why.
	Failures int
	Trouble  string
}

// ID names a feed without showing its address.
func (f Feed) ID() string {
	sum := sha256.Sum256([]byte(f.Address))
	return intel.ShortID(hex.EncodeToString(sum[:]))
}

// Author returns the viewer on whose behalf its items are stored. Whoever added a guarded one may be cleared for no more than its marking.
func (f Feed) Author(name string) Viewer {
	if f.Guarded {
		return Viewer{name, f.TLP}
	}
	return Owner(name)
}

// URL returns the address without a password.
func (f Feed) URL() string { return fetch.WithoutCredentials(f.Address) }

// A FeedState is what may be shown of a feed: all but its password.
type FeedState struct {
	ID      string    `json:"id"`
	URL     string    `json:"url"`
	Title   string    `json:"title"`
	Links   string    `json:"links"`
	Every   float64   `json:"every_seconds"`
	TLP     intel.TLP `json:"tlp,omitempty"`
	Polled  time.Time `json:"polled,omitzero"`
	Due     time.Time `json:"due,omitzero"`
	Trouble string    `json:"trouble,omitempty"`
}

// State returns what may be shown of it.
func (f Feed) State() FeedState {
	return FeedState{f.ID(), f.URL(), f.Title, f.Links, f.Every.Seconds(), f.TLP, f.Polled, f.Due, f.Trouble}
}

// MarshalJSON leaves out the password.
func (f Feed) MarshalJSON() ([]byte, error) { return json.Marshal(f.State()) }

// IsDue reports whether its time to be polled has come.
func (f Feed) IsDue() bool { return !f.Due.After(time.Now()) }

// PutFeed adds a feed, or changes its settings. Either makes it due, and its next poll a full one.
// A feed keeps its marking unless it is given another, and stays as it is if that is above the viewer's clearance.
func (t *Tx) PutFeed(ctx context.Context, viewer Viewer, f Feed) error {
	return t.exec(ctx, `INSERT INTO feeds (address, title, links, every, tlp, level, guarded, due, polled, etag, last_modified, failures, trouble)
		VALUES (?, ?, ?, ?, ?, ?, ?, 0, 0, '', '', 0, '')
		ON CONFLICT (address) DO UPDATE SET title = excluded.title, links = excluded.links, every = excluded.every, guarded = excluded.guarded, due = 0, etag = '', last_modified = '',
			tlp = COALESCE(NULLIF(excluded.tlp, ''), feeds.tlp), level = CASE WHEN excluded.tlp = '' THEN feeds.level ELSE excluded.level END
		WHERE feeds.level <= ?`,
		f.Address, f.Title, f.Links, f.Every.Milliseconds(), string(f.TLP), level(f.TLP), bit(f.Guarded), viewer.level())
}

// Hasten makes a feed due.
func (t *Tx) Hasten(ctx context.Context, f Feed) error {
	return t.exec(ctx, `UPDATE feeds SET due = 0 WHERE address = ?`, f.Address)
}

// NotePoll records how a poll went, unless the feed was removed or changed meanwhile.
func (t *Tx) NotePoll(ctx context.Context, f Feed) error {
	return t.exec(ctx, `UPDATE feeds SET due = ?, polled = ?, etag = ?, last_modified = ?, failures = ?, trouble = ? WHERE address = ? AND links = ? AND every = ?`,
		f.Due.UnixMilli(), f.Polled.UnixMilli(), f.ETag, f.LastModified, f.Failures, f.Trouble, f.Address, f.Links, f.Every.Milliseconds())
}

// RemoveFeed leaves the feed's reports.
func (t *Tx) RemoveFeed(ctx context.Context, f Feed) error {
	return t.exec(ctx, `DELETE FROM feeds WHERE address = ?`, f.Address)
}

// Feeds returns those that the viewer is cleared for, in the order of their addresses.
func (v *View) Feeds(ctx context.Context) ([]Feed, error) {
	query := `SELECT address, title, links, every * 1000000, tlp, guarded, due, polled, etag, last_modified, failures, trouble FROM feeds WHERE level <= ? ORDER BY address`
	return collect(ctx, v, query, args{v.viewer.level()}, func(f *Feed) args {
		return args{&f.Address, &f.Title, &f.Links, &f.Every, &f.TLP, &f.Guarded, instant{&f.Due}, instant{&f.Polled}, &f.ETag, &f.LastModified, &f.Failures, &f.Trouble}
	})
}

// An Item is what is remembered of one item of a feed.
type Item struct {
	Digest string
	// Tries counts the polls at which its page could not be fetched.
	Tries int
	Done  bool
}

// Item returns what is remembered under a digest, which is nothing for a new item.
func (v *View) Item(ctx context.Context, digest string) (Item, error) {
	item := Item{Digest: digest}
	if err := v.one(ctx, `SELECT tries, done FROM items WHERE digest = ?`, args{digest}, &item.Tries, &item.Done); !errors.Is(err, ErrNotFound) {
		return item, err
	}
	return item, nil
}

// NoteItem remembers an item. One that is done stays so.
func (t *Tx) NoteItem(ctx context.Context, item Item) error {
	return t.exec(ctx, `INSERT INTO items (digest, tries, done) VALUES (?, ?, ?)
		ON CONFLICT (digest) DO UPDATE SET tries = excluded.tries, done = excluded.done WHERE items.done = 0`, item.Digest, item.Tries, bit(item.Done))
}
