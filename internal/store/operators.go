package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"iter"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/internal/parallel"
	"github.com/dossier-cti/dossier/internal/product"
	"github.com/dossier-cti/dossier/internal/vuln"
)

// ErrNoCVE says that no record of a vulnerability is stored.
var ErrNoCVE = errors.New("no such CVE is stored; add records with dossier cve import or dossier cve sync")

// PutOperators stores operators by their ids, as made by a release. Nil stands for a rejected CVE. An id with no record is removed.
func (t *Tx) PutOperators(ctx context.Context, ids []string, operators map[string]*vuln.Operator, maker string) error {
	stamp, err := t.stamp(ctx)
	if err != nil {
		return err
	}
	type encoded struct {
		row  args
		keys []args
		err  error
	}
	var rows, keys []args
	for _, e := range parallel.Map(slices.Sorted(maps.Keys(operators)), func(id string) encoded {
		o := cmp.Or(operators[id], &vuln.Operator{ID: id})
		body, err := json.Marshal(o)
		e := encoded{row: args{id, bit(operators[id] == nil), milliseconds(o.Modified), stamp, maker, t.store.codec.pack(body)}, err: err}
		for _, key := range keysOf(o) {
			e.keys = append(e.keys, args{id, key})
		}
		return e
	}) {
		if rows, keys = append(rows, e.row), append(keys, e.keys...); e.err != nil {
			return e.err
		}
	}
	if err := t.replace(ctx, `operators (cve, rejected, modified, made, maker, body)`, ids, rows); err != nil {
		return err
	}
	return t.replace(ctx, `cve_keys (cve, name)`, ids, keys)
}

func keysOf(o *vuln.Operator) []string {
	var keys []string
	for _, id := range append([]string{o.ID}, o.Aliases...) {
		if !vuln.IsCVE(id) {
			keys = append(keys, aliasKey(id))
		}
	}
	// A product's ranges stand together.
	for i := range o.Affected {
		if a := &o.Affected[i]; i == 0 || a.Name() != o.Affected[i-1].Name() || a.CPE != o.Affected[i-1].CPE {
			keys = append(keys, productKeys(a)...)
		}
	}
	keys = append(keys, ecosystemKeys(o)...)
	slices.Sort(keys)
	return slices.Compact(keys)
}

// ecosystemKeys show which of OSV's ecosystems have been imported. An advisory on several may have come with any, and shows none.
func ecosystemKeys(o *vuln.Operator) []string {
	if !slices.Contains(o.Sources, vuln.OSV) {
		return nil
	}
	var keys []string
	first, last := "", ""
	for _, a := range o.Affected {
		if a.Ecosystem == last || a.Vendor != "" {
			continue
		}
		last = a.Ecosystem
		if e, known := vuln.ParseEcosystem(last); known {
			if first = cmp.Or(first, e.Name); e.Name != first {
				return nil
			}
			keys = append(keys, ecosystemKey(e), ecosystemKey(vuln.Ecosystem{Name: e.Name}))
		}
	}
	return keys
}

func ecosystemKey(e vuln.Ecosystem) string { return "in:" + shortened(e.String()) }

// shortened serves PostgreSQL, whose indexes refuse long values.
func shortened(key string) string {
	const longest = 200
	return strings.ToValidUTF8(key[:min(len(key), longest)], "")
}

func aliasKey(id string) string { return "id:" + strings.ToLower(id) }

func productKeys(a *vuln.Affected) []string {
	named := vuln.ParseCPE(a.CPE)
	keys := slices.DeleteFunc(slices.Concat(a.Spellings(), named.Spellings(), product.Spellings(a), product.Spellings(&named)), func(key string) bool { return key == "" })
	for i, key := range keys {
		keys[i] = shortened(key)
	}
	return keys
}

