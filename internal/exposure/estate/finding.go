package estate

import "github.com/dossier-cti/dossier/exposure"

// A Finding is what a scanner says of one piece of software. Assets of which it says the same share it.
type Finding struct {
	*Check
	Scanner  string
	Status   exposure.Status
	Why      string
	Software exposure.Software
	FixedIn  string
}

// A Check is a flaw as a scanner describes it.
type Check struct {
	// ID is a CVE's or an advisory's, or else the scanner's own, such as "nessus-10107".
	ID string
	// CVEs are those that it stands for. One check may cover hundreds.
	CVEs               []string
	Title, Description string
	// Vectors are of any version of CVSS. Of each version, the first counts.
	Vectors []string
	Score   float64
	CWE     []string
}
