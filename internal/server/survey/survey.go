// Package survey works out the exposure of a network that a request brings as a form, for the API and the workbench alike.
package survey

import (
	"context"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// MaxBytes bounds a form.
const MaxBytes = 128 << 20

// mostValues bounds the values of one field.
const mostValues = 100

// Run analyses the form of a request. It keeps one of the turns until the request has been answered, as verdicts are made while they are written.
func Run(r *http.Request, turns route.Turns) (*dossier.Exposure, error) {
	ctx := r.Context()
	done, err := turns.Take(ctx)
	if err != nil {
		return nil, err
	}
	// A caller who leaves early must not free the turn of an analysis that still runs.
	defer func() { context.AfterFunc(ctx, done) }()
	form, err := readForm(r)
	if err != nil {
		return nil, err
	}
	files, err := filesOf(form)
	if err != nil {
		return nil, err
	}
	network, err := dossier.NetworkOf(ctx, files)
	if err != nil {
		return nil, err
	}
	options := dossier.ExposureOptions{WhatIf: form.Value["what_if"], Actor: strings.TrimSpace(r.PostForm.Get("actor")), Report: strings.TrimSpace(r.PostForm.Get("report"))}
	result, err := route.From(ctx).Base.Exposure(ctx, network, options)
	if err == nil {
		result.Narrow(form.Value["cve"], form.Value["asset"])
	}
	return result, err
}

func readForm(r *http.Request) (*multipart.Form, error) {
	// With room for the whole body, no part of it goes to a temporary file.
	err := r.ParseMultipartForm(MaxBytes)
	if _, ok := errors.AsType[*http.MaxBytesError](err); ok {
		return nil, limit.Exceeded("the upload", MaxBytes)
	} else if err != nil {
		return nil, fmt.Errorf("send multipart/form-data, as curl -F file=@network.yaml does: %w", err)
	}
	for name, values := range r.MultipartForm.Value {
		// A mistyped change must not be passed over.
		if !slices.Contains([]string{"what_if", "actor", "report", "cve", "asset", "example"}, name) {
			return nil, fmt.Errorf("the form has a text field %q; only what_if, actor, report, cve, asset and example are known", name)
		} else if len(values) > mostValues {
			return nil, fmt.Errorf("the form may have %s %d times at most", name, mostValues)
		}
	}
	return r.MultipartForm, nil
}

func filesOf(form *multipart.Form) (map[string][]byte, error) {
	files := map[string][]byte{}
	if slices.Contains(form.Value["example"], "true") {
		files = dossier.ExampleNetwork()
	}
	for _, headers := range form.File {
		for _, header := range headers {
			if _, taken := files[header.Filename]; taken {
				return nil, fmt.Errorf("two files are named %q; rename one", header.Filename)
			}
			file, err := header.Open() // It is in memory, and needs no closing.
			if err == nil {
				files[header.Filename], err = io.ReadAll(file)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	if len(files) == 0 {
		return nil, errors.New(`give a network file or an inventory, each as a field "file"`)
	}
	return files, nil
}
