package intel

import "crypto/sha256"

// A Reply is what a knowledge base says to a question.
type Reply struct {
	Question string    `json:"question"`
	Form     ReplyForm `json:"form"`
	// Answers starts with the best. It is empty if the knowledge base does not say.
	Answers []Answer `json:"answers"`
	// More counts the answers that a limit left out.
	More int `json:"more,omitempty"`
	// Note says what else was left out, such as undated reports.
	Note string `json:"note,omitempty"`
	// Summary is a language model's short answer, if one was asked, and LLM tells how that went.
	Summary []Statement   `json:"summary,omitempty"`
	LLM     *Consultation `json:"llm,omitempty"`
}

// A Statement is a sentence that a language model wrote, with the evidence that it was checked against.
type Statement struct {
	Text     string     `json:"text"`
	Evidence []Citation `json:"evidence"`
}

// ReplyForm says how a reply's answers stand to each other.
type ReplyForm string

// The forms of reply.
const (
	// Fact has answers that are rivals.
	Fact ReplyForm = "fact"
	// List has answers that all hold.
	List ReplyForm = "list"
	// Count has a number as its first answer, and then what was counted.
	Count ReplyForm = "count"
)

// An Answer is a name, value or short phrase, with its grounds.
type Answer struct {
	Text string `json:"text"`
	// Kind is a [Node]'s, if the answer is known to be one.
	Kind string `json:"kind,omitempty"`
	// AttackID is set for what ATT&CK lists.
	AttackID string `json:"attack_id,omitempty"`
	// Detail says a little more of it, such as whose an address is.
	Detail string `json:"detail,omitempty"`
	// Reports counts the reports whose claims give it, near-copies once. It is 0 for an answer that was read in a passage.
	Reports int `json:"reports,omitempty"`
	// Confidence is the chance that it is right, from 0 to 1.
	Confidence float64 `json:"confidence"`
	// Evidence is never empty. It starts with the strongest quotation of a report, if there is any.
	Evidence []Citation `json:"evidence"`
	// How holds an attacker's techniques, software and CVEs, for a question that ends in "and how?".
	How []Answer `json:"how,omitempty"`
}

// Stored reports whether the citation quotes a stored report. Otherwise it states
// what ATT&CK or a CVE's record says, has their id as its Report, and has no offsets into any text.
func (c Citation) Stored() bool { return len(c.Report) == 2*sha256.Size }
