package store

import (
	"context"

	"github.com/dossier-cti/dossier/intel"
)

func serverTables() []string { return []string{"accounts", "tokens", "uploads", "interests"} }

// An Account has the hash of its password, which is empty if it has none.
type Account struct {
	intel.Account
	Hash string
}

// Accounts returns all accounts, in the order of their names.
func (v *View) Accounts(ctx context.Context) ([]Account, error) {
	return v.accounts(ctx, `ORDER BY name`)
}

// Account returns the one with a name, or [ErrNoAccount].
func (v *View) Account(ctx context.Context, name string) (Account, error) {
	return onlyAccount(v.accounts(ctx, `WHERE name = ?`, name))
}

// Bearer returns the account that has a token with a digest, or [ErrNoAccount].
func (v *View) Bearer(ctx context.Context, digest string) (Account, error) {
	return onlyAccount(v.accounts(ctx, `WHERE name = (SELECT account FROM tokens WHERE digest = ?)`, digest))
}

func (v *View) accounts(ctx context.Context, rest string, arguments ...any) ([]Account, error) {
	return collect(ctx, v, `SELECT name, role, clearance, password, changed FROM accounts `+rest, arguments, func(a *Account) args {
		return args{&a.Name, &a.Role, &a.Clearance, &a.Hash, instant{&a.Changed}}
	})
}

func onlyAccount(found []Account, err error) (Account, error) {
	if err != nil {
		return Account{}, err
	} else if len(found) == 0 {
		return Account{}, ErrNoAccount
	}
	return found[0], nil
}

// LockAccounts makes other writers of accounts wait, so that what the transaction reads of them stays true.
func (t *Tx) LockAccounts(ctx context.Context) error {
	_, err := t.stamp(ctx)
	return err
}

// PutAccount adds or replaces an account, and sets its Changed.
func (t *Tx) PutAccount(ctx context.Context, a *Account) error {
	stamp, err := t.stamp(ctx)
	if err != nil {
		return err
	}
	a.Changed = timeOf(stamp)
	return t.exec(ctx, `INSERT INTO accounts (name, role, clearance, password, changed) VALUES (?, ?, ?, ?, ?)
		ON CONFLICT (name) DO UPDATE SET role = excluded.role, clearance = excluded.clearance, password = excluded.password, changed = excluded.changed`,
		a.Name, string(a.Role), string(a.Clearance), a.Hash, stamp)
}

// RemoveAccount removes an account with its tokens and its list of uploads. Its decisions stay.
func (t *Tx) RemoveAccount(ctx context.Context, name string) error {
	if err := t.exec(ctx, `DELETE FROM uploads WHERE author = ?`, name); err != nil {
		return err
	}
	return t.exec(ctx, `DELETE FROM accounts WHERE name = ?`, name)
}

// Tokens returns an account's tokens, the oldest first. A token's id is the start of its digest.
func (v *View) Tokens(ctx context.Context, account string) ([]intel.Token, error) {
	query := `SELECT substr(digest, 1, 12), account, label, created FROM tokens WHERE account = ? ORDER BY created`
	return collect(ctx, v, query, args{account}, func(t *intel.Token) args { return args{&t.ID, &t.Account, &t.Label, instant{&t.Created}} })
}

// AddToken gives an account a token, of which only the digest is kept.
func (t *Tx) AddToken(ctx context.Context, account, digest, label string) (intel.Token, error) {
	stamp, err := t.stamp(ctx)
	if err == nil {
		err = t.insert(ctx, `tokens (digest, account, label, created)`, []args{{digest, account, label, stamp}})
	}
	return intel.Token{ID: intel.ShortID(digest), Account: account, Label: label, Created: timeOf(stamp)}, err
}

// RevokeToken removes one of an account's tokens, or returns [ErrNoToken].
func (t *Tx) RevokeToken(ctx context.Context, account, id string) error {
	gone, err := column[string](ctx, t, `DELETE FROM tokens WHERE account = ? AND substr(digest, 1, 12) = ? RETURNING digest`, account, id)
	if err == nil && len(gone) == 0 {
		return ErrNoToken
	}
	return err
}

// RevokeTokens removes all of an account's tokens.
func (t *Tx) RevokeTokens(ctx context.Context, account string) error {
	return t.exec(ctx, `DELETE FROM tokens WHERE account = ?`, account)
}
