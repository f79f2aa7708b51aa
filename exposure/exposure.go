// Package exposure holds the result of asking how CVEs expose a network. It imports nothing of ours.
package exposure

import "time"

// A Result says which assets that matter can be reached, by which paths, and what to fix first.
type Result struct {
	Network string    `json:"network"`
	Time    time.Time `json:"time"`
	// Stock is what the knowledge base held. A CVE that it lacks is known only where a scanner reported it.
	Stock       Stock       `json:"stock"`
	Inventories []Inventory `json:"inventories"`
	// Assumptions say what was taken to hold where the files are silent.
	Assumptions []string `json:"assumptions"`
	// Threat is set if paths use only what it is known to exploit.
	Threat *Threat `json:"threat,omitempty"`
	// WhatIf is set if the result is of a changed network.
	WhatIf *Trial `json:"what_if,omitempty"`

	Totals Totals `json:"totals"`
	Goals  []Goal `json:"goals"`
	// Fixes are in the order in which to make them.
	Fixes []Fix `json:"fixes"`
	// Recognition is set if events were observed.
	Recognition *Recognition `json:"recognition,omitempty"`
	// Assets are the worst first.
	Assets []Asset `json:"assets"`
}

// Totals count over all assets.
type Totals struct {
	Assets  int `json:"assets"`
	Reached int `json:"reached"`
	// Unlisted counts the assets of which no inventory lists any software or flaw.
	Unlisted int `json:"unlisted"`
	Counts
	// Software counts installed products, and Unchecked those of which the stored CVEs cannot tell all.
	Software  int `json:"software"`
	Unchecked int `json:"unchecked"`
	// Gap is the most common reason for that, and GapCount for how many it is.
	Gap      string `json:"gap,omitempty"`
	GapCount int    `json:"gap_count,omitempty"`
}

// Stock counts the CVEs and advisories in a knowledge base.
type Stock struct {
	CVEs int `json:"cves"`
	// Newest is the latest change that any of their records states.
	Newest time.Time `json:"newest,omitzero"`
}

// An Inventory is a file that was read.
type Inventory struct {
	File string `json:"file"`
	// Format is a name such as "nmap" or "CycloneDX".
	Format   string `json:"format"`
	Assets   int    `json:"assets"`
	Software int    `json:"software"`
	Findings int    `json:"findings"`
}

// A Threat is an actor, a piece of malware or a report, with the CVEs that it is known to exploit.
type Threat struct {
	Name string   `json:"name"`
	CVEs []string `json:"cves"`
}

// A Trial is a list of changes, and what they do to each goal.
type Trial struct {
	Changes []string `json:"changes"`
	Shifts  []Shift  `json:"shifts"`
}

// A Shift holds the cost of the cheapest path to a goal without the changes and with them. Nil means that there is none.
type Shift struct {
	Asset  string `json:"asset"`
	Hold   Hold   `json:"hold"`
	Before *int   `json:"before"`
	After  *int   `json:"after"`
}
