// Package servertest runs the whole server for a test, on a loopback port over a fresh knowledge base.
package servertest

import (
	"context"
	"log/slog"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server"
)

// A Server is running until its test ends. Its Base sees everything, and its Link signs a browser in as the owner.
type Server struct {
	*server.Server
	// URL has no slash at its end.
	URL string
	t   testing.TB
}

// Start runs a server with one worker over a new file. The changes are made to its options first.
func Start(t testing.TB, changes ...func(*server.Options)) *Server {
	t.Helper()
	return StartOn(t, filepath.Join(t.TempDir(), "dossier.db"), changes...)
}

// StartOn is like Start, over the knowledge base at a location, which it makes if need be.
func StartOn(t testing.TB, location string, changes ...func(*server.Options)) *Server {
	t.Helper()
	base, err := dossier.OpenBase(t.Context(), location, dossier.BaseOptions{Create: true, User: "owner"})
	must(t, err)
	extractor := dossier.New(dossier.Options{})
	t.Cleanup(func() {
		extractor.Close()
		base.Close()
	})
	log := slog.New(slog.NewTextHandler(t.Output(), &slog.HandlerOptions{Level: slog.LevelError}))
	options := server.Options{Base: base, Extractor: extractor, Jobs: 1, Address: "127.0.0.1:0", Owner: "owner", Log: log}
	for _, change := range changes {
		change(&options)
	}
	s, err := server.Listen(t.Context(), options)
	must(t, err)
	ctx, stop := context.WithCancel(context.Background())
	ended := make(chan error, 1)
	go func() { ended <- s.Serve(ctx) }()
	t.Cleanup(func() {
		stop()
		if err := <-ended; err != nil {
			t.Errorf("the server ended with %v", err)
		}
	})
	return &Server{Server: s, URL: "http://" + s.Addr().String(), t: t}
}

// Add analyses and stores a report, whose name's extension tells its format. The marking may be empty.
func (s *Server) Add(name, text string, marking intel.TLP) intel.Entry {
	s.t.Helper()
	ingester, err := dossier.NewIngester(s.Base, s.Extractor)
	must(s.t, err)
	results, err := ingester.Original(s.t.Context(), &intel.Original{Name: name, FileName: name, Data: []byte(text), Defaults: intel.Metadata{TLP: marking}})
	if must(s.t, err); results[0].Report == nil {
		s.t.Fatalf("%s: %s", name, results[0].Reason)
	}
	return *results[0].Report
}

// Anyone returns a client without credentials.
func (s *Server) Anyone() *Client { return s.WithToken("") }

// AsOwner returns a client with the start-up token.
func (s *Server) AsOwner() *Client { return s.WithToken(s.Token) }

// As returns a client with a token of an account, such as "analyst-green", which it makes if need be.
func (s *Server) As(role intel.AccountRole, clearance intel.TLP) *Client {
	s.t.Helper()
	name := string(role) + "-" + strings.ToLower(strings.ReplaceAll(string(clearance), "+", "-"))
	if _, err := s.Base.Account(s.t.Context(), name); err != nil {
		_, err := s.Base.AddAccount(s.t.Context(), name, dossier.AccountSettings{Role: role, Clearance: clearance})
		must(s.t, err)
	}
	token, err := s.Base.AddToken(s.t.Context(), name, "test")
	must(s.t, err)
	return s.WithToken(token.Secret)
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Until waits for a condition, and ends the test if it has not come within a minute.
func (s *Server) Until(what string, holds func() bool) {
	s.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(20 * time.Millisecond) {
		if time.Since(start) > time.Minute {
			s.t.Fatalf("waited in vain until %s", what)
		}
	}
}
