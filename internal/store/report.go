package store

import (
	"context"
	"encoding/json"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// current joins a visible report to its current analysis.
const current = ` FROM visible r JOIN analyses a ON a.report = r.id AND a.number = r.analysis `

// Report returns a report as it was reviewed: its current analysis with the decisions applied.
// Its time is that of its last change, so one time always means one content.
func (v *View) Report(ctx context.Context, sha256 string) (*intel.Report, error) {
	s, err := v.state(ctx, sha256)
	if err != nil {
		return nil, err
	}
	return s.reviewed(), nil
}

// A state is all that the reviewed form of a report is made of.
type state struct {
	id            int64
	number, level int
	analysis      *intel.Report
	// reasons holds the values that other reviews have set aside in it.
	reasons map[graph.Key]string
	log     review.Log
	// created is when the first analysis ran.
	created, added, changed int64
}

func (v *View) state(ctx context.Context, sha256 string) (s state, err error) {
	if s.analysis, err = v.Analysis(ctx, sha256); err != nil {
		return s, err
	}
	if s.log, err = v.log(ctx, sha256); err != nil {
		return s, err
	}
	query := `SELECT r.id, r.analysis, r.level, r.added, r.changed, a.analysed FROM visible r JOIN analyses a ON a.report = r.id AND a.number = 1 WHERE r.sha256 = ?`
	if err := v.one(ctx, query, args{sha256}, &s.id, &s.number, &s.level, &s.added, &s.changed, &s.created); err != nil {
		return s, err
	}
	s.reasons, err = v.reasons(ctx, s.id, s.level)
	return s, err
}

// recalled returns what the log applies to.
func (s state) recalled() *intel.Report { return review.Recall(s.analysis, s.reasons) }

func (s state) reviewed() *intel.Report {
	report := review.Apply(s.recalled(), s.log)
	if s.changed != s.added {
		base := s.log.Base(s.changed)
		report.Modified = intel.Modifications{ByEdit: s.log.Modifications(base), Others: timeOf(base)}
		if report.Created, report.Analysed = timeOf(s.created), timeOf(s.changed); base == s.added {
			report.Modified.Others = report.Created
		}
	}
	return report
}

// Analysis returns a report's current analysis as it was stored, without the decisions.
func (v *View) Analysis(ctx context.Context, sha256 string) (*intel.Report, error) {
	a, err := v.analysis(ctx, sha256)
	if err != nil {
		return nil, err
	}
	return v.session.store.codec.decode(a)
}

// Versions names the program, catalogue and models that made a report's current analysis.
func (v *View) Versions(ctx context.Context, sha256 string) (versions map[string]string, err error) {
	var text []byte
	if err = v.one(ctx, `SELECT a.versions`+current+`WHERE r.sha256 = ?`, args{sha256}, &text); err == nil {
		err = json.Unmarshal(text, &versions)
	}
	return versions, err
}

// Original returns the bytes that a report was read from.
func (v *View) Original(ctx context.Context, sha256 string) ([]byte, error) {
	var packed []byte
	if err := v.one(ctx, `SELECT o.data FROM visible r JOIN originals o ON o.report = r.id WHERE r.sha256 = ?`, args{sha256}, &packed); err != nil {
		return nil, err
	}
	return v.session.store.codec.unpack(packed)
}

func (v *View) analysis(ctx context.Context, sha256 string) (a analysis, err error) {
	err = v.one(ctx, `SELECT a.format, a.analysed, a.text, a.body`+current+`WHERE r.sha256 = ?`, args{sha256}, &a.format, &a.analysed, &a.text, &a.body)
	return a, err
}
