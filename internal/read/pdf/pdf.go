// Package pdf reads PDF files with PDFium, compiled to WebAssembly.
package pdf

import (
	"context"
	"errors"
	"io"

	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

// Options configures a Reader.
type Options struct {
	Limits limit.Limits
	// Worker is the command line of a process that calls Serve. If it is nil, the engine runs in this process.
	Worker []string
}

// A Reader reads PDFs. It is safe for concurrent use.
type Reader struct{}

// NewReader returns a Reader. Nothing starts until the first Read.
func NewReader(Options) *Reader { return &Reader{} }

// Read returns the text and structure of a PDF.
func (r *Reader) Read(context.Context, []byte) (*draft.Draft, error) {
	return nil, errors.ErrUnsupported
}

// Close stops the workers.
func (r *Reader) Close() error { return nil }

// Serve is the worker's side of a Reader.
func Serve(io.Reader, io.Writer) error { return errors.ErrUnsupported }
