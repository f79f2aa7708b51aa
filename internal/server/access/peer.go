package access

import (
	"context"
	"net"
	"net/http"
	"sync"
)

type peerKey struct{}

// unknownPeer stands for a user whom the system does not name.
const unknownPeer = ""

// WithPeer lets a [Gate] bind sessions to the local user at the other end of a loopback connection.
//
// A browser sends a host's cookies to all of its ports, so another user who lures it to a
// server of their own gets the session's cookie. Bound so, the cookie is of no use to them.
func WithPeer(ctx context.Context, conn net.Conn) context.Context {
	return context.WithValue(ctx, peerKey{}, sync.OnceValue(func() string { return userAt(conn) }))
}

func peerOf(r *http.Request) string {
	if user, ok := r.Context().Value(peerKey{}).(func() string); ok {
		return user()
	}
	return unknownPeer
}
