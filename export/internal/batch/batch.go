// Package batch keeps what a document that is made of many reports must say of them.
package batch

import (
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
)

// A Batch describes some reports. Its zero value is ready for use.
type Batch struct {
	// Title and Publisher are the first report's.
	Title, Publisher string
	// Oldest and Newest bound the reports' dates. They are zero if none has one.
	Oldest, Newest time.Time

	originals            map[string]bool
	strictest            intel.TLP
	unmarked, unreviewed bool
}

// Add takes a report, and says whether it is more than a copy of an earlier one.
func (b *Batch) Add(report *intel.Report) (isNew bool) {
	doc := report.Document
	if b.originals == nil {
		// These may be parts of the report's text, all of which they would keep in memory.
		b.originals, b.Title, b.Publisher = map[string]bool{}, strings.Clone(caption.Title(doc)), strings.Clone(doc.Publisher)
	}
	b.strictest, b.unmarked, b.unreviewed = b.strictest.Stricter(doc.TLP), b.unmarked || doc.TLP == "", b.unreviewed || !report.IsReviewed()
	if doc.Published.After(b.Newest) {
		b.Newest = doc.Published
	}
	if !doc.Published.IsZero() && (b.Oldest.IsZero() || doc.Published.Before(b.Oldest)) {
		b.Oldest = doc.Published
	}
	isNew = !b.originals[doc.Source.SHA256]
	b.originals[doc.Source.SHA256] = true
	return isNew
}

// Len counts the reports, and copies of one file once.
func (b *Batch) Len() int { return len(b.originals) }

// Marking returns the strictest of the reports' as people write it, or "". One report's TLP:CLEAR does not release another that has none.
func (b *Batch) Marking() string {
	if b.strictest == intel.TLPClear && b.unmarked {
		return ""
	}
	return caption.Marking(b.strictest)
}

// Standing says whether an analyst has reviewed them all.
func (b *Batch) Standing() string { return caption.Standing(b.Len() > 0 && !b.unreviewed) }
