package api

import (
	"context"
	"errors"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

type me struct {
	Name      string    `json:"name"`
	Role      string    `json:"role" enum:"reader,analyst,admin"`
	Clearance intel.TLP `json:"clearance"`
	Owner     bool      `json:"owner" doc:"Holds the start-up token, and has no account"`
}

type newPassword struct {
	rawRequest
	Body struct {
		Current string `json:"current" format:"password"`
		New     string `json:"new" format:"password" minLength:"1"`
	}
}

type ownTokenPath struct {
	ID string `path:"id"`
}

func (a *api) me() {
	add(a, op{route.Reader, "GET /api/me", "get-me", "Who you are"},
		func(ctx context.Context, base *dossier.Base, _ *none) (me, error) {
			caller := route.From(ctx)
			return me{caller.Name, caller.Role.String(), base.Clearance(), caller.Owner}, nil
		})
	add(a, op{route.Reader, "PUT /api/me/password", "change-password", "Change your password, end your sessions and revoke your tokens"}, own(a.changePassword))
	add(a, op{route.Reader, "GET /api/me/tokens", "list-own-tokens", "Your tokens"},
		own(func(ctx context.Context, base *dossier.Base, name string, _ *none) (tokenList, error) {
			tokens, err := listed(base.Tokens(ctx, name))
			return tokenList{tokens}, err
		}))
	add(a, op{route.Reader, "POST /api/me/tokens", "add-own-token", "Make a token that acts as you. Its secret is shown this once"},
		own(func(ctx context.Context, base *dossier.Base, name string, in *struct{ Body newToken }) (intel.Token, error) {
			return base.AddToken(ctx, name, in.Body.Label)
		}), created)
	add(a, op{route.Reader, "DELETE /api/me/tokens/{id}", "revoke-own-token", "Revoke one of your tokens"},
		own(func(ctx context.Context, base *dossier.Base, name string, in *ownTokenPath) (none, error) {
			return none{}, base.RevokeToken(ctx, name, in.ID)
		}))
}

// own gives a handler the name of the caller's account.
func own[I, O any](handle func(context.Context, *dossier.Base, string, *I) (O, error)) func(context.Context, *dossier.Base, *I) (O, error) {
	return func(ctx context.Context, base *dossier.Base, in *I) (result O, _ error) {
		caller := route.From(ctx)
		if caller.Owner {
			return result, errors.New("the start-up token has no account; make one with dossier user add")
		}
		return handle(ctx, base, caller.Name, in)
	}
}

func (a *api) changePassword(ctx context.Context, base *dossier.Base, name string, in *newPassword) (none, error) {
	_, err := a.Gate.Check(in.request, name, in.Body.Current)
	if errors.Is(err, dossier.ErrNoAccount) {
		return none{}, huma.Error403Forbidden("the current password is wrong")
	} else if err == nil {
		_, err = base.ChangeAccount(ctx, name, dossier.AccountSettings{Password: in.Body.New})
	}
	return none{}, err
}
