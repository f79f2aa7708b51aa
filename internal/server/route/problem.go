package route

import (
	"encoding/json"
	"net/http"
)

// A Refuser is the response of a protocol that has its own form for errors.
type Refuser interface {
	Refuse(status int, detail string)
}

// Refuse answers with an error in the form of RFC 9457, as the API does, unless w is a [Refuser].
func Refuse(w http.ResponseWriter, status int, detail string) {
	if own, ok := w.(Refuser); ok {
		own.Refuse(status, detail)
		return
	}
	w.Header().Set("Content-Type", "application/problem+json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]any{"title": http.StatusText(status), "status": status, "detail": detail}) // The caller has gone.
}

// Unavailable is all that a caller is told of a fault of the database.
const Unavailable = "the knowledge base cannot be used just now; the server's log says why"
