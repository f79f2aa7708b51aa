package intel

import "time"

// An UploadState says how far an upload has come.
type UploadState string

// The states. The first two pass, and the rest are final.
const (
	UploadWaiting UploadState = "waiting"
	UploadWorking UploadState = "working"
	UploadStored  UploadState = "stored"
	// UploadKnown says that its report was stored before.
	UploadKnown UploadState = "known"
	// UploadWithheld says that its report is marked above the viewer's clearance.
	UploadWithheld UploadState = "withheld"
	UploadFailed   UploadState = "failed"
)

// An Upload is a report that was left to the workers, with what has become of it.
type Upload struct {
	// SHA256 is its id, and that of its report.
	SHA256   string      `json:"sha256"`
	Name     string      `json:"name"`
	Accepted time.Time   `json:"accepted"`
	State    UploadState `json:"state" enum:"waiting,working,stored,known,withheld,failed"`
	// Reason explains the states failed and withheld.
	Reason string `json:"reason,omitempty"`
	// Report is set in the states stored and known.
	Report *Entry `json:"report,omitempty"`
}

// Pending reports whether its state will change by itself.
func (u Upload) Pending() bool { return u.State == UploadWaiting || u.State == UploadWorking }
