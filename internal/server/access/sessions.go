package access

import (
	"crypto/rand"
	"maps"
	"net/http"
	"sync"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/secret"
)

// A session ends when it has been idle for a night, or after a week.
const idleLife, wholeLife = 12 * time.Hour, 7 * 24 * time.Hour

type session struct {
	// account is as it was at the start. Any change to it ends the session.
	account       intel.Account
	started, used time.Time
	// peer is the local user whose browser has the cookie. See [WithPeer].
	peer string
}

func (s session) expired() bool {
	return time.Since(s.used) > idleLife || time.Since(s.started) > wholeLife
}

// sessions are held in memory, by the digests of their cookies.
type sessions struct {
	mu   sync.Mutex
	open map[string]session
}

func (s *sessions) start(account intel.Account, peer string) (cookie string) {
	cookie = rand.Text()
	s.mu.Lock()
	defer s.mu.Unlock()
	maps.DeleteFunc(s.open, func(_ string, old session) bool { return old.expired() })
	s.open[secret.Digest(cookie)] = session{account, time.Now(), time.Now(), peer}
	return cookie
}

func (s *sessions) use(cookie string) (session, bool) {
	digest := secret.Digest(cookie)
	s.mu.Lock()
	defer s.mu.Unlock()
	found, ok := s.open[digest]
	if !ok || found.expired() {
		return session{}, false
	}
	found.used = time.Now()
	s.open[digest] = found
	return found, true
}

func (s *sessions) end(cookie string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	delete(s.open, secret.Digest(cookie))
}

// cookie is named for the port, as a browser keeps one set of cookies for all the ports of a host.
func (g *Gate) cookie(value string) *http.Cookie {
	name := "dossier-" + g.Port
	if g.Secure {
		name = "__Host-" + name
	}
	return &http.Cookie{Name: name, Value: value, Path: "/", HttpOnly: true, Secure: g.Secure, SameSite: http.SameSiteLaxMode}
}

// resume returns the account of a request's session, or [dossier.ErrNoAccount].
func (g *Gate) resume(r *http.Request) (intel.Account, error) {
	cookie, err := r.Cookie(g.cookie("").Name)
	if err != nil {
		return intel.Account{}, dossier.ErrNoAccount
	}
	s, ok := g.sessions.use(cookie.Value)
	if !ok || s.peer != peerOf(r) {
		return intel.Account{}, dossier.ErrNoAccount
	} else if isOwner(s.account) {
		return s.account, nil
	}
	now, err := g.Base.Account(r.Context(), s.account.Name)
	if err == nil && !now.Changed.Equal(s.account.Changed) {
		return intel.Account{}, dossier.ErrNoAccount
	}
	return now, err
}

// endSession ends the one that a request came with, if any.
func (g *Gate) endSession(r *http.Request) {
	if cookie, err := r.Cookie(g.cookie("").Name); err == nil {
		g.sessions.end(cookie.Value)
	}
}
