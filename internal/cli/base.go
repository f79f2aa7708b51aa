package cli

import (
	"cmp"
	"context"
	"errors"
	"os"
	"os/user"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier/internal/store"
)

// baseFlags name the knowledge base.
type baseFlags struct {
	db location
}

// A location is the value of --db.
type location string

func (l *location) String() string { return string(*l) }
func (l *location) Type() string   { return "location" }

// Set refuses what an unset shell variable gives, which would otherwise mean the default.
func (l *location) Set(value string) error {
	if value == "" {
		return errors.New("name a file or a postgres:// URL")
	}
	*l = location(value)
	return nil
}

func (f *baseFlags) register(command *cobra.Command) {
	command.Flags().Var(&f.db, "db", "the knowledge base: a file or a postgres:// URL (default $DOSSIER_DB, or else dossier.db in your data folder)")
}

// named returns the location that the user gave, if any.
func (f *baseFlags) named() string { return cmp.Or(string(f.db), os.Getenv("DOSSIER_DB")) }

// create opens the knowledge base for a command that adds to it, and makes it if need be.
func (f *baseFlags) create(ctx context.Context) (*store.Store, error) { return f.connect(ctx, true) }

// open opens the knowledge base and makes nothing. One that has not been used yet is empty, but a wrong path is an error.
func (f *baseFlags) open(ctx context.Context) (*store.Store, error) { return f.connect(ctx, false) }

func (f *baseFlags) connect(ctx context.Context, create bool) (*store.Store, error) {
	now, err := sourceDate()
	if err != nil {
		return nil, err
	}
	s, err := store.OpenOrEmpty(ctx, f.named(), store.Options{Create: create, Time: now})
	return s, asFailure(err)
}

// asFailure makes an error, if there is one, a failure.
func asFailure(err error) error {
	if err == nil {
		return nil
	}
	return failure{err}
}

// owner is the user at the command line, who holds the database and so may see all of it.
func owner() store.Viewer {
	if account, err := user.Current(); err == nil {
		return store.Owner(account.Username)
	}
	return store.Owner("unknown")
}
