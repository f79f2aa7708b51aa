// Package pdf reads PDF files with PDFium, compiled to WebAssembly.
//
// Package engine reports what each page draws, and package layout finds the blocks
// in that. Both can run in a worker process, so that a hostile file costs only itself.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"sync"

	"github.com/dossier-cti/dossier/internal/read/draft"
	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/ocr"
	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

var errClosed = errors.New("the PDF reader is closed")

// Options configures a Reader.
type Options struct {
	Limits limit.Limits
	// Worker is the command line of a process that calls Serve.
	// If it is nil the engine runs in this process, where it is slower.
	Worker []string
	// OCR reads what the pages show but do not give as text.
	OCR *ocr.Reader
}

// A Reader reads PDFs, as many at once as there are processors. It is safe for concurrent use.
type Reader struct {
	options Options
	// open ends when the Reader is closed.
	open  context.Context
	close context.CancelCauseFunc
	// busy holds a token for each Read in progress, and idle the parsers that none is using.
	busy chan struct{}
	idle chan parser
	// starting admits one start at a time: the first fills the cache, and the others load from it.
	starting chan struct{}
	closing  sync.Mutex
}

// A request asks for a PDF's text or, if its view has a size, for a picture.
type request struct {
	data []byte
	view page.View
}

// A parser reads one PDF at a time.
type parser interface {
	// parse fails only if the parser is of no further use. A refused PDF is a result.
	parse(ctx context.Context, req request) (*result, error)
	stop()
}

// NewReader returns a Reader. Nothing starts or compiles until the first Read.
func NewReader(options Options) *Reader {
	n := runtime.GOMAXPROCS(0)
	r := &Reader{
		options:  options,
		busy:     make(chan struct{}, n),
		idle:     make(chan parser, n),
		starting: make(chan struct{}, 1),
	}
	r.open, r.close = context.WithCancelCause(context.Background())
	return r
}

// Read returns the text and structure of a PDF. Its errors do not name the file.
func (r *Reader) Read(ctx context.Context, data []byte) (*draft.Draft, error) {
	res, err := r.ask(ctx, request{data: data})
	if err != nil {
		return nil, err
	}
	// Each picture is a request of its own. So no parser waits on OCR, and a page that crashes it costs only itself.
	return res.draft(ctx, r.options, func(ctx context.Context, view page.View) (*image.RGBA, error) {
		drawn, err := r.ask(ctx, request{data, view})
		if err != nil {
			return nil, err
		}
		return drawn.Picture, nil
	})
}

// Draw returns a picture of a page, from 1, that is large enough to read on a screen.
func (r *Reader) Draw(ctx context.Context, data []byte, number int) (image.Image, error) {
	const side = 1800
	drawn, err := r.ask(ctx, request{data, page.View{Page: uint32(number - 1), Side: side}})
	if err != nil {
		return nil, err
	}
	return drawn.Picture, nil
}

func (r *Reader) ask(ctx context.Context, req request) (*result, error) {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	defer context.AfterFunc(r.open, func() { cancel(errClosed) })()

	if err := acquire(ctx, r.busy); err != nil {
		return nil, err
	}
	defer func() { <-r.busy }()
	p, err := r.take(ctx)
	if err != nil {
		return nil, err
	}

	// The clock starts here, as waiting and compiling are not the file's fault.
	allowed := r.options.Limits.PDFTime
	ctx, stop := context.WithTimeoutCause(ctx, allowed,
		fmt.Errorf("the PDF took longer to read than the limit of %v; split it or print it to a new PDF", allowed))
	defer stop()
	res, err := p.parse(ctx, req)
	if err != nil {
		p.stop()
		return nil, err
	}
	r.idle <- p
	if res.Refusal != "" {
		return nil, errors.New(res.Refusal)
	}
	return res, nil
}

// take returns an idle parser, or else starts one.
func (r *Reader) take(ctx context.Context) (parser, error) {
	if r.open.Err() != nil {
		return nil, errClosed
	}
	for {
		select {
		case p := <-r.idle:
			if w, ok := p.(*worker); !ok || w.alive() {
				return p, nil
			}
			p.stop()
		case r.starting <- struct{}{}:
			if len(r.idle) > 0 {
				<-r.starting
				continue
			}
			defer func() { <-r.starting }()
			if len(r.options.Worker) > 0 {
				return startWorker(ctx, r.options)
			}
			return startLocal(r.options.Limits, true)
		case <-ctx.Done():
			return nil, context.Cause(ctx)
		}
	}
}

// Close ends the Reads in progress and stops the workers.
func (r *Reader) Close() error {
	r.closing.Lock()
	defer r.closing.Unlock()
	if r.open.Err() != nil {
		return nil
	}
	r.close(errClosed)
	for range cap(r.busy) {
		r.busy <- struct{}{}
	}
	for len(r.idle) > 0 {
		(<-r.idle).stop()
	}
	return nil
}

func acquire(ctx context.Context, tokens chan<- struct{}) error {
	if ctx.Err() == nil {
		select {
		case tokens <- struct{}{}:
			return nil
		case <-ctx.Done():
		}
	}
	return context.Cause(ctx)
}
