package store

import (
	"context"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// EachReviewed gives a function every report that was marked as reviewed, in the order of their ids.
// Each is the analysis that its reviewer saw, since nobody has vouched for what a later one adds.
func (v *View) EachReviewed(ctx context.Context, use func(*intel.Report)) error {
	sums, err := column[string](ctx, v, `SELECT r.sha256 FROM visible r WHERE r.id IN (SELECT report FROM decisions) ORDER BY r.sha256`)
	for _, sum := range sums {
		log, err := v.log(ctx, sum)
		if err != nil {
			return err
		}
		signed := log.Signed()
		if signed == nil {
			continue
		}
		var a analysis
		var id int64
		query := `SELECT r.id, a.format, a.analysed, a.text, a.body FROM visible r JOIN analyses a ON a.report = r.id WHERE r.sha256 = ? AND a.number = ?`
		if err := v.one(ctx, query, args{sum, signed.Analysis}, &id, &a.format, &a.analysed, &a.text, &a.body); err != nil {
			return err
		}
		seen, err := v.session.store.codec.decode(a)
		if err != nil {
			return err
		}
		reasons, err := v.reasons(ctx, id, 0)
		if err != nil {
			return err
		}
		use(review.Apply(review.Recall(seen, reasons), log))
	}
	return err
}
