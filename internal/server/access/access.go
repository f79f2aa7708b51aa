// Package access finds out who made a request: from the start-up token, an account's token or a session's cookie.
package access

import (
	"context"
	"crypto/subtle"
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/secret"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// Options configures a [Gate].
type Options struct {
	Base *dossier.Base
	// Token, if set, admits its bearer as an admin who sees all, under the name Owner.
	Token, Owner string
	// Port tells this server's cookie from those of others on its host.
	Port string
	// Secure says that browsers reach the server by HTTPS, and Proxied that they do so through a proxy.
	Secure, Proxied bool
	Log             *slog.Logger
}

// A Gate identifies callers, and signs them in and out.
type Gate struct {
	Options
	sessions sessions
	limits   limits
}

// New returns a Gate at which nobody is signed in.
func New(options Options) *Gate {
	return &Gate{Options: options, sessions: sessions{open: map[string]session{}}, limits: newLimits()}
}

// Identify returns a request's caller, who is [route.Anyone] if its credentials are missing or wrong.
func (g *Gate) Identify(r *http.Request) (route.Caller, error) {
	var account intel.Account
	var err error
	if token, given := bearerOf(r); !given {
		account, err = g.resume(r)
	} else {
		account, err = g.bearer(r.Context(), token)
	}
	if errors.Is(err, dossier.ErrNoAccount) {
		return route.Caller{Role: route.Anyone}, nil
	} else if err != nil {
		return route.Caller{Role: route.Anyone}, err
	}
	roles := map[intel.AccountRole]route.Role{intel.Reader: route.Reader, intel.Analyst: route.Analyst, intel.Admin: route.Admin}
	return route.Caller{Name: account.Name, Role: roles[account.Role], Base: g.Base.As(account.Name, account.Clearance), Owner: isOwner(account)}, nil
}

// bearerOf takes a Basic password for a token too, as many TAXII clients know nothing else.
func bearerOf(r *http.Request) (token string, given bool) {
	if _, password, ok := r.BasicAuth(); ok {
		return password, true
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	return strings.TrimSpace(token), strings.EqualFold(scheme, "Bearer") || scheme == "Token" // taxii2-client's word
}

func (g *Gate) bearer(ctx context.Context, token string) (intel.Account, error) {
	if owner, err := g.owner(token); err == nil {
		return owner, nil
	}
	return g.Base.Bearer(ctx, token)
}

// owner returns an account that is not stored, if a token is the start-up token.
func (g *Gate) owner(token string) (intel.Account, error) {
	if g.Token == "" || subtle.ConstantTimeCompare([]byte(secret.Digest(token)), []byte(secret.Digest(g.Token))) == 0 {
		return intel.Account{}, dossier.ErrNoAccount
	}
	return intel.Account{Name: g.Owner, Role: intel.Admin, Clearance: intel.TLPRed}, nil
}

func isOwner(account intel.Account) bool { return account.Changed.IsZero() }
