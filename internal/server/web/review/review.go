// Package review is the page of one report: its text beside its findings, and its flow, graph, matrix and history.
//
// The page is rendered whole once. After that review.js fetches the parts that have changed.
package review

import (
	"context"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/a-h/templ"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// A subject is a report as one caller has it before them.
type subject struct {
	intel.Review
	entry       intel.Entry
	publication intel.Publication
	// editing says that the caller may change it.
	editing bool
}

// find returns the report that a request's path names, without its findings.
func find(r *http.Request, caller route.Caller) (s subject, err error) {
	// Find would also take a file's path or an address.
	if isID, _ := regexp.MatchString("^[0-9a-fA-F]{6,64}$", r.PathValue("id")); !isID {
		return s, dossier.ErrNoReport
	}
	if s.entry, err = caller.Base.Find(r.Context(), r.PathValue("id")); err != nil {
		return s, err
	}
	s.editing, s.Revision = caller.Role >= route.Analyst, s.entry.Changed.UnixMilli()
	s.publication, err = caller.Base.Publication(r.Context(), s.entry.SHA256)
	return s, err
}

func (s *subject) load(ctx context.Context, base *dossier.Base) (err error) {
	s.Review, err = base.Review(ctx, s.entry.SHA256)
	return err
}

func isAdmin(ctx context.Context) bool { return route.From(ctx).Role == route.Admin }

// stamp changes whenever the page would.
func (s subject) stamp() string {
	return fmt.Sprintf("%d-%s-%d", s.Revision, s.publication.State, s.publication.Revision)
}

// Page shows a report. The query's "at" or "quote" names a passage to open it at.
func Page(r *http.Request, caller route.Caller) (ui.Page, error) {
	s, err := find(r, caller)
	if err == nil {
		err = s.load(r.Context(), caller.Base)
	}
	if err != nil {
		return ui.Page{}, err
	}
	var at string
	if span, ok := cited(s.Report.Document, r.FormValue("at"), r.FormValue("quote")); ok {
		at = fmt.Sprintf("%d-%d", span.Start, span.End)
	} else if r.FormValue("at")+r.FormValue("quote") != "" {
		at = "lost"
	}
	return ui.Page{Title: ui.Title(s.entry), Body: page(s, sections(s.Report), at), Assets: "review", Full: true}, nil
}

// Part gives one of the other tabs, the dialog for publishing, or else all that has changed since the query's "stamp".
func Part(r *http.Request, caller route.Caller) (ui.Page, error) {
	s, err := find(r, caller)
	if err != nil || r.FormValue("stamp") == s.stamp() {
		return ui.Page{Bare: true}, err
	}
	if err := s.load(r.Context(), caller.Base); err != nil {
		return ui.Page{}, err
	}
	width, _ := strconv.Atoi(r.FormValue("width"))
	width = min(max(width, 640), 2400)
	var body templ.Component
	switch r.PathValue("part") {
	case "flow":
		body = flowView(s.Report, width)
	case "graph":
		body = graphView(s.Report, width)
	case "matrix":
		body = matrixView(s.Report)
	case "history":
		body = historyView(s.History)
	case "publish":
		body = publishForm(s)
	case "changes":
		since, _ := strconv.ParseInt(r.FormValue("since"), 10, 64)
		known := map[string]bool{}
		for key := range strings.FieldsSeq(r.FormValue("known")) {
			known[key] = true
		}
		body = changes(s, sections(s.Report), known, stepsAfter(s.History, since))
	default:
		return ui.Page{}, ui.Missing()
	}
	return ui.Page{Body: body, Bare: true}, nil
}

func stepsAfter(history []intel.ReviewStep, revision int64) []intel.ReviewStep {
	return slices.DeleteFunc(slices.Clone(history), func(step intel.ReviewStep) bool { return step.Revision <= revision })
}
