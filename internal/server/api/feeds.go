package api

import (
	"context"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

type feedPath struct {
	ID string `path:"id" pattern:"^[0-9a-f]{12}$"`
}

type feedList struct {
	Feeds []dossier.FeedState `json:"feeds"`
}

type newFeed struct {
	URL   string        `json:"url" maxLength:"4096" doc:"The public address of an RSS or Atom feed"`
	Every int           `json:"every_seconds,omitempty" default:"3600" minimum:"60" maximum:"31536000"`
	Links dossier.Links `json:"links,omitempty" enum:"site,any,none" doc:"Which of its links are fetched. The default is those to its own site"`
	TLP   marking       `json:"tlp,omitempty"`
}

func (a *api) feeds() {
	add(a, op{route.Analyst, "GET /api/feeds", "list-feeds", "The feeds that are followed"},
		func(ctx context.Context, base *dossier.Base, _ *none) (feedList, error) {
			feeds, err := base.Feeds(ctx)
			list := feedList{[]dossier.FeedState{}}
			for _, f := range feeds {
				list.Feeds = append(list.Feeds, f.State())
			}
			return list, err
		})
	add(a, op{route.Analyst, "POST /api/feeds", "add-feed", "Follow a feed, or change its settings"},
		func(ctx context.Context, base *dossier.Base, in *struct{ Body newFeed }) (dossier.FeedState, error) {
			f, err := base.AddPublicFeed(ctx, in.Body.URL, time.Duration(in.Body.Every)*time.Second, in.Body.Links, intel.TLP(in.Body.TLP))
			return f.State(), err
		}, a.inTurn)
	add(a, op{route.Analyst, "POST /api/feeds/{id}/poll", "poll-feed", "Have a worker poll a feed now"},
		func(ctx context.Context, base *dossier.Base, in *feedPath) (none, error) {
			return none{}, base.PollSoon(ctx, in.ID)
		}, accepted)
	add(a, op{route.Analyst, "DELETE /api/feeds/{id}", "remove-feed", "Stop following a feed, and keep its reports"},
		func(ctx context.Context, base *dossier.Base, in *feedPath) (none, error) {
			return none{}, base.RemoveFeeds(ctx, in.ID)
		})
}