// OutdatedOperators returns the ids of some operators that another release made.
func (t *Tx) OutdatedOperators(ctx context.Context, maker string, most int) ([]string, error) {
	if _, err := t.turn(ctx); err != nil {
		return nil, err
	}
	// Unlike "<>", this can use the index.
	return column[string](ctx, t, `SELECT cve FROM operators WHERE maker < ? UNION ALL SELECT cve FROM operators WHERE maker > ? LIMIT ?`, maker, maker, most)
}

// FindCVE returns the ids of the stored vulnerabilities that an id or alias names, in any letter case. An advisory may name several.
func (v *View) FindCVE(ctx context.Context, id string) ([]string, error) {
	id = vuln.CleanID(id)
	return column[string](ctx, v, `SELECT cve FROM (SELECT cve FROM operators WHERE cve = ? UNION SELECT cve FROM cve_keys WHERE name = ?) AS named
		WHERE `+v.seesCVEs()+` ORDER BY cve`, id, aliasKey(id))
}

// Affecting returns the ids of the operators that may be about a product or package: by its name with or without
// the vendor, or by its CPE. The caller compares vendors, ecosystems and versions.
func (v *View) Affecting(ctx context.Context, named vuln.Affected) ([]string, error) {
	keys := productKeys(&named)
	return column[string](ctx, v, `SELECT DISTINCT cve FROM cve_keys WHERE name IN `+list(len(keys))+` AND `+v.seesCVEs()+` ORDER BY cve`, argsOf(keys)...)
}

// HasAdvisories reports whether any of OSV's advisories for an ecosystem is stored.
func (v *View) HasAdvisories(ctx context.Context, e vuln.Ecosystem) (bool, error) {
	ids, err := column[string](ctx, v, `SELECT cve FROM cve_keys WHERE name = ? AND `+v.seesCVEs()+` LIMIT 1`, ecosystemKey(e))
	return len(ids) > 0, err
}

// Operators yields the operators with some ids, with their KEV and EPSS entries. It passes over rejected and unknown ids.
func (v *View) Operators(ctx context.Context, ids []string) iter.Seq2[*vuln.Operator, error] {
	return func(yield func(*vuln.Operator, error) bool) {
		const atOnce = 64
		for some := range slices.Chunk(ids, atOnce) {
			operators, err := v.operators(ctx, some)
			if err != nil {
				yield(nil, err)
				return
			}
			for _, id := range some {
				if o := operators[id]; o != nil && !yield(o, nil) {
					return
				}
			}
		}
	}
}

func (v *View) operators(ctx context.Context, ids []string) (map[string]*vuln.Operator, error) {
	known, err := v.Exploitation(ctx, ids)
	if err != nil {
		return nil, err
	}
	all := map[string]*vuln.Operator{}
	return all, v.session.eachOf(ctx, `SELECT body FROM operators WHERE cve IN () AND rejected = 0 AND `+v.seesCVEs(), ids, func(rows *sql.Rows) error {
		var packed sql.RawBytes
		if err := rows.Scan(&packed); err != nil {
			return err
		}
		body, err := v.session.store.codec.unpack(packed)
		if err != nil {
			return err
		}
		o := &vuln.Operator{}
		err = json.Unmarshal(body, o)
		o.Exploitation, all[o.ID] = known[o.ID], o
		return err
	})
}

// CVEIDs returns the ids of all stored vulnerabilities, rejected ones included.
func (v *View) CVEIDs(ctx context.Context) ([]string, error) {
	return column[string](ctx, v, `SELECT cve FROM operators WHERE `+v.seesCVEs()+` ORDER BY cve`)
}

// A CVEStock says how many vulnerabilities are stored, and how old they are.
type CVEStock struct {
	Operators int `json:"operators"`
	// Newest is the latest change that any of their records states.
	Newest time.Time `json:"newest,omitzero"`
}

// CVEStock counts what is stored.
func (v *View) CVEStock(ctx context.Context) (s CVEStock, err error) {
	err = v.one(ctx, `SELECT COUNT(*), MAX(modified) FROM operators WHERE rejected = 0 AND `+v.seesCVEs(), nil, &s.Operators, instant{&s.Newest})
	return s, err
}
