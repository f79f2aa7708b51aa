package mention

import "github.com/dossier-cti/dossier/intel"

// Kind is what a name stands for, as the models number it.
type Kind int

// The kinds. The tagger gives those before Shared.
const (
	None Kind = iota
	Malware
	Tool
	Actor
	Campaign
	Organisation
	// Shared is the name of an actor and of its malware.
	Shared
	Kinds = int(Shared) + 1
)

// Entity returns the kind of entity, or "" for None and Shared.
func (k Kind) Entity() intel.EntityKind {
	return [Kinds]intel.EntityKind{Malware: intel.Malware, Tool: intel.Tool, Actor: intel.Actor, Campaign: intel.Campaign, Organisation: intel.Organisation}[k]
}

// Family returns Malware for a tool, and else the kind: analysts disagree on where tools end and malware starts.
func (k Kind) Family() Kind {
	if k == Tool {
		return Malware
	}
	return k
}

// The tagger's labels are 0 outside a name, and two for each kind.
const (
	Outside = 0
	Labels  = 2*int(Shared) - 1
)

// Begin returns the label of a name's first token.
func (k Kind) Begin() int { return 2*int(k) - 1 }

// Inside returns the label of a name's other tokens.
func (k Kind) Inside() int { return 2 * int(k) }

func kindOf(label int) Kind { return Kind((label + 1) / 2) }

// Chances holds a probability for each kind.
type Chances [Kinds]float32

func (c Chances) named() float32 {
	return c[Malware] + c[Tool] + c[Actor] + c[Campaign] + c[Organisation]
}

func (c *Chances) raise(other Chances) {
	for k, p := range other {
		c[k] = max(c[k], p)
	}
}
