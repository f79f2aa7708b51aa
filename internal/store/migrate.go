package store

import (
	"context"
	"database/sql"
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"text/template"
	"time"

	"github.com/pressly/goose/v3"
	"github.com/pressly/goose/v3/lock"
)

// A migration is NNN_name.sql, a template of a [schema], numbered from 1 without gaps. One that was released never changes.
//
//go:embed migrations/*.sql
var migrationFiles embed.FS

const versionTable = "dossier_migrations"

// keptTables lists what a backup holds, each table after those that it refers to.
func keptTables() []string {
	return append([]string{"clock", "reports", "originals", "analyses", "decisions", "identities", "vectors", "tasks", "feeds", "items", "grades", "feedback", "forgotten", "recalled", "taught"}, slices.Concat(cveTables(), publishingTables(), serverTables())...)
}

// derivedTables lists what can be made again from the kept tables.
func derivedTables() []string {
	return []string{"mentions", "claims", "successions", "statistics", "probes", "copies", "texts", "corrections", "corrected"}
}

func migrationNames() []string {
	names, _ := fs.Glob(migrationFiles, "migrations/*.sql") // The pattern is well formed.
	return names
}

func (s *Store) migrate(ctx context.Context, create bool) error {
	names := migrationNames()
	// Two processes that migrate one file at once collide. The loser finds the work done.
	const attempts = 5
	for attempt := 1; ; attempt++ {
		version, err := s.version(ctx)
		switch {
		case err != nil || version == len(names):
			return err
		case version > len(names):
			return fmt.Errorf("a newer release of Dossier wrote it (schema %d; this one knows %d), so it was left as it is; upgrade Dossier", version, len(names))
		case version == 0 && !create:
			return ErrEmpty
		}
		if err := s.upgrade(ctx, names); err == nil || attempt == attempts || ctx.Err() != nil {
			return err
		}
		time.Sleep(time.Duration(attempt) * 20 * time.Millisecond)
	}
}

// version returns the number of the last migration, or 0 for a database without tables.
func (s *Store) version(ctx context.Context) (version int, err error) {
	err = s.transact(ctx, s.reader, nil, func(q session) error {
		tables, err := column[string](ctx, q, s.engine.tables())
		switch {
		case err != nil || len(tables) == 0:
			return err
		case !slices.Contains(tables, versionTable):
			return errForeign
		}
		return q.one(ctx, `SELECT COALESCE(MAX(version_id), 0) FROM `+versionTable, nil, &version)
	})
	return version, err
}

func (s *Store) upgrade(ctx context.Context, names []string) error {
	var migrations []*goose.Migration
	for i, name := range names {
		migrations = append(migrations, goose.NewGoMigration(int64(i+1), &goose.GoFunc{RunTx: s.migration(name)}, nil))
	}
	options := []goose.ProviderOption{goose.WithGoMigrations(migrations...), goose.WithTableName(versionTable), goose.WithDisableGlobalRegistry(true)}
	dialect := goose.DialectSQLite3
	if s.Postgres() {
		locker, err := lock.NewPostgresSessionLocker(lock.WithLockTimeout(1, 600))
		if err != nil {
			return err
		}
		dialect, options = goose.DialectPostgres, append(options, goose.WithSessionLocker(locker))
	} else if _, err := s.writer.ExecContext(ctx, fmt.Sprintf(`PRAGMA application_id = %d; PRAGMA journal_mode = WAL`, applicationID)); err != nil {
		return err
	}
	provider, err := goose.NewProvider(dialect, s.writer, nil, options...)
	if err != nil {
		return err
	}
	_, err = provider.Up(ctx)
	if partial, ok := errors.AsType[*goose.PartialError](err); ok {
		return partial.Err
	}
	return err
}

func (s *Store) migration(name string) func(context.Context, *sql.Tx) error {
	return func(ctx context.Context, tx *sql.Tx) error {
		source, err := migrationFiles.ReadFile(name)
		if err != nil {
			return err
		}
		var script strings.Builder
		if err := template.Must(template.New(name).Parse(string(source))).Execute(&script, s.engine.schema()); err != nil {
			return err
		}
		_, err = tx.ExecContext(ctx, script.String())
		return err
	}
}
