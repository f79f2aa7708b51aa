package server

import (
	"cmp"
	"context"
	"log/slog"
	"net/http"
	"time"
)

// A record is what is logged of a request. It has the route's pattern and not the address, which may hold a token, a query or an indicator.
type record struct {
	http.ResponseWriter
	status        int
	pattern, user string
}

type recordKey struct{}

func (r *record) WriteHeader(status int) {
	r.status = status
	r.ResponseWriter.WriteHeader(status)
}

// Unwrap serves [http.ResponseController].
func (r *record) Unwrap() http.ResponseWriter { return r.ResponseWriter }

// note adds to the record of a request.
func note(ctx context.Context, pattern, user string) {
	r := ctx.Value(recordKey{}).(*record)
	r.pattern, r.user = pattern, user
}

// logged writes a line for each request. Those that only read and succeed are logged at the level debug.
func (s *Server) logged(next http.Handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		start, rec := time.Now(), &record{ResponseWriter: w}
		next.ServeHTTP(rec, r.WithContext(context.WithValue(r.Context(), recordKey{}, rec)))
		level := slog.LevelInfo
		if r.Method == http.MethodGet && rec.status < http.StatusBadRequest {
			level = slog.LevelDebug
		}
		s.Log.Log(r.Context(), level, "request", "route", rec.pattern, "status", cmp.Or(rec.status, http.StatusOK),
			"user", rec.user, "from", s.gate.Address(r), "ms", time.Since(start).Milliseconds())
	}
}
