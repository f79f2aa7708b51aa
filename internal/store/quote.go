package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// citation lists the columns that cite scans, for a mention or claim "x" of a report "r".
const citation = `r.id, r.sha256, r.title, r.publisher, r.published, r.url, r.tlp, x.quote_from, x.quote_to, x.match_from, x.match_to, x.page`

// cite runs a query for one citation, and any further columns.
func (v *View) cite(ctx context.Context, query string, arguments args, more ...any) (c intel.Citation, err error) {
	var id int64
	var published sql.NullInt64
	into := args{&id, &c.Report, &c.Title, &c.Publisher, &published, &c.URL, &c.TLP, &c.Start, &c.End, &c.Match.Start, &c.Match.End, &c.Page}
	if err := v.one(ctx, query, arguments, append(into, more...)...); err != nil {
		return c, err
	}
	text, err := v.text(ctx, id)
	if err != nil {
		return c, err
	}
	if c.Start < 0 || c.Start > c.End || c.End > len(text) {
		return c, errors.New("a stored quotation lies outside its text; analyse the report again")
	}
	c.Published, c.Quote = dateOf(published), string(text[c.Start:c.End])
	return c, nil
}

func (v *View) text(ctx context.Context, id int64) ([]byte, error) {
	if text, ok := v.texts[id]; ok {
		return text, nil
	}
	var packed []byte
	if err := v.one(ctx, `SELECT a.text`+current+`WHERE r.id = ?`, args{id}, &packed); err != nil {
		return nil, err
	}
	text, err := v.session.store.codec.unpack(packed)
	if err != nil {
		return nil, err
	}
	const kept = 32
	if len(v.texts) == kept {
		clear(v.texts)
	}
	v.texts[id] = text
	return text, nil
}

func dateOf(milliseconds sql.NullInt64) time.Time {
	if !milliseconds.Valid {
		return time.Time{}
	}
	return timeOf(milliseconds.Int64)
}
