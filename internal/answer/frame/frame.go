// Package frame reads a question as a query on the graph: what is wanted, and how it is linked to which things.
//
// A question has a frame only if every word of it is accounted for. One that says more,
// such as "which backdoor did the fake invoice drop?", can be answered only from a report's text.
package frame

import (
	"context"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// A Frame is all that a question asks.
type Frame struct {
	Intent Intent
	// Subject is what an intent other than Links, Reports and Values is about, and what a question of yes or no is.
	Subject *Thing
	Want    Want
	// Conditions must all hold of an answer, or if Either is set, one of them.
	Conditions []Condition
	Either     bool
	// Victims lists groups of nodes. One report must say that one of each group was attacked.
	Victims [][]graph.Key
	// Among, if it is set, lists the only nodes that may answer.
	Among []graph.Key
	// Tactics, if it is set, lists the ids of those of which a technique must serve one, or software be able to.
	Tactics []string
	Period  Period

	// Closed says that it wants yes or no, Counted a number, and Single one thing.
	Closed, Counted, Single bool
	// How says that it also asks how each answer attacked.
	How bool
	// Anyone says that it asks "who", so malware will do where no actor is named.
	Anyone bool
}

// An Intent is a sort of question.
type Intent int

// The intents.
const (
	// Links wants the nodes that meet the conditions.
	Links Intent = iota
	// Reports wants the reports that mention the conditions' things.
	Reports
	// Values wants to know whether reports have the conditions' values, and whose they are.
	Values
	Definition
	Names
	// These three want parts of a CVE's record.
	Products
	Gains
	Severity
)

// A Verb is what a question says that one thing does to another.
type Verb int

// The verbs. Link is any connection at all.
const (
	Link Verb = iota
	Use
	Target
	Exploit
	Deliver
	Contact
	Behind
	Originate
	Mitigate
	Vary
	Refine
	mention
)

// A Role is a thing's place beside a verb.
type Role int

// The roles.
const (
	AnyRole Role = iota
	Agent
	Patient
)

// A Condition links an answer to a thing, which has a role.
type Condition struct {
	Thing
	Verb Verb
	Role Role
	// Nation says that the thing is a place, and stands for the groups that are from there.
	Nation bool
	// Excludes says that what meets it is no answer.
	Excludes bool
}

// A Thing is what a name in a question stands for.
type Thing struct {
	// Name is as it was typed.
	Name string
	// Senses starts with the likeliest.
	Senses []profile.Sense
	// Value is set if it is nothing but an address, a hash, a file's name or the like.
	Value *scan.Match
}

// Keys returns the nodes of all its senses.
func (t Thing) Keys() (keys []graph.Key) {
	for _, s := range t.Senses {
		keys = append(keys, s.Keys...)
	}
	return keys
}

// Is reports whether one of its senses is of one of some families.
func (t Thing) Is(families ...string) bool {
	return slices.ContainsFunc(t.Senses, func(s profile.Sense) bool { return slices.Contains(families, s.Keys[0].Family()) })
}

// A Period is a span of time. A zero end is open.
type Period struct{ From, Before time.Time }

// IsZero reports whether both ends are open.
func (p Period) IsZero() bool { return p.From.IsZero() && p.Before.IsZero() }

// Overlaps reports whether any of the time from one instant until before another is in the period.
func (p Period) Overlaps(from, before time.Time) bool {
	return before.After(p.From) && (p.Before.IsZero() || from.Before(p.Before))
}

// A Parser makes frames.
type Parser struct {
	Catalog *catalog.Catalog
	Names   *profile.Reader
	// Now is what "last year" is counted from.
	Now time.Time
}

// Parse returns a question's frame, or nil if no frame accounts for the whole of it.
func (p Parser) Parse(ctx context.Context, q *question.Question) (*Frame, error) {
	tokens, err := p.lex(ctx, q)
	if err != nil || len(tokens) == 0 {
		return nil, err
	}
	if s := (&sentence{tokens: tokens}); s.read() {
		return &s.Frame, nil
	}
	return nil, nil
}
