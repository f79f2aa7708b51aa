package server_test

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"net/url"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// signIn returns where the server sends the browser.
func signIn(c *servertest.Client, name, password string) string {
	return c.Do("POST", "/login", url.Values{"name": {name}, "password": {password}}).Want(303).Header.Get("Location")
}

func TestTheStartUpToken(t *testing.T) {
	s := servertest.Start(t, noWorkers)
	browser := s.Anyone()
	browser.Get("/?token=wrong").Want(303, "failed=wrong")
	browser.Get("/api/me").Want(401)
	reply := browser.Get("/api/reports?limit=1&token=" + s.Token).Want(303)
	cookie := reply.Header.Get("Set-Cookie")
	if reply.Header.Get("Location") != "/api/reports?limit=1" || strings.Contains(cookie, s.Token) || !strings.Contains(cookie, "HttpOnly; SameSite=Lax") {
		t.Errorf("the headers are %v", reply.Header)
	}
	browser.Get("/api/me").Want(200, `"owner":true`)

	browser.Do("POST", "/logout", nil).Want(303)
	thief := s.Anyone()
	thief.Header.Set("Cookie", strings.Split(cookie, ";")[0])
	thief.Get("/api/me").Want(401)

	program := s.Anyone()
	program.Header.Set("Authorization", "Basic "+base64.StdEncoding.EncodeToString([]byte("any:"+s.Token)))
	program.Get("/api/me").Want(200)
	s.WithToken(s.Token + "x").Get("/api/me").Want(401)
}

func TestSigningInLeadsNowhereElse(t *testing.T) {
	s := servertest.Start(t, noWorkers)
	for next, want := range map[string]string{
		"/a?b=c": "/a?b=c", "https://other.example": "/", "//other.example": "/", `/\other.example`: "/", "/\t/other.example": "/", "/a/../\\other.example": "/", "": "/",
	} {
		if got := s.Anyone().Do("POST", "/login", url.Values{"token": {s.Token}, "next": {next}}).Want(303).Header.Get("Location"); got != want {
			t.Errorf("%q leads to %q", next, got)
		}
	}
}

func TestAChangeToAnAccountEndsItsSessions(t *testing.T) {
	t.Parallel()
	storetest.Each(t, func(t *testing.T, location string) {
		s := servertest.StartOn(t, location, noWorkers, withAccount(t))
		ana, owner := s.Anyone(), s.AsOwner()
		signIn(ana, " Ana ", password)
		var token intel.Token
		ana.Do("POST", "/api/me/tokens", `{"label": "siem"}`).Want(201).JSON(&token)
		program := s.WithToken(token.Secret)
		if listed := program.Get("/api/me/tokens").Want(200, token.ID, "siem"); strings.Contains(listed.Body, token.Secret) {
			t.Error("the secret was kept")
		}

		owner.Do("PATCH", "/api/accounts/ana", `{"role": "reader"}`).Want(200)
		ana.Get("/api/me").Want(401)
		program.Get("/api/me").Want(200, `"role":"reader"`, `"clearance":"AMBER"`)

		signIn(ana, "ana", password)
		change := func(current, next string) servertest.Reply {
			return ana.Do("PUT", "/api/me/password", map[string]string{"current": current, "new": next})
		}
		change("wrong", "another long password").Want(403)
		change(password, "short").Want(422, "12")
		change(password, "another long password").Want(204)
		ana.Get("/api/me").Want(401)
		program.Get("/api/me").Want(401)

		signIn(ana, "ana", "another long password")
		ana.Do("POST", "/api/me/tokens", `{"label": ""}`).Want(201).JSON(&token)
		ana.Do("DELETE", "/api/me/tokens/"+token.ID, nil).Want(204)
		s.WithToken(token.Secret).Get("/api/me").Want(401)
		owner.Do("DELETE", "/api/accounts/ana", nil).Want(204)
		owner.Do("POST", "/api/accounts", `{"name": "ana"}`).Want(201)
		ana.Get("/api/me").Want(401)
		if signIn(ana, "ana", "") == "/" {
			t.Error("an account without a password was signed in")
		}
	})
}

func TestGuessesAreLimitedAlikeForKnownAndUnknownNames(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, noWorkers, withAccount(t), behindProxy)
	from := func(addresses string) *servertest.Client {
		c := s.Anyone()
		c.Header.Set("X-Forwarded-For", addresses)
		return c
	}
	for range 6 {
		if to := signIn(from("192.0.2.1"), "ana", password); to != "/" {
			t.Fatalf("the right password led to %s", to)
		}
	}
	for i := range 6 {
		// What the client puts before the proxy's entry does not count.
		guesser := from(fmt.Sprintf("198.51.100.%d, 192.0.2.1", i))
		if known, unknown := signIn(guesser, "ana", "a guess"), signIn(guesser, "nobody", "a guess"); known != unknown || strings.Contains(known, "limit") != (i == 5) {
			t.Errorf("guess %d led to %s and %s", i+1, known, unknown)
		}
	}
	if guesser, user := signIn(from("192.0.2.1"), "ana", password), signIn(from("192.0.2.2"), "ana", password); !strings.Contains(guesser, "limit") || user != "/" {
		t.Errorf("the guesser was led to %s, and the user to %s", guesser, user)
	}
}

func TestAnAdminGainsNoClearance(t *testing.T) {
	s := servertest.Start(t, noWorkers, withAccount(t))
	c := s.As(intel.Admin, intel.TLPGreen)
	c.Do("PATCH", "/api/accounts/admin-green", `{"clearance": "red"}`).Want(403)
	c.Do("POST", "/api/accounts", `{"name": "eve", "clearance": "amber"}`).Want(403)
	c.Do("PATCH", "/api/accounts/ana", `{"password": "a password of my own"}`).Want(403)
	c.Do("POST", "/api/accounts/ana/tokens", `{"label": "mine"}`).Want(403)
	c.Do("POST", "/api/accounts", `{"name": "eve"}`).Want(201, `"role":"reader"`, `"clearance":"GREEN"`)
}

func TestABackupKeepsAccountsAndInterests(t *testing.T) {
	t.Parallel()
	s := servertest.Start(t, noWorkers, withAccount(t))
	token := s.As(intel.Reader, intel.TLPGreen).Token
	s.AsOwner().Do("PUT", "/api/interests", `{"sectors": ["energy"]}`).Want(200)
	var backup bytes.Buffer
	_, err := s.Base.Backup(t.Context(), &backup)
	check(t, err)
	storetest.Each(t, func(t *testing.T, location string) {
		base, err := dossier.OpenBase(t.Context(), location, dossier.BaseOptions{Create: true})
		check(t, err)
		defer base.Close()
		_, err = base.Restore(t.Context(), bytes.NewReader(backup.Bytes()))
		check(t, err)
		restored := servertest.StartOn(t, location, noWorkers)
		restored.WithToken(token).Get("/api/interests").Want(200, "Energy")
		if to := signIn(restored.Anyone(), "ana", password); to != "/" {
			t.Errorf("the password led to %s", to)
		}
	})
}
