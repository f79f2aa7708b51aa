package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/dossier-cti/dossier/internal/userdir"
)

// OpenOrEmpty is like [Open], but an empty location means the file in the user's data folder,
// and a knowledge base that has not been used yet reads as an empty one. A wrong path is still an error.
func OpenOrEmpty(ctx context.Context, location string, options Options) (*Store, error) {
	usual := userdir.Data("dossier.db")
	if location == "" && options.Create {
		if err := os.MkdirAll(filepath.Dir(usual), 0o700); err != nil {
			return nil, fmt.Errorf("cannot make your data folder: %w; name a file with --db", err)
		}
	}
	s, err := Open(ctx, cmp.Or(location, usual), options)
	if errors.Is(err, ErrEmpty) || errors.Is(err, ErrMissing) && location == "" {
		return empty(ctx)
	}
	return s, err
}

// empty returns a knowledge base that holds nothing and is stored nowhere.
func empty(ctx context.Context) (*Store, error) {
	db, err := sql.Open("sqlite", ":memory:")
	if err != nil {
		return nil, err
	}
	// Each connection would be a database of its own.
	db.SetMaxOpenConns(1)
	s := &Store{writer: db, reader: db, engine: sqlite{}, label: "the empty knowledge base", codec: newCodec(), nowhere: true, group: group{turn: make(chan struct{}, 1)}}
	return s, s.Explain(s.migrate(ctx, true))
}
