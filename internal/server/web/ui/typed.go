package ui

import (
	"context"
	"errors"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// Problem parts what is wrong with a user's input, which a page shows beside that input, from a failure of the server.
// The root package words all but the database's faults for users.
func Problem(ctx context.Context, err error) (problem string, failure error) {
	if err == nil || errors.Is(err, dossier.ErrDatabase) || ctx.Err() != nil {
		return "", err
	}
	return caption.Capital(inert.Line(err.Error())), nil
}

// Editing reports whether the caller may change what the knowledge base says.
func Editing(ctx context.Context) bool { return route.From(ctx).Role >= route.Analyst }
