package exposure

// A Remedy is a kind of change.
type Remedy string

// The remedies.
const (
	// Patch removes CVEs from assets.
	Patch Remedy = "patch"
	// Block closes a connection.
	Block Remedy = "block"
	// Rotate ends the sharing of a credential.
	Rotate Remedy = "rotate"
	// Distrust ends a trust.
	Distrust Remedy = "distrust"
)

// A Fix is a change, with what it achieves once the fixes ranked before it are made.
type Fix struct {
	Remedy Remedy `json:"remedy"`
	// A patch brings Software on Assets to Version, if that is known, and so removes CVEs, of which the gravest is first. A version may start with [After].
	Assets   []string `json:"assets,omitempty"`
	Software string   `json:"software,omitempty"`
	Version  string   `json:"version,omitempty"`
	CVEs     []string `json:"cves,omitempty"`
	// Gravest is the verdict on that first one.
	Gravest *Verdict `json:"gravest,omitempty"`
	// Versions takes the place of Version where the installed versions need different ones. It gives the new for each old.
	Versions map[string]string `json:"versions,omitempty"`
	// Check says that Software is the title of a scanner's check, and Unconfirmed that every verdict on the CVEs is unknown.
	Check       bool `json:"check,omitempty"`
	Unconfirmed bool `json:"unconfirmed,omitempty"`
	// Unlikely says that the installed version speaks against every one of them.
	Unlikely bool `json:"unlikely,omitempty"`
	// From and To are the ends of a connection or a trust.
	From       string `json:"from,omitempty"`
	To         string `json:"to,omitempty"`
	Credential string `json:"credential,omitempty"`

	// Cuts are the goals to which no path is then left. A goal is named by its asset or, if that has several, as "asset (hold)".
	Cuts []string `json:"cuts"`
	// Hinders are the goals whose cheapest path then costs more.
	Hinders []string `json:"hinders"`
	// Further says that the goals are cut off already, so Cuts and Hinders name other assets.
	Further bool `json:"further,omitempty"`
	// OffPath says that no path is left to cut, but that the software is still affected.
	OffPath bool `json:"off_path,omitempty"`
	// WhatIf is the change that tries it, as the option of that name takes it.
	WhatIf string `json:"what_if"`
}
