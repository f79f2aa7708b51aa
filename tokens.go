package dossier

import (
	"context"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/secret"
	"github.com/dossier-cti/dossier/internal/store"
)

// AddToken lets a program act as an account. The token's secret is not stored, and cannot be had again.
func (b *Base) AddToken(ctx context.Context, account, label string) (token intel.Token, err error) {
	made := secret.NewToken()
	err = b.manage(ctx, account, func(tx *store.Tx, a *store.Account) (err error) {
		token, err = tx.AddToken(ctx, a.Name, secret.Digest(made), label)
		return err
	})
	token.Secret = made
	return token, err
}

// Tokens returns an account's tokens, the oldest first.
func (b *Base) Tokens(ctx context.Context, account string) ([]intel.Token, error) {
	return ask(ctx, b, func(v *store.View) ([]intel.Token, error) {
		a, err := v.Account(ctx, FoldName(account))
		if err != nil {
			return nil, err
		}
		return v.Tokens(ctx, a.Name)
	})
}

// RevokeToken removes the one of an account's tokens that has an id.
func (b *Base) RevokeToken(ctx context.Context, account, id string) error {
	return b.manage(ctx, account, func(tx *store.Tx, a *store.Account) error { return tx.RevokeToken(ctx, a.Name, id) })
}

// Bearer returns the account that a token's secret stands for, or [ErrNoAccount].
func (b *Base) Bearer(ctx context.Context, token string) (intel.Account, error) {
	a, err := ask(ctx, b, func(v *store.View) (store.Account, error) { return v.Bearer(ctx, secret.Digest(token)) })
	return a.Account, err
}
