package store

import (
	"context"
	"database/sql"
	"errors"
	"strings"

	driver "modernc.org/sqlite"
	codes "modernc.org/sqlite/lib"

	"github.com/dossier-cti/dossier/internal/store/fulltext"
)

type sqlite struct{}

func (sqlite) schema() schema {
	return schema{Serial: "INTEGER PRIMARY KEY AUTOINCREMENT", Key: "TEXT", Blob: "BLOB", Clustered: "WITHOUT ROWID"}
}

func (sqlite) placeholders(query string) string { return query }

func (sqlite) tables() string { return `SELECT name FROM sqlite_schema WHERE type = 'table'` }

var errLocked = errors.New("another program holds it locked; close that program or let it finish, and try again")

func (sqlite) explain(err error) error {
	failure, ok := errors.AsType[*driver.Error](err)
	if !ok {
		return nil
	}
	switch failure.Code() & 0xff {
	case codes.SQLITE_BUSY, codes.SQLITE_LOCKED:
		return errLocked
	case codes.SQLITE_FULL:
		return errors.New("the disk is full; free some space and try again")
	case codes.SQLITE_IOERR:
		return errors.New("the disk failed or is full; check it and try again")
	case codes.SQLITE_READONLY, codes.SQLITE_CANTOPEN, codes.SQLITE_PERM:
		return errors.New("cannot open it for writing; check the permissions of the file and its folder")
	case codes.SQLITE_CORRUPT, codes.SQLITE_NOTADB:
		return errors.New("the file is damaged; restore a backup into a new one")
	}
	return nil
}

func (sqlite) index(ctx context.Context, q session, report int64, words []string) error {
	return q.exec(ctx, `INSERT INTO texts (rowid, words) VALUES (?, ?)`, report, strings.Join(words, " "))
}

func (sqlite) unindex(ctx context.Context, q session, report int64) error {
	return q.exec(ctx, `DELETE FROM texts WHERE rowid = ?`, report)
}

func (sqlite) lookUp(phrases []fulltext.Phrase) lookup {
	terms := make([]string, len(phrases))
	for i, p := range phrases {
		if terms[i] = `"` + strings.Join(p.Words, " ") + `"`; p.Prefix {
			terms[i] += "*"
		}
	}
	return lookup{ids: conditions{`SELECT rowid AS report FROM texts WHERE texts MATCH ?`, args{strings.Join(terms, " OR ")}}}
}

func (sqlite) beforeSearch(context.Context, session) error { return nil }

// usualCache is the writer's, in KiB.
const usualCache = "cache_size(-16000)"

// beforeRestore makes room for the indexes. A page that leaves the cache must be looked for in a log as large as the backup.
func (sqlite) beforeRestore(ctx context.Context, q session) error {
	return q.exec(ctx, `PRAGMA cache_size(-128000)`)
}

func (sqlite) afterRestore(ctx context.Context, q session) error {
	return q.exec(ctx, `PRAGMA `+usualCache)
}

// scrub rewrites the index, the file and its log, as each keeps pieces of deleted rows.
// secure_delete would not do: it misses the copies of keys that are left when a page is split.
func (sqlite) scrub(ctx context.Context, db *sql.DB) error {
	// The copy that VACUUM makes is too large for memory.
	if _, err := db.ExecContext(ctx, `INSERT INTO texts (texts) VALUES ('optimize'); PRAGMA temp_store(FILE); VACUUM; PRAGMA temp_store(MEMORY)`); err != nil {
		return err
	}
	var blocked, ignored int
	if err := db.QueryRowContext(ctx, `PRAGMA wal_checkpoint(TRUNCATE)`).Scan(&blocked, &ignored, &ignored); err != nil || blocked == 0 {
		return err
	}
	return errLocked
}
