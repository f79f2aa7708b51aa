// Package exposure holds the result of asking how CVEs expose a network. It imports nothing of ours.
package exposure

// An Inventory is a file that was read.
type Inventory struct {
	File string `json:"file"`
	// Format is a name such as "nmap" or "CycloneDX".
	Format   string `json:"format"`
	Assets   int    `json:"assets"`
	Software int    `json:"software"`
	Findings int    `json:"findings"`
}
