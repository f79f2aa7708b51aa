package pdf

import (
	"context"

	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/pdf/engine"
	"github.com/dossier-cti/dossier/internal/read/pdf/layout"
)

// A local parses PDFs in this process.
type local struct{ engine *engine.Engine }

func startLocal(limits limit.Limits, interruptible bool) (parser, error) {
	e, err := engine.Start(limits, interruptible)
	if err != nil {
		return nil, err
	}
	return local{e}, nil
}

func (l local) parse(ctx context.Context, req request) (res *result, err error) {
	defer func() {
		if recover() != nil {
			res, err = nil, engine.ErrCrashed
		}
	}()
	if req.view.Scale > 0 || req.view.Side > 0 {
		res = &result{}
		res.Picture, err = l.engine.Render(ctx, req.data, req.view)
	} else {
		res, err = l.read(ctx, req.data)
	}
	if ctx.Err() != nil {
		return nil, context.Cause(ctx)
	}
	if err != nil {
		return &result{Refusal: err.Error()}, nil
	}
	return res, nil
}

func (l local) read(ctx context.Context, data []byte) (*result, error) {
	doc, err := l.engine.Read(ctx, data)
	if err != nil {
		return nil, err
	}
	text, err := layout.Arrange(ctx, doc.Pages)
	if err != nil {
		return nil, err
	}
	return &result{Title: doc.Title, Author: doc.Author, Created: doc.Created, Repaired: doc.Repaired, Text: text}, nil
}

func (l local) stop() { _ = l.engine.Close() }
