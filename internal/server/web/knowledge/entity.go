package knowledge

import (
	"cmp"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
	"github.com/dossier-cti/dossier/internal/server/route"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// An entity is one of the things that a name stands for.
type entity struct {
	intel.Profile
	query
	// namesakes holds all that have the name, of which this is the chosen one.
	namesakes []intel.Profile
	chosen    int
}

// Entity shows a profile. The query's "kind" or "sense" chooses among things of one name, and "all" lengthens the lists.
func Entity(r *http.Request, caller route.Caller) (ui.Page, error) {
	e, name := entity{query: query{r.URL.Query()}}, r.PathValue("name")
	options := dossier.ProfileOptions{Limit: 5, Quotes: 2}
	if e.Has("all") {
		options = dossier.ProfileOptions{Limit: 200, Quotes: 3}
	}
	var err error
	if e.namesakes, err = caller.Base.Profiles(r.Context(), name, options); err != nil {
		return ui.Page{}, err
	} else if len(e.namesakes) == 0 {
		return ui.Page{}, &ui.Error{Status: http.StatusNotFound, Message: "Neither ATT&CK nor a report within your clearance knows “" + inert.Safe(name) + "”."}
	}
	ofKind := slices.IndexFunc(e.namesakes, func(p intel.Profile) bool { return p.Kind == e.value("kind") })
	e.chosen = min(max(e.number("sense"), 0), len(e.namesakes)-1)
	if !e.Has("sense") {
		e.chosen = max(ofKind, 0)
	}
	e.Profile = e.namesakes[e.chosen]
	return ui.Page{Title: phrase.Node(e.Node), Body: entityPage(e), Assets: "knowledge"}, nil
}

// reportsURL returns the path of the list of its reports, in a year or month if one is given.
func (e entity) reportsURL(period string) string {
	q := url.Values{"entity": {cmp.Or(e.AttackID, e.Name)}}
	if period != "" {
		q["since"], q["until"] = []string{period}, []string{period}
	}
	return "/search?" + q.Encode()
}

// rulable reports whether it is of a kind whose names users can join and part.
func (e entity) rulable() bool { return intel.EntityKind(e.Kind).IsThreat() }

func (e entity) exploits() bool {
	return slices.ContainsFunc(e.Facets, func(f intel.Facet) bool { return f.Family == string(intel.Vulnerability) && !f.Incoming })
}

// A bar counts the reports of a year or a month.
type bar struct {
	// period is as a filter takes it.
	period, label string
	reports       int
	// height is in pixels.
	height int
}

// timeline has a bar for each month, or for each of the last years if the months would be too many.
func timeline(p intel.Profile) (bars []bar) {
	const mostMonths, fewestYears, mostYears = 12, 10, 20
	if len(p.Months) == 0 {
		return nil
	}
	last := time.Date(p.Last.Year(), p.Last.Month(), 1, 0, 0, 0, 0, time.UTC)
	if first := last.AddDate(0, 1-mostMonths, 0); !p.First.Before(first) {
		for month := first; !month.After(last); month = month.AddDate(0, 1, 0) {
			bars = append(bars, bar{period: month.Format("2006-01"), label: month.Format("Jan ’06")})
		}
	} else {
		for year := last; len(bars) < fewestYears || year.Year() >= p.First.Year() && len(bars) < mostYears; year = year.AddDate(-1, 0, 0) {
			bars = slices.Insert(bars, 0, bar{period: year.Format("2006"), label: year.Format("2006")})
		}
	}
	tallest := 1
	for i := range bars {
		for month, reports := range p.Months {
			if strings.HasPrefix(month, bars[i].period) {
				bars[i].reports += reports
			}
		}
		tallest = max(tallest, bars[i].reports)
	}
	for i := range bars {
		bars[i].height = 2 + 48*bars[i].reports/tallest
	}
	return bars
}

// undated says how many reports the timeline has no place for, if any.
func undated(p intel.Profile) string {
	left := p.Reports
	for _, reports := range p.Months {
		left -= reports
	}
	if left == 0 {
		return ""
	}
	return "Without " + caption.Count(left, "undated report")
}
