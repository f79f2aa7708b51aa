package exposure

// An Event is an alert about an asset. It names a CVE, an ATT&CK technique, or both.
type Event struct {
	Host      string `json:"host"`
	CVE       string `json:"cve,omitempty"`
	Technique string `json:"technique,omitempty"`
}

// A Recognition says what the events so far suggest.
type Recognition struct {
	Events int `json:"events"`
	// Goals and Next are the likeliest first.
	Goals []Intent `json:"goals"`
	Next  []Guess  `json:"next"`
	// Unexplained counts the events that fit no step in the network.
	Unexplained int `json:"unexplained"`
}

// An Intent is a goal with the chance that it is the attacker's.
type Intent struct {
	Asset       string  `json:"asset"`
	Hold        Hold    `json:"hold"`
	Probability float64 `json:"probability"`
}

// A Guess is a step with the chance that it comes next.
type Guess struct {
	Step
	Probability float64 `json:"probability"`
}
