package intel

import "time"

// An Entry describes a report in a knowledge base.
type Entry struct {
	// The source's SHA256 is the report's id.
	Source
	Metadata
	Added time.Time `json:"added"`
	// Changed is when it was last stored, analysed or reviewed. No two changes have the same
	// time, and none becomes visible after a later one, so a reader can resume from it.
	Changed time.Time `json:"changed"`
	// Reviewed is the report's: when an analyst marked it as reviewed, if it still is.
	Reviewed time.Time `json:"reviewed,omitzero"`
	// Analysis is the number of the current analysis, from 1.
	Analysis int `json:"analysis"`
	// Findings counts those that are kept, after review.
	Findings int    `json:"findings"`
	Copies   []Copy `json:"near_copies,omitempty"`
}

// A Stage is how far the work on a stored report has come. A published one need not be marked as reviewed.
type Stage string

// The stages.
const (
	StageUnreviewed Stage = "unreviewed"
	StageReviewed   Stage = "reviewed"
	StagePublished  Stage = "published"
)

// ShortID returns the start of a report's id, by which users name it.
func ShortID(sha256 string) string { return sha256[:min(len(sha256), 12)] }

// A Copy is another report with much the same text, such as the PDF of a page.
type Copy struct {
	SHA256 string `json:"sha256"`
	Title  string `json:"title,omitempty"`
	// Similarity is the estimated share of the longer text that the shorter has too, in per cent.
	Similarity int `json:"similarity"`
}

// A Hit is a report that a search found.
type Hit struct {
	Entry
	// Passage is the part of its text that has the most of the query.
	Passage Evidence `json:"passage"`
}

// A Citation is a passage with the stored report that it stands in.
type Citation struct {
	// Report is the report's id.
	Report string `json:"report"`
	Metadata
	Evidence
	// Versions holds those that a cited CVE's record names, so that one of four parts is not defanged as an address.
	Versions []string `json:"-"`
}
