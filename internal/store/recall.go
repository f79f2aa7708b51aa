package store

import (
	"context"
	"database/sql"
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// A value that one review rejects is set aside in other reports. That is no part of their analyses, but a layer
// between those and their logs. So it takes no model to give or take back, and changes in the commit that causes it.

// recalledReason stands where the review may not be named.
const recalledReason = "rejected in the review of another report"

// reasons returns why each of a report's recalled values is set aside. Markings
// change, so a review is named only while all who may read this report may read that one too.
func (v *View) reasons(ctx context.Context, id int64, level int) (map[graph.Key]string, error) {
	nodes, err := column[graph.Key](ctx, v, `SELECT node FROM recalled WHERE report = ?`, id)
	if err != nil || len(nodes) == 0 {
		return nil, err
	}
	reasons := withPlainReasons(nodes)
	query := `SELECT x.node, c.author, c.note, r.sha256 FROM recalled x JOIN corrected k ON k.value = x.node ` + toCorrection + `
		WHERE x.report = ? AND c.state = 'rejected' AND r.level <= ? AND r.id <> x.report ORDER BY c.stamp`
	err = v.each(ctx, query, args{id, level}, func(rows *sql.Rows) error {
		var node graph.Key
		var author, note, report string
		if err := rows.Scan(&node, &author, &note, &report); err != nil {
			return err
		}
		reasons[node] = review.WithReason("rejected by "+review.Who(author)+" in the review of report "+intel.ShortID(report), note)
		return nil
	})
	return reasons, err
}

// toCorrection joins a corrected value "k" to its correction "c" and the report "r" of that.
const toCorrection = `JOIN corrections c ON c.report = k.report AND c.node = k.node JOIN visible r ON r.id = c.report`

func withPlainReasons(nodes []graph.Key) map[graph.Key]string {
	reasons := map[graph.Key]string{}
	for _, node := range nodes {
		reasons[node] = recalledReason
	}
	return reasons
}

// rejected returns the values of an analysis that stand rejected in the other reviews which reach a report of some level.
// Only the very value counts: a rejected site may serve malware from one path, and a rejected URL says nothing of its host.
func (v *View) rejected(ctx context.Context, id int64, level int, analysis *intel.Report) (rejected []graph.Key, err error) {
	observables := intel.Kept(analysis.Observables)
	var nodes []graph.Key
	for _, o := range observables {
		nodes = append(nodes, review.Values(&o)...)
	}
	type value struct {
		kind string
		node graph.Key
	}
	type word struct {
		stamp int64
		state intel.ReviewState
	}
	last := map[value]word{}
	for some := range slices.Chunk(nodes, keysAtOnce) {
		query := `SELECT c.kind, k.value, c.stamp, c.state FROM corrected k ` + toCorrection + ` WHERE k.value IN ` + list(len(some)) + `
			AND r.id <> ? AND (r.level <= ? OR r.tlp = '') AND ` + remembered + ` ORDER BY c.stamp, c.node`
		err := v.each(ctx, query, append(argsOf(some), id, level), func(rows *sql.Rows) error {
			var of value
			var said word
			err := rows.Scan(&of.kind, &of.node, &said.stamp, &said.state)
			last[of] = said
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	// A file may have been spoken of under each of its hashes, and the last word holds.
	for _, o := range observables {
		var latest word
		for _, node := range review.Values(&o) {
			if said := last[value{string(o.Kind), node}]; said.stamp > latest.stamp {
				latest = said
			}
		}
		if latest.state == intel.Rejected {
			rejected = append(rejected, review.Values(&o)...)
		}
	}
	slices.Sort(rejected)
	return slices.Compact(rejected), nil
}

// anyCorrected spares a knowledge base without reviews the work of looking values up.
func (v *View) anyCorrected(ctx context.Context) (bool, error) {
	rows, err := column[int](ctx, v, `SELECT 1 FROM corrected LIMIT 1`)
	return len(rows) > 0, err
}

// due returns a report's state, the values that should be recalled in it, and whether those differ from the ones that are.
func (v *View) due(ctx context.Context, sha256 string) (s state, nodes []graph.Key, differ bool, err error) {
	if s, err = v.state(ctx, sha256); err == nil {
		nodes, err = v.rejected(ctx, s.id, s.level, s.analysis)
	}
	return s, nodes, !slices.Equal(nodes, slices.Sorted(maps.Keys(s.reasons))), err
}

// Recall sets aside in a report what other reviews have rejected since it was stored.
func (s *Store) Recall(ctx context.Context, sha256 string) (outcome Outcome, err error) {
	// Most reports need no change, and so no writer's turn.
	err = s.Read(ctx, Owner(""), func(v *View) (err error) {
		if outcome.Changed, err = v.anyCorrected(ctx); err == nil && outcome.Changed {
			_, _, outcome.Changed, err = v.due(ctx, sha256)
		}
		if err == nil {
			outcome.Entry, err = v.Entry(ctx, sha256)
		}
		return err
	})
	if err != nil || !outcome.Changed {
		return outcome, err
	}
	err = s.Write(ctx, func(t *Tx) (err error) {
		if _, _, err = t.lock(ctx, Owner(""), sha256); err == nil {
			outcome, err = t.outcome(ctx, sha256, true, t.recall(ctx, sha256))
		}
		return err
	})
	return outcome, err
}

// recall brings a report into line with the values that stand rejected. The clock must be held.
func (t *Tx) recall(ctx context.Context, sha256 string) error {
	s, nodes, differ, err := t.View(Owner("")).due(ctx, sha256)
	if err != nil || !differ {
		return err
	}
	before := s.reviewed()
	s.reasons = withPlainReasons(nodes)
	after := s.reviewed()
	if err := t.clear(ctx, s.id, "recalled"); err != nil {
		return err
	}
	if err := t.addRecalled(ctx, s.id, nodes); err != nil {
		return err
	}
	if err := t.changeGraph(ctx, s.id, before, after); err != nil {
		return err
	}
	stamp, err := t.stamp(ctx)
	if err != nil {
		return err
	}
	return t.describe(ctx, s.id, s.number, stamp, after)
}

func (t *Tx) addRecalled(ctx context.Context, id int64, nodes []graph.Key) error {
	rows := make([]args, len(nodes))
	for i, node := range nodes {
		rows[i] = args{id, string(node)}
	}
	return t.insert(ctx, `recalled (report, node)`, rows)
}

// spread follows a change in what one review says of some values, or in how far its word reaches. It revisits the
// reports in which they are set aside, and the near-copies of the reviewed one, since whoever reviewed one has reviewed all.
func (t *Tx) spread(ctx context.Context, teacher int64, values []graph.Key) error {
	var reached []string
	for some := range slices.Chunk(values, keysAtOnce) {
		sums, err := column[string](ctx, t, `SELECT sha256 FROM reports WHERE id <> ? AND id IN
			(SELECT other FROM copies WHERE report = ? UNION SELECT report FROM recalled WHERE node IN `+list(len(some))+`)`, append(args{teacher, teacher}, argsOf(some)...)...)
		if err != nil {
			return err
		}
		reached = append(reached, sums...)
	}
	slices.Sort(reached)
	for _, sum := range slices.Compact(reached) {
		if err := t.recall(ctx, sum); err != nil {
			return err
		}
	}
	return nil
}
