package dossier

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/secret"
	"github.com/dossier-cti/dossier/internal/store"
)

// The errors of accounts that callers tell apart.
var (
	ErrNoAccount = store.ErrNoAccount
	ErrNoToken   = store.ErrNoToken
	// ErrAboveClearance keeps an admin from becoming, or making, an account that sees more.
	ErrAboveClearance = errors.New("an account with a higher clearance than yours cannot be made or changed by you")
)

// AccountSettings are what can be set of an account. A field that is empty stays as it is.
type AccountSettings struct {
	// Role defaults to reader.
	Role intel.AccountRole
	// Clearance defaults to GREEN, which does not show unmarked reports.
	Clearance intel.TLP
	// Password may be left out for a program, which uses tokens. A new one revokes the account's tokens.
	Password string
}

var accountName = lazy.Regexp(`^[a-z0-9][a-z0-9._@-]{0,63}$`)

// FoldName returns an account's name as it is stored. Letter case does not count.
func FoldName(name string) string { return strings.ToLower(strings.TrimSpace(name)) }

// Accounts returns all accounts, in the order of their names.
func (b *Base) Accounts(ctx context.Context) ([]intel.Account, error) {
	stored, err := ask(ctx, b, func(v *store.View) ([]store.Account, error) { return v.Accounts(ctx) })
	accounts := make([]intel.Account, len(stored))
	for i, a := range stored {
		accounts[i] = a.Account
	}
	return accounts, err
}

// Account returns the one with a name, or [ErrNoAccount].
func (b *Base) Account(ctx context.Context, name string) (intel.Account, error) {
	a, err := b.account(ctx, name)
	return a.Account, err
}

func (b *Base) account(ctx context.Context, name string) (store.Account, error) {
	return ask(ctx, b, func(v *store.View) (store.Account, error) { return v.Account(ctx, FoldName(name)) })
}

// Authenticate returns the account with a name and password. If either is wrong it returns [ErrNoAccount], after the same time.
func (b *Base) Authenticate(ctx context.Context, name, password string) (intel.Account, error) {
	a, err := b.account(ctx, name)
	if err != nil && !errors.Is(err, ErrNoAccount) {
		return intel.Account{}, err
	} else if !secret.Matches(password, a.Hash) {
		return intel.Account{}, ErrNoAccount
	}
	return a.Account, nil
}

// AddAccount makes an account.
func (b *Base) AddAccount(ctx context.Context, name string, settings AccountSettings) (intel.Account, error) {
	a := store.Account{Account: intel.Account{Name: FoldName(name), Role: intel.Reader, Clearance: intel.TLPGreen}}
	if !accountName().MatchString(a.Name) {
		return a.Account, errors.New("an account's name starts with a letter or digit, and has up to 64 of a-z, 0-9 and . _ @ -")
	}
	hash, err := settings.hash()
	if err != nil {
		return a.Account, err
	}
	err = b.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.LockAccounts(ctx); err != nil {
			return err
		}
		if _, err := tx.View(b.viewer).Account(ctx, a.Name); !errors.Is(err, ErrNoAccount) {
			return cmp.Or(err, fmt.Errorf("there is an account %q already", a.Name))
		}
		return b.set(ctx, tx, &a, settings, hash)
	})
	return a.Account, err
}

// ChangeAccount sets an account's role, clearance or password. Servers then end its sessions.
func (b *Base) ChangeAccount(ctx context.Context, name string, settings AccountSettings) (changed intel.Account, err error) {
	hash, err := settings.hash()
	if err != nil {
		return changed, err
	}
	err = b.manage(ctx, name, func(tx *store.Tx, a *store.Account) error {
		err := b.set(ctx, tx, a, settings, hash)
		if changed = a.Account; err != nil || hash == "" {
			return err
		}
		// Whoever knew the old password may have made tokens.
		return tx.RevokeTokens(ctx, a.Name)
	})
	return changed, err
}

// RemoveAccount removes an account and its tokens. Its name stays in the logs of what it decided.
func (b *Base) RemoveAccount(ctx context.Context, name string) error {
	return b.manage(ctx, name, func(tx *store.Tx, a *store.Account) error { return tx.RemoveAccount(ctx, a.Name) })
}

// Check refuses a role or a clearance that is none.
func (s AccountSettings) Check() error {
	if !slices.Contains([]intel.AccountRole{"", intel.Reader, intel.Analyst, intel.Admin}, s.Role) {
		return fmt.Errorf("%q is no role: use reader, analyst or admin", s.Role)
	}
	return checkMarking(s.Clearance)
}

// hash checks the settings, and returns the hash of the password if there is one.
func (s AccountSettings) hash() (string, error) {
	if err := s.Check(); err != nil || s.Password == "" {
		return "", err
	}
	return secret.Hash(s.Password)
}

func (b *Base) set(ctx context.Context, tx *store.Tx, a *store.Account, settings AccountSettings, hash string) error {
	a.Role, a.Clearance, a.Hash = cmp.Or(settings.Role, a.Role), cmp.Or(settings.Clearance, a.Clearance), cmp.Or(hash, a.Hash)
	if !b.viewer.Sees(a.Clearance) {
		return ErrAboveClearance
	}
	return tx.PutAccount(ctx, a)
}

// manage changes an account whose clearance is no higher than the viewer's.
func (b *Base) manage(ctx context.Context, name string, write func(*store.Tx, *store.Account) error) error {
	return b.store.Write(ctx, func(tx *store.Tx) error {
		if err := tx.LockAccounts(ctx); err != nil {
			return err
		}
		a, err := tx.View(b.viewer).Account(ctx, FoldName(name))
		if err != nil {
			return err
		} else if !b.viewer.Sees(a.Clearance) {
			return ErrAboveClearance
		}
		return write(tx, &a)
	})
}
