package api

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/server/route"
)

type uploadPath struct {
	ID string `path:"id" doc:"The upload's SHA-256"`
}

type uploadList struct {
	Uploads []intel.Upload `json:"uploads"`
}

type pasted struct {
	Text string  `json:"text"`
	Name string  `json:"name,omitempty" maxLength:"300" doc:"A title, for a text that has none. An extension such as .md hints at the format"`
	TLP  marking `json:"tlp,omitempty"`
}

type linked struct {
	URL string  `json:"url" maxLength:"4096" doc:"A public http or https address. The server downloads it before it answers"`
	TLP marking `json:"tlp,omitempty"`
}

func accepted(o *huma.Operation) { o.DefaultStatus = http.StatusAccepted }

// inTurn makes an operation that receives a report wait until few others do.
func (a *api) inTurn(o *huma.Operation) {
	o.Middlewares = append(o.Middlewares, func(ctx huma.Context, next func(huma.Context)) {
		done, err := a.receiving.Take(ctx.Context())
		if err != nil {
			ctx.SetHeader("Retry-After", "60")
			_ = huma.WriteErr(a.huma, ctx, http.StatusTooManyRequests, err.Error()) // The caller has gone.
			return
		}
		defer done()
		next(ctx)
	})
}

func (a *api) uploads() {
	a.files()
	add(a, op{route.Analyst, "POST /api/uploads/text", "upload-text", "Queue a text for analysis"}, uploadText, accepted, a.inTurn,
		func(o *huma.Operation) { o.MaxBodyBytes = 2 * int64(limit.Default().TextBytes) })
	add(a, op{route.Analyst, "POST /api/uploads/url", "upload-url", "Download a report, and queue it for analysis"}, uploadURL, accepted, a.inTurn)
	add(a, op{route.Analyst, "POST /api/uploads/example", "upload-example", "Queue the example report for analysis"},
		func(ctx context.Context, base *dossier.Base, _ *none) (intel.Upload, error) {
			return base.Upload(ctx, dossier.Example())
		}, accepted)
	add(a, op{route.Analyst, "GET /api/uploads", "list-uploads", "Your latest uploads, each with its state"},
		func(ctx context.Context, base *dossier.Base, _ *none) (uploadList, error) {
			uploads, err := listed(base.Uploads(ctx))
			return uploadList{uploads}, err
		})
	add(a, op{route.Analyst, "GET /api/uploads/{id}", "get-upload", "The state of one upload"},
		func(ctx context.Context, base *dossier.Base, in *uploadPath) (intel.Upload, error) {
			return base.Uploaded(ctx, in.ID)
		})
	add(a, op{route.Analyst, "POST /api/uploads/{id}/retry", "retry-upload", "Queue an upload that failed again"},
		func(ctx context.Context, base *dossier.Base, in *uploadPath) (intel.Upload, error) {
			return base.RetryUpload(ctx, in.ID)
		}, accepted)
	add(a, op{route.Analyst, "DELETE /api/uploads/{id}", "dismiss-upload", "Take an upload that has ended off the list"},
		func(ctx context.Context, base *dossier.Base, in *uploadPath) (none, error) {
			return none{}, base.DismissUpload(ctx, in.ID)
		})
}

func uploadText(ctx context.Context, base *dossier.Base, in *struct{ Body pasted }) (intel.Upload, error) {
	name := strings.TrimSpace(in.Body.Name)
	if strings.TrimSpace(in.Body.Text) == "" {
		return intel.Upload{}, errors.New("the text is empty")
	}
	return base.Upload(ctx, &intel.Original{
		Name: cmp.Or(name, "Pasted text"), FileName: name, Data: []byte(in.Body.Text), Defaults: intel.Metadata{Title: name, TLP: intel.TLP(in.Body.TLP)},
	})
}

func uploadURL(ctx context.Context, base *dossier.Base, in *struct{ Body linked }) (intel.Upload, error) {
	original, err := dossier.Download(ctx, in.Body.URL)
	if err != nil {
		return intel.Upload{}, err
	}
	original.Defaults.TLP = intel.TLP(in.Body.TLP)
	return base.Upload(ctx, original)
}
