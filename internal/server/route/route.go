// Package route is the joint between the server and its parts. The pages, the API and TAXII each give a list
// of routes, and the server mounts nothing else, so a route without a rule cannot exist.
package route

import (
	"context"
	"net/http"

	"github.com/dossier-cti/dossier"
)

// A Role says what a caller may do. Each may do all that the lower ones may.
type Role int

// The roles, from the lowest. The zero value is none, and the server refuses to mount a route that has it.
const (
	// Anyone has not signed in.
	Anyone Role = iota + 1
	// A Reader changes nothing.
	Reader
	// An Analyst adds, reviews and publishes reports.
	Analyst
	// An Admin also deletes reports, and manages accounts.
	Admin
)

func (r Role) String() string {
	return map[Role]string{Anyone: "anyone", Reader: "reader", Analyst: "analyst", Admin: "admin"}[r]
}

// A Route is a handler with its rule.
type Route struct {
	// Pattern is one of [http.ServeMux], with its method. A GET must change nothing.
	Pattern string
	// Role is the lowest that may call it.
	Role    Role
	Handler http.Handler
	// MaxBody is the most bytes that a request's body may have. The zero value stands for [MaxBody].
	MaxBody int64
}

// MaxBody is the usual limit of a request's body, in bytes.
const MaxBody = 1 << 20

// A Caller is who made a request.
type Caller struct {
	Name string
	Role Role
	// Base is the knowledge base as this caller may see it. It is nil for one who has not signed in.
	Base *dossier.Base
	// Owner says that the caller holds the start-up token, and has no account.
	Owner bool
}

type key struct{}

// With returns a context that carries a caller.
func With(ctx context.Context, caller Caller) context.Context {
	return context.WithValue(ctx, key{}, caller)
}

// From returns the caller of a request, given its context.
func From(ctx context.Context) Caller {
	if caller, ok := ctx.Value(key{}).(Caller); ok {
		return caller
	}
	return Caller{Role: Anyone}
}
