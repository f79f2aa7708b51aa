package server

import (
	"net"
	"net/url"
	"strconv"
	"strings"
)

// Home returns the address at which users reach the server.
func (s *Server) Home() *url.URL {
	if s.URL != nil {
		return &url.URL{Scheme: s.URL.Scheme, Host: s.URL.Host}
	} else if s.Certificate != nil {
		return &url.URL{Scheme: "https", Host: s.certifiedHost()}
	}
	return &url.URL{Scheme: "http", Host: s.listener.Addr().String()}
}

// certifiedHost prefers a name from the certificate to an address that stands for all interfaces.
func (s *Server) certifiedHost() string {
	bound := s.listener.Addr().(*net.TCPAddr)
	if leaf := s.Certificate.Leaf; bound.IP.IsUnspecified() && leaf != nil {
		for _, name := range leaf.DNSNames {
			if !strings.HasPrefix(name, "*") {
				return net.JoinHostPort(name, strconv.Itoa(bound.Port))
			}
		}
	}
	return bound.String()
}

// Link returns the address of the first page, with the start-up token if there is one.
func (s *Server) Link() string {
	link := s.Home()
	if link.Path = "/"; s.Token != "" {
		link.RawQuery = url.Values{"token": {s.Token}}.Encode()
	}
	return link.String()
}

// Addr returns the address that is bound.
func (s *Server) Addr() net.Addr { return s.listener.Addr() }
