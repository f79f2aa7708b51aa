// Package store keeps reports in SQLite or PostgreSQL, and answers queries on them.
//
// What users give it is kept as it came: originals, analyses and a log of decisions.
// The graph, the search index and the near-copies are derived from those.
//
// Writing goes through [Store.Write]. Reading goes through a [View], which shows
// only what its [Viewer] is cleared for.
package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/internal/store/fulltext"
)

// Options configures [Open].
type Options struct {
	// Create makes the knowledge base if there is none. Without it, Open then fails with [ErrMissing] or [ErrEmpty].
	Create bool
	// Time, if set, stands for the time of each change.
	Time time.Time
	// Patience is how long to wait for a lock that another program holds. It defaults to 15 seconds on a file, and two minutes on a server.
	Patience time.Duration
}

// A Store is an open knowledge base. It is safe for concurrent use, and so are
// several processes on one base.
type Store struct {
	// writer and reader are one pool on PostgreSQL. On SQLite, writers queue for one connection.
	writer, reader *sql.DB
	engine         engine
	// label names it in messages, without a password.
	label string
	time  time.Time
	codec codec
	// nowhere says that it stands in for one that has not been made, so a change to it would be lost.
	nowhere bool
	nudges  chan struct{}
	group   group
	stems   fulltext.Stems
}

// Open opens the knowledge base at a file path or a postgres:// URL, and brings its schema up to date.
// It leaves untouched what is not a knowledge base, or is one of a newer release.
func Open(ctx context.Context, location string, options Options) (*Store, error) {
	s := &Store{time: options.Time, codec: newCodec(), nudges: make(chan struct{}, 1), group: group{turn: make(chan struct{}, 1)}}
	var err error
	if scheme, _, isURL := strings.Cut(location, "://"); !isURL {
		err = s.openFile(ctx, location, options)
	} else if scheme = strings.ToLower(scheme); scheme == "postgres" || scheme == "postgresql" {
		err = s.openServer(scheme+location[len(scheme):], options)
	} else {
		return nil, errors.New("a knowledge base is a file path or a postgres:// URL")
	}
	if err == nil {
		if err = s.migrate(ctx, options.Create); err != nil {
			_ = s.Close() // Nothing was written.
		}
	}
	if err != nil {
		return nil, s.Explain(err)
	}
	return s, nil
}

// Close waits for the queries in progress, and closes the connections.
func (s *Store) Close() error { return errors.Join(s.reader.Close(), s.writer.Close()) }

// Ping fails unless the database answers.
func (s *Store) Ping(ctx context.Context) error { return s.Explain(s.reader.PingContext(ctx)) }

// String names the knowledge base. It holds no password.
func (s *Store) String() string { return s.label }

// DB returns the pool that writes, for the job queue. On SQLite it has one connection.
func (s *Store) DB() *sql.DB { return s.writer }

// Postgres reports whether the database is PostgreSQL.
func (s *Store) Postgres() bool { return s.engine.schema().Postgres }

// A Tx is a transaction that writes. It should end soon:
// from a change until the commit, every other writer waits for its turn.
type Tx struct {
	session
}

// Write runs a function in a transaction, and commits unless it fails.
func (s *Store) Write(ctx context.Context, write func(*Tx) error) error {
	return s.transact(ctx, s.writer, nil, func(q session) error { return write(&Tx{q}) })
}

// SQL returns the transaction itself, so that a job can be completed in it.
func (t *Tx) SQL() *sql.Tx { return t.tx }

func (s *Store) transact(ctx context.Context, db *sql.DB, options *sql.TxOptions, run func(session) error) error {
	tx, err := db.BeginTx(ctx, options)
	if err != nil {
		return s.Explain(err)
	}
	defer tx.Rollback() //nolint:errcheck // After a commit it does nothing, and before one the first error counts.
	if err := run(session{s, tx}); err != nil {
		return err
	}
	return s.Explain(tx.Commit())
}

// stamp returns a time that no other change has. The clock's row stays locked until
// the commit, so changes become visible in the order of their stamps.
func (t *Tx) stamp(ctx context.Context) (stamp int64, err error) {
	if t.store.nowhere {
		return 0, ErrEmpty
	}
	now := t.store.time
	if now.IsZero() {
		now = time.Now()
	}
	err = t.one(ctx, `UPDATE clock SET stamp = CASE WHEN stamp < ? THEN ? ELSE stamp + 1 END RETURNING stamp`,
		args{now.UnixMilli(), now.UnixMilli()}, &stamp)
	return stamp, err
}

func timeOf(milliseconds int64) time.Time { return time.UnixMilli(milliseconds).UTC() }
