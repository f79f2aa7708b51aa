package intel

import "time"

// A Profile is what the stored reports and ATT&CK say of one thing.
type Profile struct {
	Node
	Identity
	// Period covers the reports that mention it under any of its names.
	Period
	// Publishers counts those reports by their publishers, where they are known.
	Publishers map[string]int `json:"publishers,omitempty"`
	// Months counts those that are dated by when they were first published, such as "2024-03".
	Months map[string]int `json:"months,omitempty"`
	// Mentions quotes the newest of them.
	Mentions []Mention `json:"mentions"`
	Facets   []Facet   `json:"facets"`
}

// A Node is something that reports mention.
type Node struct {
	// Kind is an [EntityKind], an [ObservableKind], "technique" or "tactic".
	Kind string `json:"kind"`
	// Name is an observable's refanged value.
	Name string `json:"name"`
	// Role says whose an observable is, in one report.
	Role     string `json:"role,omitempty"`
	AttackID string `json:"attack_id,omitempty"`
}

// A Period counts reports, and gives the first and last of their dates of publication.
type Period struct {
	Reports int       `json:"reports"`
	First   time.Time `json:"first_published,omitzero"`
	Last    time.Time `json:"last_published,omitzero"`
}

// Include widens the period to a date, unless that is zero.
func (p *Period) Include(date time.Time) {
	if date.IsZero() {
		return
	}
	if p.First.IsZero() || date.Before(p.First) {
		p.First = date
	}
	if p.Last.IsZero() || date.After(p.Last) {
		p.Last = date
	}
}

// A Mention is a report's strongest evidence for a node.
type Mention struct {
	Node
	Citation
}

// A Facet holds the connections of one sort, such as the software that an actor uses.
type Facet struct {
	Verb RelationType `json:"verb"`
	// Incoming says that the other ends are the subjects of the verb.
	Incoming bool `json:"incoming"`
	// Family says what they are: "software", "attack" (ATT&CK's ids), "value" (observables), or another [EntityKind].
	Family string `json:"family"`
	// Total counts the connections, of which a limit may leave out those with the fewest reports.
	Total       int          `json:"total"`
	Connections []Connection `json:"connections"`
}

// The verbs of ATT&CK's own structure, which no report's [Relation] has.
const (
	SubTechniqueOf RelationType = "subtechnique-of"
	Serves         RelationType = "serves"
)

// A Connection gathers the claims that join a profile's subject to one other node.
type Connection struct {
	Node
	// InAttack says that MITRE ATT&CK makes the claim.
	InAttack bool `json:"in_attack"`
	// Period covers the reports that make it.
	Period
	// Firmness counts those reports by how firmly they make it.
	Firmness map[Firmness]int `json:"firmness,omitempty"`
	// Claims quotes some of them: the firmest first, and then the newest.
	Claims []Claim `json:"claims,omitempty"`
}

// A Claim is a relation as one report gives it, in its own names and words.
type Claim struct {
	Source     Node     `json:"source"`
	Target     Node     `json:"target"`
	Firmness   Firmness `json:"firmness"`
	Confidence float64  `json:"confidence"`
	Citation
}
