package intel

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
)

// A Finding holds what every claim in a Report has: an id, evidence and a verdict.
type Finding struct {
	// ID follows from the finding's content, so it is the same in every analysis.
	ID string `json:"id"`
	// Confidence is from 0 to 1.
	Confidence float64 `json:"confidence"`
	// Method names the rule or model that made the finding.
	Method string `json:"method"`
	// SetAside is the reason why the finding is left out of the result, or empty if it is kept.
	SetAside string `json:"set_aside,omitempty"`
	// Review is what analysts have said of it, in a stored report.
	Review ReviewState `json:"review,omitempty"`
	// Evidence is never empty, and starts with the strongest.
	Evidence []Evidence `json:"evidence"`
}

// Kept reports whether the finding is part of the result.
func (f Finding) Kept() bool { return f.SetAside == "" }

// Kept returns the findings that were not set aside.
func Kept[T interface{ Kept() bool }](findings []T) []T {
	kept := make([]T, 0, len(findings))
	for _, f := range findings {
		if f.Kept() {
			kept = append(kept, f)
		}
	}
	return kept
}

// FindingID derives an id from a finding's kind and the values that identify it.
func FindingID(kind string, values ...string) string {
	sum := sha256.Sum256([]byte(strings.Join(values, "\x00")))
	return kind + "-" + hex.EncodeToString(sum[:10])
}
