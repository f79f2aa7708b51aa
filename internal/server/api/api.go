// Package api is the REST API. Each operation is a thin call of the root package, as the caller may see it.
package api

import (
	"context"
	"log/slog"
	"net/http"
	"reflect"
	"strings"
	"time"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/server/access"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// Options holds what operations need beside their caller's knowledge base.
type Options struct {
	Extractor *dossier.Extractor
	// LLM may be nil.
	LLM  *dossier.LLM
	Gate *access.Gate
	Log  *slog.Logger
	// Analyses bounds the incidents and networks that are analysed at once.
	Analyses route.Turns
}

type api struct {
	Options
	huma   huma.API
	routes []route.Route
	// receiving bounds the uploads that are held in memory.
	receiving route.Turns
}

// Routes returns the operations under /api/, and their OpenAPI document. A new group of them is a line here.
func Routes(options Options) []route.Route {
	a := &api{Options: options, receiving: route.NewTurns(8, 5*time.Minute)}
	a.huma = huma.NewAPI(config(), adapter{a})
	a.reports()
	a.publishing()
	a.review()
	a.uploads()
	a.feeds()
	a.inbox()
	a.downloads()
	a.search()
	a.profiles()
	a.trust()
	a.cves()
	a.exposure()
	a.accounts()
	a.me()
	a.document()
	return append(a.routes, unknown(a.routes)...)
}

// An op describes an operation. Its name is the operationId, and its tag the first part of its path.
type op struct {
	role route.Role
	// pattern is a method and a path, such as "GET /api/reports/{id}".
	pattern, name, summary string
}

// none is the input of an operation that takes nothing, and the result of one that answers 204.
type none = struct{}

// add mounts an operation whose result is its JSON body. The tags of I's fields are huma's: path, query, and a field Body.
// An error becomes a status as [api.explain] says, and the options may change what huma is told.
func add[I, O any](a *api, o op, handle func(context.Context, *dossier.Base, *I) (O, error), options ...func(*huma.Operation)) {
	if reflect.TypeFor[O]() == reflect.TypeFor[none]() {
		register(a, o, options, func(ctx context.Context, base *dossier.Base, in *I) (*none, error) {
			_, err := handle(ctx, base, in)
			return nil, err
		})
		return
	}
	register(a, o, options, func(ctx context.Context, base *dossier.Base, in *I) (*struct{ Body O }, error) {
		result, err := handle(ctx, base, in)
		return &struct{ Body O }{result}, err
	})
}

// register is like add, for a result that has huma's fields for headers and a Body.
func register[I, O any](a *api, o op, options []func(*huma.Operation), handle func(context.Context, *dossier.Base, *I) (*O, error)) {
	method, path, _ := strings.Cut(o.pattern, " ")
	operation := huma.Operation{
		Method: method, Path: path, OperationID: o.name, Summary: o.summary, Tags: strings.Split(path, "/")[2:3],
		Description: "Needs the role " + o.role.String() + ".", Metadata: map[string]any{"role": o.role},
		MaxBodyBytes: route.MaxBody, BodyReadTimeout: 10 * time.Minute, RejectUnknownQueryParameters: true,
		Responses: map[string]*huma.Response{},
	}
	for _, option := range options {
		option(&operation)
	}
	huma.Register(a.huma, operation, func(ctx context.Context, in *I) (*O, error) {
		result, err := handle(ctx, route.From(ctx).Base, in)
		if err != nil {
			return nil, a.explain(err)
		}
		return result, nil
	})
	// huma leaves errors undescribed where an operation has no input, or responses of its own.
	operation.Responses["default"] = a.problem("An error", reflect.TypeFor[huma.ErrorModel]())
}

// An adapter turns huma's operations into routes, which the server mounts.
type adapter struct{ *api }

func (a adapter) Handle(o *huma.Operation, handle func(huma.Context)) {
	role, _ := o.Metadata["role"].(route.Role) // The server refuses a route that has none.
	handler := func(w http.ResponseWriter, r *http.Request) {
		if err := checkQuery(r.URL.RawQuery); err != nil {
			route.Refuse(w, http.StatusBadRequest, err.Error())
			return
		}
		handle(humago.NewContext(o, r, w))
	}
	a.routes = append(a.routes, route.Route{Pattern: o.Method + " " + o.Path, Role: role, Handler: http.HandlerFunc(handler), MaxBody: o.MaxBodyBytes})
}

func (adapter) ServeHTTP(w http.ResponseWriter, r *http.Request) { http.NotFound(w, r) }

// listed keeps an empty list from being written as null.
func listed[T any](all []T, err error) ([]T, error) { return append([]T{}, all...), err }
