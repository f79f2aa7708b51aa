package store

import (
	"context"
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/internal/store/publish"
)

func publishingTables() []string { return []string{"publications", "objects"} }

// A feedRow is an object with the report that it belongs to.
type feedRow struct {
	publish.Object
	report int64
}

func (t *Tx) feedRows(ctx context.Context, where string, arguments ...any) ([]feedRow, error) {
	query := `SELECT report, added, level, id, version, standing, blockable = 1, pattern, body FROM objects WHERE ` + where + ` ORDER BY added`
	return collect(ctx, t, query, arguments, func(r *feedRow) args {
		return args{&r.report, &r.Added, &r.Level, &r.ID, &r.Version, &r.Standing, &r.Blockable, &r.Pattern, &r.Body}
	})
}

// heldObjects returns a report's part of the feed.
func (t *Tx) heldObjects(ctx context.Context, report int64) ([]publish.Object, error) {
	rows, err := t.feedRows(ctx, `report = ?`, report)
	objects := make([]publish.Object, len(rows))
	for i, row := range rows {
		objects[i] = row.Object
	}
	return objects, err
}

// revokedIDs returns those of some ids that the feed has revoked.
func (t *Tx) revokedIDs(ctx context.Context, ids []string) (all []string, _ error) {
	for some := range slices.Chunk(ids, keysAtOnce) {
		found, err := column[string](ctx, t, `SELECT id FROM objects WHERE standing = ? AND id IN `+list(len(some)), append(args{int(publish.Revoked)}, argsOf(some)...)...)
		if err != nil {
			return nil, err
		}
		all = append(all, found...)
	}
	return all, nil
}

// planFeed takes the clock before it reads a report's rows, as until then another report's revocation may add to them.
func (t *Tx) planFeed(ctx context.Context, report int64, planner func([]publish.Object, int64) (publish.Plan, error)) (now int64, plan publish.Plan, err error) {
	if now, err = t.stamp(ctx); err != nil {
		return 0, plan, err
	}
	held, err := t.heldObjects(ctx, report)
	if err == nil {
		plan, err = planner(held, now)
	}
	return now, plan, err
}

// changeFeed carries out a plan. The new rows belong to a report, or to none if that is 0.
func (t *Tx) changeFeed(ctx context.Context, report int64, plan publish.Plan) error {
	if err := t.atRows(ctx, plan.Remove, `DELETE FROM objects`); err != nil {
		return err
	}
	if err := t.atRows(ctx, plan.Supersede, `UPDATE objects SET standing = ?`, int(publish.Superseded)); err != nil {
		return err
	}
	repeated, err := t.standingBehind(ctx, plan.Withdrawn)
	if err != nil {
		return err
	}
	var rows []feedRow
	for _, o := range slices.Concat(plan.Revoke, plan.Serve) {
		rows = append(rows, feedRow{o, report})
	}
	return t.addToFeed(ctx, append(rows, repeated...))
}

func (t *Tx) atRows(ctx context.Context, rows []int64, statement string, arguments ...any) error {
	for some := range slices.Chunk(rows, keysAtOnce) {
		all := slices.Clone(arguments)
		for _, added := range some {
			all = append(all, added)
		}
		if err := t.exec(ctx, statement+` WHERE added IN `+list(len(some)), all...); err != nil {
			return err
		}
	}
	return nil
}

// standingBehind returns live indicators with the patterns of revoked ones, one for each level. They are served again,
// as sensors and platforms know an indicator by its pattern, and would drop a value that another report still gives.
func (t *Tx) standingBehind(ctx context.Context, levels map[string]int) (all []feedRow, _ error) {
	for some := range slices.Chunk(slices.Sorted(maps.Keys(levels)), keysAtOnce) {
		rows, err := t.feedRows(ctx, `added IN (SELECT MAX(added) FROM objects WHERE pattern <> '' AND standing = ? AND pattern IN `+list(len(some))+` GROUP BY pattern, level, blockable)`,
			append(args{int(publish.Live)}, argsOf(some)...)...)
		if err != nil {
			return nil, err
		}
		for _, row := range rows {
			// One who could not see the revocation must not learn of it by this.
			row.Standing, row.Level = publish.Repeated, max(row.Level, levels[row.Pattern])
			all = append(all, row)
		}
	}
	return all, nil
}

// addToFeed adds rows to the feed, each with a millisecond of its own. The transaction must hold the clock.
func (t *Tx) addToFeed(ctx context.Context, rows []feedRow) error {
	var last int64
	if err := t.one(ctx, `UPDATE clock SET stamp = stamp + ? RETURNING stamp`, args{len(rows)}, &last); err != nil {
		return err
	}
	values := make([]args, len(rows))
	for i, r := range rows {
		added := last - int64(len(rows)-1-i)
		if r.Version == 0 {
			r.Version = added
		}
		values[i] = args{added, r.report, r.Level, r.ID, r.Type(), r.Version, int(r.Standing), bit(r.Blockable), r.Pattern, r.Body}
	}
	return t.insert(ctx, `objects (added, report, level, id, kind, version, standing, blockable, pattern, body)`, values)
}
