package access

import (
	"errors"
	"net/http"
	"net/url"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/secret"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// ErrTooManyAttempts says that a password was not looked at.
var ErrTooManyAttempts = errors.New("too many wrong passwords; wait a minute")

// Routes returns those that start and end a session. Both take a form, and redirect.
func (g *Gate) Routes() []route.Route {
	return []route.Route{
		{Pattern: "POST /login", Role: route.Anyone, Handler: http.HandlerFunc(g.login), MaxBody: 16 << 10},
		{Pattern: "POST /logout", Role: route.Anyone, Handler: http.HandlerFunc(g.logout)},
	}
}

// login takes a name and a password, or the start-up token, and goes on to next.
// If it fails it goes back to the form, with "failed" set to wrong, limit or fault.
func (g *Gate) login(w http.ResponseWriter, r *http.Request) {
	next := local(r.PostFormValue("next"))
	account, err := g.owner(strings.TrimSpace(r.PostFormValue("token")))
	if err != nil {
		account, err = g.Check(r, r.PostFormValue("name"), r.PostFormValue("password"))
	}
	g.admit(w, r, account, err, next)
}

// Exchange answers a link that has the start-up token in its query. It starts a session, and goes on to the address without the token.
func (g *Gate) Exchange(w http.ResponseWriter, r *http.Request) {
	next, query := url.URL{Path: r.URL.Path}, r.URL.Query()
	account, err := g.owner(query.Get("token"))
	query.Del("token")
	next.RawQuery = query.Encode()
	g.admit(w, r, account, err, local(next.String()))
}

func (g *Gate) admit(w http.ResponseWriter, r *http.Request, account intel.Account, err error, next string) {
	if err != nil {
		why := "fault"
		if errors.Is(err, dossier.ErrNoAccount) {
			why = "wrong"
		} else if errors.Is(err, ErrTooManyAttempts) {
			why = "limit"
		}
		// The name is left out, as people type passwords in its place.
		g.Log.Warn("sign-in failed", "why", why, "from", g.Address(r))
		http.Redirect(w, r, "/login?"+url.Values{"failed": {why}, "next": {next}}.Encode(), http.StatusSeeOther)
		return
	}
	g.Log.Info("signed in", "user", account.Name, "from", g.Address(r))
	g.endSession(r)
	http.SetCookie(w, g.cookie(g.sessions.start(account, peerOf(r))))
	http.Redirect(w, r, next, http.StatusSeeOther)
}

// Check returns the account with a name and password, within the limits on attempts. Those hold for unknown names alike.
func (g *Gate) Check(r *http.Request, name, password string) (intel.Account, error) {
	address, key := g.Address(r), secret.Digest(dossier.FoldName(name))
	// An attempt counts before it is made, so that many at once gain nothing.
	if !g.limits.byAddress.take(address) || !g.limits.byPair.take(address+key) || !g.limits.byName.take(key) {
		return intel.Account{}, ErrTooManyAttempts
	}
	g.limits.hashing <- struct{}{}
	defer func() { <-g.limits.hashing }()
	account, err := g.Base.Authenticate(r.Context(), name, password)
	if err == nil {
		g.limits.byAddress.giveBack(address)
		g.limits.byPair.giveBack(address + key)
		g.limits.byName.giveBack(key)
	}
	return account, err
}

func (g *Gate) logout(w http.ResponseWriter, r *http.Request) {
	g.endSession(r)
	gone := g.cookie("")
	gone.MaxAge = -1
	http.SetCookie(w, gone)
	http.Redirect(w, r, "/login", http.StatusSeeOther)
}

// local returns an address if it is a path on this server, and else the first page's.
// Browsers read a backslash as a slash, and skip tabs and line ends, which Parse refuses.
func local(address string) string {
	if _, err := url.Parse(address); err != nil || !strings.HasPrefix(address, "/") || strings.HasPrefix(address, "//") || strings.Contains(address, `\`) {
		return "/"
	}
	return address
}
