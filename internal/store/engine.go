package store

import (
	"context"
	"database/sql"

	"github.com/dossier-cti/dossier/internal/store/fulltext"
)

// An engine holds all that differs between the databases.
type engine interface {
	schema() schema
	// placeholders rewrites a query's question marks.
	placeholders(query string) string
	// tables is the query for the names of the tables that exist.
	tables() string
	// explain words one of the driver's errors, or returns nil for any other.
	explain(err error) error
	// index adds a report's words to the full-text index, and unindex takes them out.
	index(ctx context.Context, q session, report int64, words []string) error
	unindex(ctx context.Context, q session, report int64) error
	// lookUp returns how to find the reports that hold any of some phrases.
	lookUp([]fulltext.Phrase) lookup
	// beforeSearch readies a transaction for look-ups.
	beforeSearch(ctx context.Context, q session) error
	// beforeRestore readies a transaction to fill the tables, and afterRestore readies those for use.
	beforeRestore(ctx context.Context, q session) error
	afterRestore(ctx context.Context, q session) error
	// scrub frees the space that deleted rows took.
	scrub(ctx context.Context, db *sql.DB) error
}

// schema holds the words that a migration needs for its database.
type schema struct {
	Postgres bool
	// Serial declares a primary key that counts up, Key a text that sorts by its bytes, and Blob bytes.
	Serial, Key, Blob string
	// Clustered follows a table that is best stored in the order of its primary key.
	Clustered string
}

// A lookup finds reports in the full-text index.
type lookup struct {
	// ids is a query for their ids, as the column "report".
	ids conditions
	// check, if it is set, says that ids gives too many. It is the costly condition that a report "r" is one of them.
	check conditions
}
