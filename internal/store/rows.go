package store

import (
	"context"
	"math"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

const evidenceColumns = `quote_from, quote_to, match_from, match_to, page`

func withEvidence(row args, e intel.Evidence) args {
	return append(row, e.Start, e.End, e.Match.Start, e.Match.End, e.Page)
}

func (t *Tx) addGraph(ctx context.Context, id int64, reviewed *intel.Report) error {
	if err := t.addSuccessions(ctx, id, reviewed.Flow); err != nil {
		return err
	}
	mentions, claims := graph.Of(reviewed)
	if err := t.addMentions(ctx, id, mentions); err != nil {
		return err
	}
	return t.addClaims(ctx, id, 0, claims)
}

func (t *Tx) addMentions(ctx context.Context, id int64, mentions []graph.Mention) error {
	var rows []args
	for _, m := range mentions {
		rows = append(rows, withEvidence(args{id, string(m.Key), string(m.Whole), m.Kind, m.Name, m.Role}, m.Evidence))
	}
	return t.insert(ctx, `mentions (report, node, whole, kind, name, role, `+evidenceColumns+`)`, rows)
}

func (t *Tx) addClaims(ctx context.Context, id int64, first int, claims []graph.Claim) error {
	var rows []args
	for i, c := range claims {
		rows = append(rows, withEvidence(args{id, first + i, string(c.Source), string(c.Verb), string(c.Target), graph.Doubt(c.Firmness), int(math.Round(100 * c.Confidence))}, c.Evidence))
	}
	return t.insert(ctx, `claims (report, number, source, verb, target, firmness, confidence, `+evidenceColumns+`)`, rows)
}

// changeGraph writes only the rows in which two states of a report differ, as an edit seldom touches more than a few of thousands.
func (t *Tx) changeGraph(ctx context.Context, id int64, before, after *intel.Report) error {
	if !slices.Equal(graph.Successions(before.Flow), graph.Successions(after.Flow)) {
		if err := t.clear(ctx, id, "successions"); err != nil {
			return err
		}
		if err := t.addSuccessions(ctx, id, after.Flow); err != nil {
			return err
		}
	}
	oldMentions, oldClaims := graph.Of(before)
	mentions, claims := graph.Of(after)
	nodes, mentions := differing(oldMentions, mentions, func(m graph.Mention) graph.Key { return m.Key })
	for node := range nodes {
		if err := t.exec(ctx, `DELETE FROM mentions WHERE report = ? AND node = ?`, id, string(node)); err != nil {
			return err
		}
	}
	if err := t.addMentions(ctx, id, mentions); err != nil {
		return err
	}
	edges, claims := differing(oldClaims, claims, func(c graph.Claim) [3]string { return [3]string{string(c.Source), string(c.Verb), string(c.Target)} })
	for edge := range edges {
		if err := t.exec(ctx, `DELETE FROM claims WHERE source = ? AND verb = ? AND target = ? AND report = ?`, edge[0], edge[1], edge[2], id); err != nil {
			return err
		}
	}
	var next int
	if err := t.one(ctx, `SELECT COALESCE(MAX(number), -1) + 1 FROM claims WHERE report = ?`, args{id}, &next); err != nil {
		return err
	}
	return t.addClaims(ctx, id, next, claims)
}

// differing returns the keys under which two lists of rows differ, and the new rows under them.
func differing[T, K comparable](old, now []T, key func(T) K) (keys map[K]bool, rows []T) {
	counts := make(map[T]int, len(old))
	for _, row := range old {
		counts[row]--
	}
	for _, row := range now {
		counts[row]++
	}
	keys = map[K]bool{}
	for row, surplus := range counts {
		if surplus != 0 {
			keys[key(row)] = true
		}
	}
	return keys, slices.DeleteFunc(now, func(row T) bool { return !keys[key(row)] })
}
