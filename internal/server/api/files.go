package api

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"

	"github.com/danielgtaylor/huma/v2"
	"github.com/danielgtaylor/huma/v2/adapters/humago"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// mostFiles bounds one request, as each file costs a commit.
const mostFiles = 1000

// A rawRequest is the input of an operation that needs more of its request than huma gives.
type rawRequest struct{ request *http.Request }

// Resolve is called by huma.
func (r *rawRequest) Resolve(ctx huma.Context) []error {
	r.request, _ = humago.Unwrap(ctx)
	return nil
}

// describeForm describes a form only once huma has registered its operation. It would
// otherwise read the form itself, into temporary files, where no report belongs.
func (a *api) describeForm(path string, form *huma.Schema) {
	described := *a.huma.OpenAPI().Paths[path].Post
	a.huma.OpenAPI().Paths[path].Post = &described
	described.RequestBody = &huma.RequestBody{Required: true, Content: map[string]*huma.MediaType{"multipart/form-data": {Schema: form}}}
}

func (a *api) files() {
	const path = "/api/uploads"
	add(a, op{route.Analyst, "POST " + path, "upload-files", "Queue files for analysis"}, uploadFiles, accepted, a.inTurn,
		func(o *huma.Operation) { o.MaxBodyBytes = limit.Default().FileBytes + route.MaxBody })
	a.describeForm(path, &huma.Schema{
		Type: huma.TypeObject, Required: []string{"file"}, Properties: map[string]*huma.Schema{
			"file": {Type: huma.TypeArray, Items: &huma.Schema{Type: huma.TypeString, Format: "binary"}},
			"tlp":  marking("").Schema(nil),
		},
	})
}

// uploadFiles lists a file that is refused as failed, so that it does not cost the others.
func uploadFiles(ctx context.Context, base *dossier.Base, in *rawRequest) (list uploadList, _ error) {
	originals, tlp, err := readForm(in.request)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return list, huma.NewError(http.StatusRequestEntityTooLarge, limit.Exceeded("the upload", limit.Default().FileBytes).Error())
	} else if err != nil {
		return list, err
	}
	for _, original := range originals {
		original.Defaults.TLP = tlp
		upload, err := base.Upload(ctx, original)
		if errors.Is(err, dossier.ErrDatabase) || err != nil && len(originals) == 1 {
			return list, err
		} else if err != nil {
			upload = intel.Upload{SHA256: original.SHA256(), Name: original.Name, State: intel.UploadFailed, Reason: err.Error()}
		}
		list.Uploads = append(list.Uploads, upload)
	}
	return list, nil
}

// readForm reads to the end before anything is stored, as the marking may come last.
func readForm(r *http.Request) (originals []*intel.Original, tlp intel.TLP, _ error) {
	errNoFile := errors.New(`send multipart/form-data with a field "file" for each file, as curl -F file=@report.pdf does`)
	// A form that stops within a field's header would pass for whole, and lose its marking. This ends the header.
	r.Body = io.NopCloser(io.MultiReader(r.Body, strings.NewReader("\r\n\r\n")))
	form, err := r.MultipartReader()
	if err != nil {
		return nil, "", fmt.Errorf("%w: %w", errNoFile, err)
	}
	for {
		part, err := form.NextPart()
		// Only the bare error says that the form was whole.
		if end := err == io.EOF; end && len(originals) > 0 { //nolint:errorlint
			return originals, tlp, nil
		} else if end {
			return nil, "", errNoFile
		} else if err != nil {
			return nil, "", fmt.Errorf("the form is damaged or cut short: %w", err)
		}
		data, err := io.ReadAll(part)
		switch name := cmp.Or(part.FileName(), "upload"); {
		case err != nil:
			err = fmt.Errorf("the form is cut short: %w", err)
		case part.FormName() == "tlp":
			var given marking
			err = given.UnmarshalText(data)
			tlp = tlp.Stricter(intel.TLP(given))
		case part.FormName() != "file":
			// A mistyped marking must not be passed over.
			err = fmt.Errorf("the form has a field %q; only file and tlp are known", part.FormName())
		case len(originals) == mostFiles:
			err = fmt.Errorf("one request takes %d files at most", mostFiles)
		default:
			originals = append(originals, &intel.Original{Name: name, FileName: name, Data: data})
		}
		if err != nil {
			return nil, "", err
		}
	}
}
