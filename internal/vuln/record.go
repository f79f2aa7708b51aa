// Package vuln is the model of a vulnerability. A [Record] is what a source
// states, a [Reading] is what is inferred from its description, and an
// [Operator] is the two together as a step that a planner can take.
package vuln

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/internal/lazy"
)

// A Source is the format that a record came in.
type Source string

// The sources.
const (
	CVE5 Source = "cve5"
	NVD  Source = "nvd"
	OSV  Source = "osv"
	// Plain is an id with a description, and nothing else.
	Plain Source = "plain"
)

// A Record is what one source states about one vulnerability. What it leaves out is empty.
type Record struct {
	// ID is the source's own: a CVE id, or that of an OSV advisory.
	ID string `json:"id"`
	// Aliases are other ids of the same vulnerability.
	Aliases []string `json:"aliases,omitempty"`
	Source  Source   `json:"source"`
	// Rejected is set for a rejected CVE and a withdrawn advisory.
	Rejected  bool      `json:"rejected,omitempty"`
	Published time.Time `json:"published,omitzero"`
	Modified  time.Time `json:"modified,omitzero"`

	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	// Configuration says in words which settings expose the flaw.
	Configuration string `json:"configuration,omitempty"`

	// Affected are alternatives, and Unaffected the exceptions to them.
	Affected   []Affected `json:"affected,omitempty"`
	Unaffected []Affected `json:"unaffected,omitempty"`

	// The CVSS vectors, as the source writes them. CVSS3 is of version 3.0 or 3.1.
	CVSS2 string `json:"cvss2,omitempty"`
	CVSS3 string `json:"cvss3,omitempty"`
	CVSS4 string `json:"cvss4,omitempty"`
	// CWE holds ids such as "CWE-79", the primary one first.
	CWE []string `json:"cwe,omitempty"`

	// Raw is the record's JSON as it was read.
	Raw []byte `json:"-"`
}

// Subjects returns the ids of the operators that the record adds to: its CVEs, or else its own.
func (r *Record) Subjects() []string {
	if IsCVE(r.ID) {
		return []string{r.ID}
	}
	cves := slices.DeleteFunc(slices.Clone(r.Aliases), func(id string) bool { return !IsCVE(id) })
	if len(cves) == 0 {
		return []string{r.ID}
	}
	slices.Sort(cves)
	return slices.Compact(cves)
}

// AddVector keeps a CVSS vector of any version, unless the record has one of that version.
func (r *Record) AddVector(vector string) {
	vector = strings.TrimSpace(vector)
	_, notVersion3 := ParseVector(vector)
	switch {
	case MetricOf(vector, "VC") != "":
		r.CVSS4 = cmp.Or(r.CVSS4, vector)
	case MetricOf(vector, "Au") != "":
		r.CVSS2 = cmp.Or(r.CVSS2, vector)
	case notVersion3 == nil:
		r.CVSS3 = cmp.Or(r.CVSS3, vector)
	}
}

// Supersedes reports whether an edition that has just been read takes the place of a kept one: unless it is known to be older.
func Supersedes(read, kept time.Time) bool { return read.IsZero() || !read.Before(kept) }

var (
	cveID = lazy.Regexp(`^CVE-\d{4}-\d{4,19}$`)
	cweID = lazy.Regexp(`(?i)\bCWE[- ]?0*([1-9]\d{0,5})\b`)
)

// IsCVE reports whether an id, as [CleanID] gives it, is a CVE's.
func IsCVE(id string) bool { return cveID().MatchString(id) }

// CleanID returns a CVE id in capitals, and any other id as it is.
func CleanID(id string) string {
	id = strings.TrimSpace(id)
	if upper := strings.ToUpper(id); IsCVE(upper) {
		return upper
	}
	return id
}

// NewestFirst orders CVEs by their years and numbers, from the highest down. Other ids follow.
func NewestFirst(a, b string) int {
	year := func(id string) string {
		if !IsCVE(id) {
			return ""
		}
		return id[:len("CVE-2024")]
	}
	return cmp.Or(strings.Compare(year(b), year(a)), len(b)-len(a), strings.Compare(b, a))
}

// FindCWE returns the first CWE id in a text, or "".
func FindCWE(text string) string {
	if m := cweID().FindStringSubmatch(text); m != nil {
		return "CWE-" + m[1]
	}
	return ""
}
