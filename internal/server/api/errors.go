package api

import (
	"context"
	"errors"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/server/access"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// statusGone is nginx's status for a caller who did not wait. Only the log shows it.
const statusGone = 499

// explain gives an error its status. One of huma's keeps its own. The root package words
// all but the database's faults for users, so the rest are told as what is wrong with the request.
func (a *api) explain(err error) error {
	if _, ok := errors.AsType[huma.StatusError](err); ok {
		return err
	}
	status := http.StatusUnprocessableEntity
	switch {
	case errors.Is(err, context.Canceled):
		status = statusGone
	case errors.Is(err, dossier.ErrDatabase):
		a.Log.Error("knowledge base", "error", err)
		return retryAfter(huma.Error503ServiceUnavailable(route.Unavailable), "10")
	case errors.Is(err, dossier.ErrNoReport):
		return huma.Error404NotFound("no such report")
	case errors.Is(err, dossier.ErrNoAccount), errors.Is(err, dossier.ErrNoToken), errors.Is(err, dossier.ErrNoUpload), errors.Is(err, dossier.ErrNoFeed), errors.Is(err, dossier.ErrNoCVE):
		status = http.StatusNotFound
	case errors.Is(err, dossier.ErrTaught), errors.Is(err, dossier.ErrUnseen):
		status = http.StatusConflict
	case errors.Is(err, dossier.ErrAboveClearance):
		status = http.StatusForbidden
	case errors.Is(err, http.ErrNotMultipart):
		status = http.StatusUnsupportedMediaType
	case errors.Is(err, access.ErrTooManyAttempts), errors.Is(err, route.ErrBusy):
		return retryAfter(huma.Error429TooManyRequests(err.Error()), "60")
	}
	return huma.NewError(status, inert.WithoutPasswords(err.Error()))
}

func retryAfter(err error, seconds string) error {
	return huma.ErrorWithHeaders(err, http.Header{"Retry-After": {seconds}})
}

// withoutBody keeps a refusal from repeating the request's body, as callers log errors, and it may hold a password or a whole report.
func withoutBody(_ huma.Context, _ string, result any) (any, error) {
	if problem, ok := result.(*huma.ErrorModel); ok {
		for _, detail := range problem.Errors {
			if strings.HasPrefix(detail.Location, "body") {
				detail.Value = nil
			}
		}
	}
	return result, nil
}
