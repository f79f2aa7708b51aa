package intel

// RelationType is the verb of a relation, as STIX spells it.
type RelationType string

// The types of relation. Any threat may exploit a vulnerability; STIX says "targets" for all but malware.
const (
	Uses             RelationType = "uses"
	Targets          RelationType = "targets"
	Exploits         RelationType = "exploits"
	Drops            RelationType = "drops"
	Downloads        RelationType = "downloads"
	VariantOf        RelationType = "variant-of"
	CommunicatesWith RelationType = "communicates-with"
	AttributedTo     RelationType = "attributed-to"
	OriginatesFrom   RelationType = "originates-from"
	Indicates        RelationType = "indicates"
	Mitigates        RelationType = "mitigates"
)

// Firmness is how firmly the report itself makes a claim. A finding's
// confidence is another matter: the chance that Dossier has read the report rightly.
type Firmness string

// The degrees of firmness.
const (
	// Stated is said as a fact, or with high confidence.
	Stated Firmness = "stated"
	// Likely is hedged: "we believe", "with moderate confidence".
	Likely Firmness = "likely"
	// Possible is much hedged: "may", "with low confidence".
	Possible Firmness = "possible"
	// Implied follows from the report, though no one sentence says so.
	Implied Firmness = "implied"
)

// A Relation joins two kept findings, which it names by their ids.
type Relation struct {
	Finding
	Source   string       `json:"source"`
	Type     RelationType `json:"type"`
	Target   string       `json:"target"`
	Firmness Firmness     `json:"firmness"`
	// Hedge is the report's own words for its firmness, such as "with low confidence", if it has any.
	Hedge string `json:"hedge,omitempty"`
}
