// Package inbox is the first page: it takes reports in, and lists those that are stored.
package inbox

import (
	"context"
	"net/http"
	"net/url"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
	"github.com/dossier-cti/dossier/internal/typed"
)

// A page has so many reports, and the ranking covers so many of the last to be added.
const pageSize, ranked = 30, 300

// A listing is what the inbox shows for one query.
type listing struct {
	query   url.Values
	editing bool
	// problem says what is wrong with the filter.
	problem string
	// empty says that the caller can see no report at all.
	empty        bool
	reports      []intel.Ranked
	publications map[string]intel.Publication
	gists        map[string][]intel.Node
	interests    intel.Interests
	// page and total are set for a ranking, and next for the order of dates.
	page, total int
	next        string

	uploads []intel.Upload
	feeds   []dossier.Feed
}

// Page shows the inbox. With "live" in its query it gives only the parts that change by themselves.
func Page(r *http.Request, caller route.Caller) (ui.Page, error) {
	l := listing{query: r.URL.Query(), editing: caller.Role >= route.Analyst}
	l.query.Del("live")
	// Uploads are read first, so a report is in the list by the time that its upload shows as done.
	err := l.loadIntake(r.Context(), caller.Base)
	if err == nil {
		err = l.loadReports(r.Context(), caller.Base)
	}
	if r.URL.Query().Has("live") {
		return ui.Page{Body: liveParts(l), Bare: true}, err
	}
	return ui.Page{Title: "Inbox", Body: page(l), Assets: "inbox"}, err
}

func (l *listing) loadIntake(ctx context.Context, base *dossier.Base) (err error) {
	if !l.editing {
		return nil
	}
	if l.uploads, err = base.Uploads(ctx); err == nil {
		l.feeds, err = base.Feeds(ctx)
	}
	return err
}

func (l *listing) loadReports(ctx context.Context, base *dossier.Base) (err error) {
	if l.interests, err = base.Interests(ctx); err != nil {
		return err
	}
	if l.problem, err = ui.Problem(ctx, l.choose(ctx, base)); err != nil {
		return err
	}
	if len(l.reports) == 0 {
		first, _, err := base.Page(ctx, dossier.Filter{}, "", 1)
		l.empty = len(first) == 0
		return err
	}
	ids := make([]string, len(l.reports))
	for i, report := range l.reports {
		ids[i] = report.SHA256
	}
	if l.gists, err = base.Gists(ctx, ids...); err != nil {
		return err
	}
	l.publications, err = base.Publications(ctx, ids...)
	return err
}

func (l *listing) choose(ctx context.Context, base *dossier.Base) error {
	filter, err := typed.Filter{
		Since: l.value("since"), Source: l.value("source"), Markings: l.values("tlp"), Entities: l.values("entity"),
	}.Parse("")
	if err != nil {
		return err
	}
	if filter.Stage = l.stage(); l.byDate() {
		entries, next, err := base.Page(ctx, filter, l.value("after"), pageSize)
		for _, entry := range entries {
			l.reports = append(l.reports, intel.Ranked{Entry: entry})
		}
		l.next = next
		return err
	}
	number, _ := strconv.Atoi(l.value("page"))
	l.page = min(max(number, 1), ranked/pageSize)
	l.reports, l.total, err = base.Rank(ctx, dossier.RankOptions{Filter: filter, Among: ranked, Skip: (l.page - 1) * pageSize, Limit: pageSize})
	return err
}

func (l listing) value(key string) string { return strings.TrimSpace(l.query.Get(key)) }

func (l listing) values(key string) []string {
	if l.value(key) == "" {
		return nil
	}
	return []string{l.value(key)}
}

// stage is empty for all reports. Those who review start with what is left to do.
func (l listing) stage() intel.Stage {
	switch stage := intel.Stage(l.value("stage")); {
	case stage == intel.StageReviewed, stage == intel.StagePublished, stage == intel.StageUnreviewed:
		return stage
	case stage == "" && l.editing:
		return intel.StageUnreviewed
	}
	return ""
}

func (l listing) byDate() bool { return l.value("order") == "date" }

func (l listing) filtered() bool {
	return l.value("since")+l.value("source")+l.value("tlp")+l.value("entity") != ""
}

func (l listing) hasInterests() bool {
	return len(l.interests.Sectors)+len(l.interests.Countries)+len(l.interests.Products) > 0
}

// chosen returns the stage and the filters, as the API takes them.
func (l listing) chosen() url.Values {
	query := l.kept("since", "source", "tlp", "entity")
	if l.stage() != "" {
		query.Set("stage", string(l.stage()))
	}
	return query
}

// link returns that of the first page with one part of the query changed.
func (l listing) link(key, value string) string {
	return ui.With(l.kept("stage", "order", "since", "source", "tlp", "entity"), key, value)
}

func (l listing) kept(keys ...string) url.Values {
	query := url.Values{}
	for _, key := range keys {
		if l.value(key) != "" {
			query.Set(key, l.value(key))
		}
	}
	return query
}
