package intel

import (
	"encoding/json"
	"time"
)

// PublicationState says whether other systems are served a report.
type PublicationState string

// The states.
const (
	Unpublished PublicationState = "unpublished"
	Published   PublicationState = "published"
	Retracted   PublicationState = "retracted"
)

// A Publication tells of the last time that a report was published or retracted.
type Publication struct {
	// Report is the report's id.
	Report string           `json:"report"`
	State  PublicationState `json:"state"`
	// Changed says that the report is published, and has been reviewed or analysed since.
	Changed bool      `json:"changed"`
	Time    time.Time `json:"time,omitzero"`
	// By is who did it. It is empty where a stricter marking retracted the report.
	By string `json:"by,omitempty"`
	// Revision and TLP are the report's at that time.
	Revision int64 `json:"revision,omitempty"`
	TLP      TLP   `json:"tlp,omitempty"`
	// Served counts the objects that this added to the feed, and Revoked those that it withdrew.
	Served  int `json:"served"`
	Revoked int `json:"revoked"`
}

// A PublishedObject is one version of a STIX object in the feed of published reports.
type PublishedObject struct {
	ID string
	// Version is when it was modified, or else created, or else added.
	Version time.Time
	// Added is when it entered the feed. No two have the same millisecond, and none becomes visible after a later one.
	Added time.Time
	JSON  json.RawMessage
}

// An ObjectQuery chooses published objects. All of its fields that are set must hold.
type ObjectQuery struct {
	// AddedAfter resumes from an object's Added.
	AddedAfter time.Time
	// IDs and Types list STIX ids and types, of which any one will do.
	IDs, Types []string
	// Blockable takes only the indicators that a machine may act on, and their revocations.
	Blockable bool
	Versions  Versions
	// Limit is how many to return. It defaults to 1,000.
	Limit int
}

// Versions chooses among an object's versions, by any field that is set. The zero value takes the last.
type Versions struct {
	All, First, Last bool
	At               []time.Time
}
