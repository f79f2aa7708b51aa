package api

import (
	"context"
	"net/http"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// An AccountPath names an account.
type AccountPath struct {
	Name string `path:"name"`
}

// SettingsBody holds what can be set of an account. Embed it in a body.
type SettingsBody struct {
	Role      intel.AccountRole `json:"role,omitempty" enum:"reader,analyst,admin"`
	Clearance marking           `json:"clearance,omitempty"`
	Password  string            `json:"password,omitempty" format:"password" doc:"A new one ends the account's sessions, and revokes its tokens"`
}

func (s SettingsBody) settings() dossier.AccountSettings {
	return dossier.AccountSettings{Role: s.Role, Clearance: intel.TLP(s.Clearance), Password: s.Password}
}

type accountList struct {
	Accounts []intel.Account `json:"accounts"`
}

type newAccount struct {
	Name string `json:"name"`
	SettingsBody
}

type accountChange struct {
	AccountPath
	Body SettingsBody
}

type tokenList struct {
	Tokens []intel.Token `json:"tokens"`
}

type newToken struct {
	Label string `json:"label" maxLength:"200" doc:"What it is for"`
}

type accountToken struct {
	AccountPath
	Body newToken
}

type tokenPath struct {
	AccountPath
	ID string `path:"id"`
}

func created(o *huma.Operation) { o.DefaultStatus = http.StatusCreated }

func (a *api) accounts() {
	add(a, op{route.Admin, "GET /api/accounts", "list-accounts", "All accounts"},
		func(ctx context.Context, base *dossier.Base, _ *none) (accountList, error) {
			accounts, err := base.Accounts(ctx)
			return accountList{accounts}, err
		})
	add(a, op{route.Admin, "POST /api/accounts", "add-account", "Make an account: a reader cleared for GREEN, unless you say otherwise"},
		func(ctx context.Context, base *dossier.Base, in *struct{ Body newAccount }) (intel.Account, error) {
			return base.AddAccount(ctx, in.Body.Name, in.Body.settings())
		}, created)
	add(a, op{route.Admin, "PATCH /api/accounts/{name}", "change-account", "Set an account's role, clearance or password, and end its sessions"},
		func(ctx context.Context, base *dossier.Base, in *accountChange) (intel.Account, error) {
			return base.ChangeAccount(ctx, in.Name, in.Body.settings())
		})
	add(a, op{route.Admin, "DELETE /api/accounts/{name}", "remove-account", "Remove an account and its tokens"},
		func(ctx context.Context, base *dossier.Base, in *AccountPath) (none, error) {
			return none{}, base.RemoveAccount(ctx, in.Name)
		})
	add(a, op{route.Admin, "GET /api/accounts/{name}/tokens", "list-tokens", "An account's tokens"},
		func(ctx context.Context, base *dossier.Base, in *AccountPath) (tokenList, error) {
			tokens, err := listed(base.Tokens(ctx, in.Name))
			return tokenList{tokens}, err
		})
	add(a, op{route.Admin, "POST /api/accounts/{name}/tokens", "add-token", "Make a token for an account. Its secret is shown this once"},
		func(ctx context.Context, base *dossier.Base, in *accountToken) (intel.Token, error) {
			return base.AddToken(ctx, in.Name, in.Body.Label)
		}, created)
	add(a, op{route.Admin, "DELETE /api/accounts/{name}/tokens/{id}", "revoke-token", "Revoke one of an account's tokens"},
		func(ctx context.Context, base *dossier.Base, in *tokenPath) (none, error) {
			return none{}, base.RevokeToken(ctx, in.Name, in.ID)
		})
}
