package store

import (
	"context"
	"database/sql"
	"slices"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// mentioned joins a mention "x" to its report "r".
const mentioned = ` FROM mentions x JOIN visible r ON r.id = x.report `

// Node returns a node as the latest report to be stored has it, or [ErrNotFound].
func (v *View) Node(ctx context.Context, key graph.Key) (n intel.Node, err error) {
	err = v.one(ctx, `SELECT x.kind, x.name`+mentioned+`WHERE x.node = ? ORDER BY x.report DESC LIMIT 1`, args{string(key)}, &n.Kind, &n.Name)
	return n, err
}

// Wholes returns the nodes that reports have a node as a part of, such as a host's URLs, up to a limit.
func (v *View) Wholes(ctx context.Context, key graph.Key, limit int) ([]graph.Key, error) {
	return column[graph.Key](ctx, v, `SELECT DISTINCT x.whole`+mentioned+`WHERE x.node = ? AND x.whole <> '' ORDER BY x.whole LIMIT ?`, string(key), limit)
}

// ValuesLike returns, in order, the nodes of the values that start and end with some texts, either of which may be empty.
// Without a prefix it reads the index of all values.
func (v *View) ValuesLike(ctx context.Context, prefix, suffix string) ([]graph.Key, error) {
	first := graph.Value + ":" + prefix
	query := `SELECT DISTINCT x.node` + mentioned + `WHERE x.node >= ? AND x.node < ? AND substr(x.node, length(x.node) + 1 - ?) = ? ORDER BY x.node`
	return column[graph.Key](ctx, v, query, first, first+string(utf8.MaxRune), utf8.RuneCountInString(suffix), suffix)
}

// Gists returns, for each of some reports by its id, the nodes of some kinds that it mentions, in the order of its text. Aliases are left out.
func (v *View) Gists(ctx context.Context, kinds []intel.EntityKind, sha256s ...string) (map[string][]intel.Node, error) {
	gists := map[string][]intel.Node{}
	for some := range slices.Chunk(sha256s, keysAtOnce) {
		query := `SELECT r.sha256, x.kind, x.name` + mentioned + `WHERE r.sha256 IN ` + list(len(some)) + ` AND x.kind IN ` + list(len(kinds)) + ` AND x.whole = '' ORDER BY x.match_from, x.node`
		err := v.each(ctx, query, append(argsOf(some), argsOf(kinds)...), func(rows *sql.Rows) error {
			var id string
			var n intel.Node
			err := rows.Scan(&id, &n.Kind, &n.Name)
			gists[id] = append(gists[id], n)
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	return gists, nil
}
