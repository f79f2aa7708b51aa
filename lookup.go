package dossier

import (
	"context"
	"errors"

	"github.com/dossier-cti/dossier/intel"
)

// Known is all that a text stands for. A document's hash, say, may be both a report's id and another's indicator.
type Known struct {
	CVEs     []*CVE
	Profiles []intel.Profile
	// Report and its Entry are set if the text names a stored report.
	Report *intel.Report
	Entry  intel.Entry
}

// Lookup joins [Base.CVEs], [Base.Profiles] and [Base.Find]. It fails with [ErrNoReport] if none of them knows the text.
func (b *Base) Lookup(ctx context.Context, text string, options ProfileOptions) (known Known, err error) {
	if known.Profiles, err = b.Profiles(ctx, text, options); err != nil {
		return known, err
	}
	if known.CVEs, err = b.CVEs(ctx, text); err != nil {
		return known, err
	}
	if known.Entry, err = b.Find(ctx, text); err == nil {
		known.Report, err = b.Report(ctx, known.Entry.SHA256)
	} else if errors.Is(err, ErrNoReport) && len(known.Profiles)+len(known.CVEs) > 0 {
		err = nil
	}
	return known, err
}
