package api

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"mime"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// A formatName is the name of one of the [export.Formats].
type formatName string

func (formatName) Schema(huma.Registry) *huma.Schema {
	schema := &huma.Schema{Type: huma.TypeString}
	for _, f := range export.Formats(summary.Options{}) {
		schema.Enum = append(schema.Enum, f.Name)
	}
	return schema
}

// format relies on huma to have checked the name.
func (n formatName) format() export.Format {
	formats := export.Formats(summary.Options{})
	return formats[slices.IndexFunc(formats, func(f export.Format) bool { return f.Name == string(n) })]
}

type exportOne struct {
	ReportPath
	Format formatName `query:"format" required:"true"`
}

type exportMany struct {
	StagedQuery
	Format formatName `query:"format" required:"true"`
}

func (a *api) downloads() {
	register(a, op{route.Reader, "GET /api/reports/{id}/original", "get-original", "The file that a report was read from"}, givesFile(), original)
	register(a, op{route.Reader, "GET /api/reports/{id}/export", "export-report", "A report, as reviewed, in any format"}, givesFile(), exportReport)
	register(a, op{route.Reader, "GET /api/export", "export-reports", "All the reports that a filter chooses, in one stream"}, givesFile(), a.exportReports)
}

func givesFile() []func(*huma.Operation) {
	return []func(*huma.Operation){func(o *huma.Operation) {
		o.Responses = map[string]*huma.Response{"200": {Description: "A file", Content: map[string]*huma.MediaType{"*/*": {}}}}
	}}
}

// attach makes a response a file to save. Were a browser to show it all the same, it would have no script and no origin.
func attach(ctx huma.Context, name, mediaType string) {
	ctx.SetHeader("Content-Type", mediaType)
	ctx.SetHeader("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	ctx.SetHeader("Content-Security-Policy", "default-src 'none'; frame-ancestors 'none'; sandbox")
}

func mediaTypeOf(f export.Format) string {
	types := map[string]string{".json": "application/json", ".csv": "text/csv; charset=utf-8", ".html": "text/html; charset=utf-8", ".svg": "image/svg+xml"}
	return cmp.Or(types[path.Ext(f.Suffix)], "text/plain; charset=utf-8")
}

func original(ctx context.Context, base *dossier.Base, in *ReportPath) (*huma.StreamResponse, error) {
	entry, err := base.Find(ctx, in.ID)
	if err != nil {
		return nil, err
	}
	data, err := base.Original(ctx, entry.SHA256)
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		name := "report-" + intel.ShortID(entry.SHA256) + export.OriginalSuffix(entry.Format)
		if attach(ctx, name, "application/octet-stream"); entry.Format == "pdf" {
			// A browser's viewer runs apart from this origin, and will not start in a sandbox.
			ctx.SetHeader("Content-Type", "application/pdf")
			ctx.SetHeader("Content-Disposition", mime.FormatMediaType("inline", map[string]string{"filename": name}))
			ctx.SetHeader("Content-Security-Policy", "default-src 'none'; object-src 'self'; style-src 'unsafe-inline'; form-action 'none'; frame-ancestors 'none'")
		}
		_, _ = ctx.BodyWriter().Write(data) // The caller has gone.
	}}, err
}

func exportReport(ctx context.Context, base *dossier.Base, in *exportOne) (*huma.StreamResponse, error) {
	id, err := in.find(ctx, base)
	if err != nil {
		return nil, err
	}
	var data bytes.Buffer
	f := in.Format.format()
	err = f.WriteAll(&data, func(yield func(*intel.Report, error) bool) { yield(base.Report(ctx, id)) })
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		attach(ctx, "report-"+intel.ShortID(id)+f.Suffix, mediaTypeOf(f))
		_, _ = data.WriteTo(ctx.BodyWriter()) // The caller has gone.
	}}, err
}

func (a *api) exportReports(ctx context.Context, base *dossier.Base, in *exportMany) (*huma.StreamResponse, error) {
	f := in.Format.format()
	if f.Alone {
		return nil, fmt.Errorf("the format %s holds one report; ask for each by its id", f.Name)
	}
	filter, err := in.filter()
	if err != nil {
		return nil, err
	}
	reports, err := base.Reports(ctx, filter)
	return &huma.StreamResponse{Body: func(ctx huma.Context) {
		if f.Merge == nil && strings.HasSuffix(f.Suffix, ".json") {
			attach(ctx, "reports"+f.Suffix+"l", "application/jsonl")
		} else {
			attach(ctx, "reports"+f.Suffix, mediaTypeOf(f))
		}
		if err := f.WriteAll(ctx.BodyWriter(), reports); err != nil {
			// Only a broken connection tells a firewall that it has half of a block list.
			a.Log.Warn("export cut short", "error", err)
			panic(http.ErrAbortHandler)
		}
	}}, err
}
