package server

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/dossier-cti/dossier/internal/server/route"
)

// policy lets a page use the server's own scripts, styles and pictures, and nothing that is inline or elsewhere.
const policy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; font-src 'self'; connect-src 'self'; " +
	"form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

// guarded keeps other sites from driving or reading the server through a user's browser.
func (s *Server) guarded(next http.Handler) http.HandlerFunc {
	origins := http.NewCrossOriginProtection()
	// A proxy may put its own word in Host.
	_ = origins.AddTrustedOrigin(s.Home().String()) // It has a scheme and a host, and no more.
	return func(w http.ResponseWriter, r *http.Request) {
		s.setHeaders(w.Header())
		switch {
		case !s.answersTo(r.Host):
			route.Refuse(w, http.StatusForbidden, "this server does not answer to that host name; use the address that it printed, or give it --url")
		case origins.Check(r) != nil, isEmbedded(r):
			route.Refuse(w, http.StatusForbidden, "another site may not make this request")
		case r.Method == http.MethodGet && r.URL.Query().Has("token"):
			s.gate.Exchange(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	}
}

func (s *Server) setHeaders(h http.Header) {
	h.Set("Content-Security-Policy", policy)
	h.Set("X-Content-Type-Options", "nosniff")
	h.Set("X-Frame-Options", "DENY")
	h.Set("Referrer-Policy", "same-origin")
	h.Set("Cross-Origin-Opener-Policy", "same-origin")
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("X-DNS-Prefetch-Control", "off")
	h.Set("Cache-Control", "no-store")
	if s.URL != nil && s.URL.Scheme == "https" {
		h.Set("Strict-Transport-Security", "max-age=31536000")
	}
}

// answersTo refuses the names that another site could point at this machine. Any port will do, for tunnels.
func (s *Server) answersTo(host string) bool {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	address, err := netip.ParseAddr(name)
	switch {
	case name == "localhost", err == nil && (address.IsLoopback() || !s.loopback):
		return true
	case s.URL != nil:
		return strings.EqualFold(name, s.URL.Hostname())
	}
	// Without a URL the names are those of the certificate, which the browser has checked.
	return !s.loopback
}

// isEmbedded reports whether another site's page asks for something other than to go here. Even
// without reading the reply, it could learn what is stored from its time. Another port is another site.
func isEmbedded(r *http.Request) bool {
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Dest") != "document"
}
