package intel

// EditAction is what an [Edit] does. The words are stored.
type EditAction string

// The actions. [Edit] shows the fields that each takes.
const (
	EditAccept   EditAction = "accept"
	EditReject   EditAction = "reject"
	EditRestore  EditAction = "restore"
	EditRetype   EditAction = "retype"
	EditRename   EditAction = "rename"
	EditMerge    EditAction = "merge"
	EditSplit    EditAction = "split"
	EditUncite   EditAction = "remove-evidence"
	EditAdd      EditAction = "add"
	EditUndo     EditAction = "undo"
	EditRedo     EditAction = "redo"
	EditReviewed EditAction = "reviewed"
	EditReopen   EditAction = "reopen"
	// EditMark stands only in a history, for a new TLP marking.
	EditMark EditAction = "mark"
)

// An Edit is one thing that an analyst does to a report. Each action takes these fields, and ID is a finding's id:
//
//	{"action": "accept", "finding": ID}
//	{"action": "reject", "finding": ID, "reason": "a sinkhole"}      the reason is optional
//	{"action": "restore", "finding": ID}                             a benign or cited value becomes the attacker's, or takes "role"
//	{"action": "retype", "finding": ID, "kind": "tool"}              an entity's or an observable's kind
//	{"action": "retype", "finding": ID, "role": "victim"}
//	{"action": "retype", "finding": ID, "technique": "T1059.001"}
//	{"action": "retype", "finding": ID, "relation": "drops"}
//	{"action": "rename", "finding": ID, "name": "Copper Wren"}       an entity's name, or an observable's value
//	{"action": "merge", "finding": ID, "into": ID}                   two entities
//	{"action": "split", "finding": ID, "name": "UNC9204"}            an alias with its mentions; "kind" is optional
//	{"action": "split", "finding": ID, "mentions": [SPAN], "name": "Wren Loader"}
//	{"action": "remove-evidence", "finding": ID, "span": SPAN}       the evidence whose match that is
//	{"action": "add", "span": SPAN, "kind": "malware"}               an entity; "name" defaults to the selected words
//	{"action": "add", "span": SPAN, "kind": "observable"}            a value; also "domain" and the like, and optionally "role" and "name"
//	{"action": "add", "span": SPAN, "technique": "T1566.001"}
//	{"action": "add", "span": SPAN, "source": ID, "relation": "uses", "target": ID}
//	{"action": "undo"}                                               one's last step, or with "step" another of one's own
//	{"action": "redo"}                                               takes back one's last undo
//	{"action": "reviewed"}                                           marks the report as reviewed
//	{"action": "reopen"}
//
// A SPAN is {"start": 120, "end": 131}, in bytes of the document's text. A step of the flow can be accepted or rejected.
// An id follows from a finding's content, so a new kind, name or technique gives a new id, and so to its relations.
type Edit struct {
	Action  EditAction `json:"action"`
	Finding string     `json:"finding,omitempty"`
	Reason  string     `json:"reason,omitempty"`
	// Kind is an [EntityKind], an [ObservableKind], or "observable" for the kind that the value's shape shows.
	Kind      string       `json:"kind,omitempty"`
	Name      string       `json:"name,omitempty"`
	Role      Role         `json:"role,omitempty"`
	Technique string       `json:"technique,omitempty"`
	Relation  RelationType `json:"relation,omitempty"`
	Source    string       `json:"source,omitempty"`
	Target    string       `json:"target,omitempty"`
	Into      string       `json:"into,omitempty"`
	Span      *Span        `json:"span,omitempty"`
	// Quote, if set, must be the text of Span. It guards against offsets that were not counted in bytes.
	Quote    string `json:"quote,omitempty"`
	Mentions []Span `json:"mentions,omitempty"`
	// Step is the revision of a [ReviewStep].
	Step int64 `json:"step,omitempty"`
	// OnlyHere keeps a rejection or a name from being remembered for later reports.
	OnlyHere bool `json:"only_here,omitempty"`
}

// A StepKey tells which of an analyst's windows or programs a step comes from, and which of its steps it is.
type StepKey struct {
	// Window is made up by its sender. Steps from another window conflict as another analyst's would.
	Window string `json:"window"`
	// Number is new for each step, so that one which is sent again, after its answer was lost, is made once.
	Number int64 `json:"number"`
}

// A Joint is a relation that two findings may have.
type Joint struct {
	Source   string       `json:"source"`
	Relation RelationType `json:"relation"`
	Target   string       `json:"target"`
}

// A KnownTechnique is one of ATT&CK's techniques, for an analyst to choose.
type KnownTechnique struct {
	AttackRef
	// Parent is the name of the technique that a sub-technique belongs to.
	Parent  string   `json:"parent,omitempty"`
	Tactics []string `json:"tactics"`
}
