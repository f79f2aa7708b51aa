package api

import (
	"context"
	"errors"
	"net/http"
	"reflect"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

type editsInput struct {
	ReportPath
	Body struct {
		Revision int64        `json:"revision" doc:"The revision that the analyst has before them"`
		Edits    []intel.Edit `json:"edits" minItems:"1" doc:"They are made in order, as one step"`
		Key      stepKey      `json:"key,omitzero" doc:"Makes the request safe to repeat, and tells two windows of one account apart"`
	}
}

type stepKey struct {
	Window string `json:"window" minLength:"1" maxLength:"64" doc:"A name that the sender makes up"`
	Number int64  `json:"number" doc:"A new one for each step"`
}

type changesInput struct {
	ReportPath
	Since int64 `query:"since" required:"true" doc:"A revision"`
}

type jointsInput struct {
	ReportPath
	Source string `query:"source" required:"true" doc:"A finding's id"`
	Target string `query:"target" required:"true" doc:"Another finding's id"`
}

type techniquesInput struct {
	Query string `query:"q" maxLength:"200" doc:"An id, the start of one, or the starts of words in a name"`
	Limit int    `query:"limit" minimum:"1" maximum:"1000" default:"20"`
}

type correctionPath struct {
	ID string `path:"correction" doc:"The correction's id"`
}

// A conflict is the body of a 409: the usual problem, with the finding and the step that stand in the way.
type conflict struct {
	huma.ErrorModel
	Finding string            `json:"finding,omitempty"`
	Step    *intel.ReviewStep `json:"step,omitempty"`
}

func (a *api) review() {
	add(a, op{route.Reader, "GET /api/reports/{id}/review", "get-review", "A report as reviewed, with its revision and history"},
		func(ctx context.Context, base *dossier.Base, in *ReportPath) (intel.Review, error) {
			id, err := in.find(ctx, base)
			if err != nil {
				return intel.Review{}, err
			}
			return base.Review(ctx, id)
		})
	add(a, op{route.Analyst, "POST /api/reports/{id}/edits", "edit-report", "Make one step of a review; 409 if someone else has changed one of its findings"}, editReport)
	a.huma.OpenAPI().Paths["/api/reports/{id}/edits"].Post.Responses["409"] = a.problem("Someone else has changed a finding", reflect.TypeFor[conflict]())
	add(a, op{route.Reader, "GET /api/reports/{id}/changes", "get-changes", "What has changed in a report since a revision"},
		func(ctx context.Context, base *dossier.Base, in *changesInput) (intel.ReviewUpdate, error) {
			id, err := in.find(ctx, base)
			if err != nil {
				return intel.ReviewUpdate{}, err
			}
			return base.ReviewSince(ctx, id, in.Since)
		})
	add(a, op{route.Reader, "GET /api/reports/{id}/joints", "list-joints", "The relations that may join two findings, in either direction"},
		func(ctx context.Context, base *dossier.Base, in *jointsInput) ([]intel.Joint, error) {
			id, err := in.find(ctx, base)
			if err != nil {
				return nil, err
			}
			return base.Joints(ctx, id, in.Source, in.Target)
		})
	add(a, op{route.Reader, "GET /api/techniques", "find-techniques", "Look up ATT&CK's techniques"},
		func(_ context.Context, base *dossier.Base, in *techniquesInput) ([]intel.KnownTechnique, error) {
			return base.Techniques(in.Query, in.Limit), nil
		})
	add(a, op{route.Reader, "GET /api/corrections", "list-corrections", "What reviews have taught for later reports"},
		func(ctx context.Context, base *dossier.Base, _ *none) ([]intel.Correction, error) {
			return base.Corrections(ctx)
		})
	add(a, op{route.Analyst, "DELETE /api/corrections/{correction}", "forget-correction", "Keep a correction from later reports"},
		func(ctx context.Context, base *dossier.Base, in *correctionPath) (none, error) {
			_, err := base.Forget(ctx, in.ID)
			if errors.Is(err, dossier.ErrNoCorrection) {
				err = huma.Error404NotFound("no such correction")
			}
			return none{}, err
		})
}

func editReport(ctx context.Context, base *dossier.Base, in *editsInput) (intel.ReviewUpdate, error) {
	id, err := in.find(ctx, base)
	if err != nil {
		return intel.ReviewUpdate{}, err
	}
	update, err := base.EditFrom(ctx, id, intel.StepKey(in.Body.Key), in.Body.Revision, in.Body.Edits...)
	if c, ok := errors.AsType[*dossier.Conflict](err); ok {
		err = &conflict{huma.ErrorModel{Status: http.StatusConflict, Title: http.StatusText(http.StatusConflict), Detail: c.Error()}, c.Finding, c.Step}
	}
	return update, err
}
