package store

import (
	"context"
	"database/sql"
	"fmt"

	"github.com/dossier-cti/dossier/intel"
)

// A Viewer is who reads or decides. The zero Viewer sees nothing.
type Viewer struct {
	// Name is recorded with each decision.
	Name string
	// Clearance is the strictest marking that the viewer may see. An unmarked report needs AMBER.
	Clearance intel.TLP
}

// Owner returns the viewer who sees everything.
func Owner(name string) Viewer { return Viewer{name, intel.TLPRed} }

// level returns the stored number for a marking. The numbers never change.
func level(marking intel.TLP) int {
	switch marking {
	case intel.TLPClear:
		return 10
	case intel.TLPGreen:
		return 20
	case intel.TLPAmber, "":
		return 30
	case intel.TLPAmberStrict:
		return 40
	}
	return 50
}

// level returns 0 for a clearance that is no marking.
func (v Viewer) level() int {
	if v.Clearance.Stricter(intel.TLPClear) != v.Clearance {
		return 0
	}
	return level(v.Clearance)
}

// Sees reports whether the viewer is cleared for a marking, which may be empty.
func (v Viewer) Sees(marking intel.TLP) bool { return level(marking) <= v.level() }

// A View is the knowledge base at one moment, as one viewer may see it. It serves one goroutine.
type View struct {
	session session
	viewer  Viewer
	// texts holds some that were unpacked for quotations.
	texts map[int64][]byte
	// copied is nil until it is needed.
	copied stories
}

// Read runs a function with a view. It neither waits for writers nor holds them up.
func (s *Store) Read(ctx context.Context, viewer Viewer, read func(*View) error) error {
	return s.snapshot(ctx, func(q session) error { return read(q.view(viewer)) })
}

func (s *Store) snapshot(ctx context.Context, read func(session) error) error {
	return s.transact(ctx, s.reader, &sql.TxOptions{Isolation: sql.LevelRepeatableRead, ReadOnly: true}, read)
}

// View returns a view that includes what the transaction has written.
func (t *Tx) View(viewer Viewer) *View { return t.view(viewer) }

func (q session) view(viewer Viewer) *View {
	return &View{session: q, viewer: viewer, texts: map[int64][]byte{}}
}

// cleared defines the table "visible". It is the only way in which a view's queries reach a report.
func (v *View) cleared(query string) string {
	return fmt.Sprintf(`WITH visible AS NOT MATERIALIZED (SELECT * FROM reports WHERE level <= %d) %s`, v.viewer.level(), query)
}

func (v *View) each(ctx context.Context, query string, arguments args, row func(*sql.Rows) error) error {
	return v.session.each(ctx, v.cleared(query), arguments, row)
}

func (v *View) one(ctx context.Context, query string, arguments args, into ...any) error {
	return v.session.one(ctx, v.cleared(query), arguments, into...)
}

// Withheld counts the reports that the viewer may not see. It is all that a view tells of them.
func (v *View) Withheld(ctx context.Context) (n int, err error) {
	err = v.session.one(ctx, `SELECT COUNT(*) FROM reports WHERE level > ?`, args{v.viewer.level()}, &n)
	return n, err
}
