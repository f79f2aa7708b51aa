package exposure

import "strings"

// A Status says whether a CVE affects an asset.
type Status string

// The statuses. Paths lead through Unknown as through Affected, and are then not certain.
const (
	Affected    Status = "affected"
	Unknown     Status = "unknown"
	NotAffected Status = "not-affected"
)

// After starts an upgrade for which records name only the last affected version: ">7.0.15" is any later one.
const After = ">"

// Software is a product or package that an inventory lists.
type Software struct {
	Vendor  string `json:"vendor,omitempty"`
	Name    string `json:"name"`
	Version string `json:"version,omitempty"`
	CPE     string `json:"cpe,omitempty"`
	PURL    string `json:"purl,omitempty"`
	// Ecosystem is a package's registry or distribution, where no PURL gives it: "npm", "debian 12".
	Ecosystem string `json:"ecosystem,omitempty"`
	// Source is the package that a distribution built it from, as "name" or "name@version".
	Source string `json:"source,omitempty"`
	// Guessed says that it was told from outside, as by a banner.
	Guessed bool `json:"guessed,omitempty"`
	// Scanned says that a scanner has compared this package with its ecosystem's advisories.
	Scanned bool `json:"scanned,omitempty"`
	// Check says that a scanner named no product, so Name is the title of its check.
	Check bool `json:"check,omitempty"`
	// Port is where it listens, or 0 if the inventory does not say. Any allowed connection may then reach it.
	Port int `json:"port,omitempty"`
}

// ShortName is the name as people say it: a Maven package's without its group.
func (s Software) ShortName() string {
	if group, artifact, ok := strings.Cut(s.Name, ":"); ok && strings.Contains(group, ".") && !strings.ContainsAny(s.Name, " /") {
		return artifact
	}
	return s.Name
}

// Unchecked is software of which the stored CVEs cannot tell all. That it has no verdict does not make it safe.
type Unchecked struct {
	Software Software `json:"software"`
	Why      string   `json:"why"`
}

// A Verdict says whether one CVE affects one piece of software on an asset, and why.
type Verdict struct {
	// CVE is a CVE's id, or that of an advisory or a scanner's check that has none.
	CVE string `json:"cve"`
	// Aliases are the ids that advisories and the scanner give it.
	Aliases  []string `json:"aliases,omitempty"`
	Status   Status   `json:"status"`
	Why      string   `json:"why"`
	Software Software `json:"software"`
	// Unlikely says that it is unknown, but that the version speaks against it.
	Unlikely bool `json:"unlikely,omitempty"`
	// FixedIn is the first later version that is not affected, if a source gives one.
	FixedIn string `json:"fixed_in,omitempty"`
	// Upgrade is a version that removes it together with the software's other flaws that have a fix, if one is known. It may start with [After].
	Upgrade string `json:"upgrade,omitempty"`
	// ReportedBy names the scanner that found it. It is empty for a match with the stored CVEs alone.
	ReportedBy string `json:"reported_by,omitempty"`

	Title string `json:"title,omitempty"`
	// Score is the CVSS base score. ScoreEstimated says that no source gives one.
	Score          float64 `json:"score"`
	ScoreEstimated bool    `json:"score_estimated,omitempty"`
	KEV            bool    `json:"kev,omitempty"`
	// EPSS is the chance of exploitation within 30 days, or 0 if it is not stored.
	EPSS  float64  `json:"epss,omitempty"`
	Gains []string `json:"gains"`
	// GainAssumed says that the CVE states no gain, so Gains follow from its weakness and CVSS impact.
	GainAssumed bool `json:"gain_assumed,omitempty"`
}
