package dossier_test

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// BenchmarkReview times a report with 2,000 indicators. It adds that to the knowledge base in $DOSSIER_BENCH_DB, or else to a new one.
func BenchmarkReview(b *testing.B) {
	var text strings.Builder
	text.WriteString(example(b) + "\n## SLATEFINCH indicators of compromise\n\n")
	for i := range 2000 {
		fmt.Fprintf(&text, "- relay-%d[.]example\n", i)
	}
	d := newDesk(b, cmp.Or(os.Getenv("DOSSIER_BENCH_DB"), storetest.File(b))).open(text.String(), "")
	values := intel.Kept(d.review().Report.Observables)
	b.Run("open", func(b *testing.B) {
		for b.Loop() {
			d.review()
		}
	})
	b.Run("poll", func(b *testing.B) {
		for b.Loop() {
			_, err := d.base.ReviewSince(b.Context(), d.report, d.seen)
			check(b, err)
		}
	})
	b.Run("reject", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			d.edit(storetest.Reject(values[i%len(values)].ID))
		}
	})
	var all []intel.Edit
	for _, o := range values {
		all = append(all, intel.Edit{Action: intel.EditAccept, Finding: o.ID})
	}
	b.Run("accept-all", func(b *testing.B) {
		for b.Loop() {
			d.edit(all...)
			b.StopTimer()
			d.edit(intel.Edit{Action: intel.EditUndo})
			b.StartTimer()
		}
	})
	d.edit(all...)
	b.Run("reject-after-accepting-all", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			d.edit(storetest.Reject(values[i%len(values)].ID))
		}
	})
}
