package vuln

import (
	"slices"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// Access is where an attacker must be.
type Access string

// The kinds of access.
const (
	Network  Access = "network"
	Adjacent Access = "adjacent"
	Local    Access = "local"
	Physical Access = "physical"
)

// Privileges are the rights that an attacker holds.
type Privileges string

// The levels of privilege.
const (
	NoPrivileges Privileges = "none"
	User         Privileges = "user"
	Admin        Privileges = "admin"
)

// An Operator is a vulnerability as a step in a plan: where it applies, what
// it needs and what it gives.
type Operator struct {
	ID          string    `json:"id"`
	Aliases     []string  `json:"aliases,omitempty"`
	Sources     []Source  `json:"sources"`
	Published   time.Time `json:"published,omitzero"`
	Modified    time.Time `json:"modified,omitzero"`
	Title       string    `json:"title,omitempty"`
	Description string    `json:"description"`
	// Configuration is the record's own account of the settings that expose the flaw.
	Configuration string `json:"configuration,omitempty"`

	// Affected are alternatives, and Unaffected the exceptions to them.
	Affected   []Affected `json:"affected"`
	Unaffected []Affected `json:"unaffected,omitempty"`
	// Settings must all be in force.
	Settings []string `json:"settings"`

	Access     Access     `json:"access"`
	Privileges Privileges `json:"privileges"`
	// UserAction says that a victim must open, click or visit something.
	UserAction bool `json:"user_action"`
	// Manipulates names the parameters, files or functions that the attacker acts on.
	Manipulates []string `json:"manipulates"`

	Gains []Gain `json:"gains"`
	// AsRoot says that the code which the attacker gets to run has the system's highest rights.
	AsRoot bool `json:"as_root,omitempty"`

	CVSS3      string   `json:"cvss3"`
	Score      float64  `json:"score"`
	CWE        []string `json:"cwe"`
	Techniques []string `json:"techniques"`

	Exploitation

	// Basis says where the value of each field came from.
	Basis map[Field]Basis `json:"basis"`
	// Evidence supports what was inferred.
	Evidence []Support `json:"evidence"`
	// LLM is set if a language model was asked to help.
	LLM *intel.Consultation `json:"llm,omitempty"`
}

// A Field is a part of an operator, by its key in JSON.
type Field string

// The fields that have a basis.
const (
	FieldAffected    Field = "affected"
	FieldVersions    Field = "versions"
	FieldPlatforms   Field = "platforms"
	FieldSettings    Field = "settings"
	FieldAccess      Field = "access"
	FieldPrivileges  Field = "privileges"
	FieldUserAction  Field = "user_action"
	FieldManipulates Field = "manipulates"
	FieldGains       Field = "gains"
	FieldAsRoot      Field = "as_root"
	FieldCVSS3       Field = "cvss3"
	FieldCWE         Field = "cwe"
	FieldTechniques  Field = "techniques"
)

// A Basis is where a value came from.
type Basis string

// The bases.
const (
	// Stated values are the record's own.
	Stated Basis = "stated"
	// Inferred values were read in the description.
	Inferred Basis = "inferred"
	// Assumed values stand in where the record has neither a value nor a description.
	Assumed Basis = "assumed"
	// Proposed values are a language model's, which were checked against the description.
	Proposed Basis = intel.MethodLLM
	// Corrected values are a user's.
	Corrected Basis = "corrected"
)

// Support is the evidence for one inferred value.
type Support struct {
	Field Field  `json:"field"`
	Value string `json:"value"`
	// Confidence is from 0 to 1. Only a model gives one; a rule does not.
	Confidence float64 `json:"confidence,omitempty"`
	Quotes     []Quote `json:"quotes,omitempty"`
	// In names the text that the quotes are from, unless that is the description.
	In string `json:"in,omitempty"`
}

// The other texts that can be quoted.
const (
	InTitle         = "title"
	InConfiguration = "configuration"
)

// A Quote is a part of the description.
type Quote struct {
	intel.Span
	Text string `json:"quote"`
}

// SetVector sets the CVSS vector, and what follows from it.
func (o *Operator) SetVector(v Vector) {
	o.CVSS3, o.Score = v.String(), v.Score()
	o.Access = map[string]Access{"N": Network, "A": Adjacent, "L": Local, "P": Physical}[v[AttackVector]]
	o.Privileges = map[string]Privileges{"N": NoPrivileges, "L": User, "H": Admin}[v[PrivilegesRequired]]
	o.UserAction = v[UserInteraction] == "R"
}

// Versions returns the versions and bounds that the operator names.
func (o *Operator) Versions() (versions []string) {
	for _, a := range slices.Concat(o.Affected, o.Unaffected) {
		versions = append(versions, a.Version, a.StartIncluding, a.StartExcluding, a.EndIncluding, a.EndExcluding)
	}
	return slices.DeleteFunc(versions, func(v string) bool { return v == "" })
}
