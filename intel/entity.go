package intel

// EntityKind says what an entity is.
type EntityKind string

// The kinds of entity. Origin is the country that an attacker works from or for; a Country is a victim.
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
	Origin        EntityKind = "origin"
	Vulnerability EntityKind = "vulnerability"
	Mitigation    EntityKind = "mitigation"
)

// IsThreat reports whether the kind is malware, a tool, an actor or a campaign.
func (k EntityKind) IsThreat() bool { return k == Malware || k == Tool || k == Actor || k == Campaign }

// IsVictim reports whether a kept entity of the kind is something that was attacked.
func (k EntityKind) IsVictim() bool {
	return k == Country || k == Region || k == Sector || k == Organisation || k == System
}

// An Entity is a named thing in a report, with all of its mentions as evidence.
type Entity struct {
	Finding
	Kind EntityKind `json:"kind"`
	Name string     `json:"name"`
	// Aliases holds the other names that this report uses for it, and no more:
	// tools that merge by alias would join actors that only a catalogue equates.
	Aliases []string `json:"aliases,omitempty"`
	// Code is a country's ISO 3166 alpha-2 code, or a region's or sector's STIX term.
	Code string `json:"code,omitempty"`
	// Attack is set when ATT&CK has an entry under one of its names.
	Attack *AttackRef `json:"attack,omitempty"`
}
