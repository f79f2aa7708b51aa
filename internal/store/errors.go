package store

import (
	"context"
	"errors"
	"fmt"
)

// The errors that callers tell apart.
var (
	// ErrMissing says that there is no knowledge base at a location.
	ErrMissing = errors.New("there is no knowledge base here; check the path, or make one with dossier ingest")
	// ErrEmpty says that a file or database exists, but nothing was ever stored in it.
	ErrEmpty = errors.New("nothing is stored here yet; add reports with dossier ingest")
	// ErrNotFound says that a report is not stored, or is above the viewer's clearance.
	ErrNotFound = errors.New("no such report; dossier list shows those that are stored")
	// ErrNoAccount and ErrNoToken say that an account, or one of its tokens, is not stored.
	ErrNoAccount = errors.New("no such account")
	ErrNoToken   = errors.New("no such token")
	// ErrNoUpload says that some bytes are not among a viewer's uploads.
	ErrNoUpload = errors.New("no such upload")
	// ErrDatabase is among the causes of each error that [Store.Explain] words.
	ErrDatabase = errors.New("the database failed")
)

var errForeign = errors.New("not a Dossier knowledge base, so it was left as it is; name another with --db")

// Explain words an error of the database for a user, with the name of the knowledge base.
// The errors that this package returns have been through it.
func (s *Store) Explain(err error) error {
	if err == nil || errors.Is(err, context.Canceled) || errors.As(err, &explained{}) {
		return err
	}
	if advice := s.engine.explain(err); advice != nil {
		return explained{fmt.Sprintf("%s: %v", s.label, advice), err}
	}
	return explained{fmt.Sprintf("%s: %v", s.label, err), err}
}

type explained struct {
	text  string
	cause error
}

func (e explained) Error() string   { return e.text }
func (e explained) Unwrap() []error { return []error{e.cause, ErrDatabase} }
