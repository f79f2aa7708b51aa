package intel

// EntityKind says what an entity is.
type EntityKind string

// The kinds of entity.
const (
	Malware       EntityKind = "malware"
	Tool          EntityKind = "tool"
	Actor         EntityKind = "actor"
	Campaign      EntityKind = "campaign"
	Country       EntityKind = "country"
	Region        EntityKind = "region"
	Sector        EntityKind = "sector"
	Organisation  EntityKind = "organisation"
	System        EntityKind = "system"
	Vulnerability EntityKind = "vulnerability"
	Mitigation    EntityKind = "mitigation"
)

// An Entity is a named thing in a report, with all of its mentions as evidence.
type Entity struct {
	Finding
	Kind EntityKind `json:"kind"`
	Name string     `json:"name"`
	// Aliases holds the other names that this report uses for it, and no more:
	// tools that merge by alias would join actors that only a catalogue equates.
	Aliases []string `json:"aliases,omitempty"`
	// Code is a country's ISO 3166 alpha-2 code, or a sector's STIX term.
	Code string `json:"code,omitempty"`
	// Attack is set when ATT&CK has an entry under one of its names.
	Attack *AttackRef `json:"attack,omitempty"`
}

// RelationType is the verb of a relation, as STIX spells it.
type RelationType string

// The types of relation.
const (
	Uses         RelationType = "uses"
	Targets      RelationType = "targets"
	Exploits     RelationType = "exploits"
	Indicates    RelationType = "indicates"
	AttributedTo RelationType = "attributed-to"
	Mitigates    RelationType = "mitigates"
)

// A Relation joins two kept findings, which it names by their ids.
type Relation struct {
	Finding
	Source string       `json:"source"`
	Type   RelationType `json:"type"`
	Target string       `json:"target"`
}
