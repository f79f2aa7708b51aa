package intel

import "time"

// An AccountRole says what an account may do on a server. The words are stored.
type AccountRole string

// The roles. Each may do all that those before it may.
const (
	Reader  AccountRole = "reader"
	Analyst AccountRole = "analyst"
	Admin   AccountRole = "admin"
)

// An Account is a person or program that may use a server.
type Account struct {
	Name string      `json:"name"`
	Role AccountRole `json:"role"`
	// Clearance is the strictest marking that it may see.
	Clearance TLP `json:"clearance"`
	// Changed is when its role, clearance or password was last set.
	Changed time.Time `json:"changed"`
}

// A Token lets a program act as an account.
type Token struct {
	ID      string    `json:"id"`
	Account string    `json:"account"`
	Label   string    `json:"label"`
	Created time.Time `json:"created"`
	// Secret is what the program sends. It is known only when the token is made.
	Secret string `json:"secret,omitempty"`
}
