package exposure

// A Hold is something that an attacker has on an asset: one of the constants, or a gain such as "data-read".
type Hold string

// The holds that further steps can need.
const (
	UserAccount  Hold = "user-account"
	AdminAccount Hold = "admin-account"
	RunsCode     Hold = "runs-code"
	RunsAsRoot   Hold = "runs-as-root"
	// Compromise serves as a goal only. It is any hold that lets the attacker run code, administer the asset, or read or change its data.
	Compromise Hold = "compromise"
)

// A Goal is an asset that matters, with the likeliest paths to it. Without a path, none is known.
type Goal struct {
	Asset  string `json:"asset"`
	Hold   Hold   `json:"hold"`
	Weight int    `json:"weight"`
	// Paths are the cheapest first.
	Paths []Path `json:"paths"`
}

// A Path is a plan that leads from an entry point to a goal.
type Path struct {
	// Cost is the sum of the steps' costs. The lower, the likelier.
	Cost int `json:"cost"`
	// Certain says that no step rests on an unknown verdict or an assumed gain.
	Certain bool   `json:"certain"`
	Steps   []Step `json:"steps"`
}

// A Move is a kind of step.
type Move string

// The moves.
const (
	Exploit        Move = "exploit"
	UseTrust       Move = "use-trust"
	TakeCredential Move = "take-credential"
	LogIn          Move = "log-in"
)

// A Step is one move against one asset.
type Step struct {
	Move  Move   `json:"move"`
	Asset string `json:"asset"`
	// From is the zone or asset from which it is made. For a step on the asset itself it is empty.
	From string `json:"from,omitempty"`
	// Verdict is set for an exploit, and Credential for taking or using one.
	Verdict    *Verdict `json:"verdict,omitempty"`
	Credential string   `json:"credential,omitempty"`
	// UserAction says that someone must open, click or visit something.
	UserAction bool   `json:"user_action,omitempty"`
	Gives      []Hold `json:"gives"`
	Cost       int    `json:"cost"`
	// After holds the indexes of the earlier steps that give what this one needs.
	After []int `json:"after"`
}
