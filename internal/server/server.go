// Package server is "dossier serve": it mounts the pages, the REST API and TAXII behind one set of guards, and runs workers beside them.
package server

import (
	"cmp"
	"context"
	"crypto/rand"
	"crypto/tls"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/server/access"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// Options configures [Listen].
type Options struct {
	// Base must have the highest clearance.
	Base      *dossier.Base
	Extractor *dossier.Extractor
	// LLM, if set, sums up the answers to a question.
	LLM *dossier.LLM
	// Jobs is how many reports are analysed at once. With none, that is left to other workers.
	Jobs int
	// Address is the host and port to listen on.
	Address string
	// URL, if set, is where users reach the server: through a proxy, unless it has a Certificate.
	URL         *url.URL
	Certificate *tls.Certificate
	// Token stands in for a random start-up token. Owner is the name under which its bearer's changes are recorded.
	Token, Owner string
	Log          *slog.Logger
}

// A Server is bound to its address, and answers once [Server.Serve] is called.
type Server struct {
	Options
	listener net.Listener
	loopback bool
	gate     *access.Gate
	routes   []route.Route
	handler  http.Handler
}

// Listen binds the address, unless that would let others reach the knowledge base without an account.
func Listen(ctx context.Context, options Options) (*Server, error) {
	address, err := net.ResolveTCPAddr("tcp", options.Address)
	if err != nil {
		return nil, err
	}
	s := &Server{Options: options, loopback: address.IP.IsLoopback()}
	s.Token = cmp.Or(s.Token, rand.Text())
	if !s.loopback || s.URL != nil {
		s.Token = ""
		if err := s.checkShared(ctx); err != nil {
			return nil, err
		}
	}
	if s.listener, err = net.ListenTCP("tcp", address); err != nil {
		return nil, err
	}
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	s.gate = access.New(access.Options{
		Base: s.Base, Token: s.Token, Owner: s.Owner, Port: port, Log: s.Log,
		Secure: s.Home().Scheme == "https", Proxied: s.URL != nil && s.Certificate == nil,
	})
	s.routes = s.assemble()
	if s.handler, err = s.mount(s.routes); err != nil {
		return nil, errors.Join(err, s.listener.Close())
	}
	return s, nil
}

// checkShared holds what a server needs before other machines may reach it.
func (s *Server) checkShared(ctx context.Context) error {
	accounts, err := s.Base.Accounts(ctx)
	switch {
	case err != nil:
		return err
	case len(accounts) == 0:
		return errors.New("other machines may reach a server only if it has accounts; make one with dossier user add NAME --role admin, or listen on 127.0.0.1")
	case s.Certificate == nil && s.URL == nil:
		return errors.New("passwords and reports would cross the network in the clear; give --tls-cert and --tls-key, or the --url of a proxy that serves HTTPS")
	}
	return nil
}

// Routes returns all that is mounted.
func (s *Server) Routes() []route.Route { return s.routes }

// grace is how long the requests in hand may go on once the server is asked to stop.
const grace = 20 * time.Second

// Serve answers requests and does queued work until the context ends, and then lets what is in hand finish.
func (s *Server) Serve(ctx context.Context) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	server := &http.Server{
		Handler: s.handler, ErrorLog: slog.NewLogLogger(s.Log.Handler(), slog.LevelWarn), MaxHeaderBytes: 64 << 10,
		ReadHeaderTimeout: 10 * time.Second, ReadTimeout: 10 * time.Minute, WriteTimeout: 20 * time.Minute, IdleTimeout: 2 * time.Minute,
	}
	if s.Token != "" {
		server.ConnContext = access.WithPeer
	}
	ended := make(chan error, 2)
	go func() {
		defer stop()
		ended <- s.answer(server)
	}()
	go func() {
		defer stop()
		ended <- s.work(ctx)
	}()
	<-ctx.Done()
	s.Log.Info("stopping")
	timed, cancel := context.WithTimeout(context.WithoutCancel(ctx), grace)
	defer cancel()
	if server.Shutdown(timed) != nil {
		_ = server.Close() // What is cut off stores nothing by halves.
	}
	return errors.Join(<-ended, <-ended)
}

func (s *Server) answer(server *http.Server) (err error) {
	if s.Certificate == nil {
		err = server.Serve(s.listener)
	} else {
		server.TLSConfig = &tls.Config{Certificates: []tls.Certificate{*s.Certificate}}
		err = server.ServeTLS(s.listener, "", "")
	}
	if errors.Is(err, http.ErrServerClosed) {
		return nil
	}
	return err
}
