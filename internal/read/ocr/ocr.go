// Package ocr reads the text in pictures with tesseract, if that is installed.
//
// Tesseract is given only pixels that we decoded, on its standard input: it would
// take some files for lists of further files or URLs. Nothing is written to disk.
package ocr

import (
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/dossier-cti/dossier/internal/read/limit"
)

// Mode says which pictures are read.
type Mode int

// The modes.
const (
	// Pages reads the pictures that stand in place of text.
	Pages Mode = iota
	// All reads figures too.
	All
	Off
)

// Options configures a Reader.
type Options struct {
	Mode Mode
	// Jobs is how many pictures are read at once, over all documents. It defaults to the number of processors.
	Jobs   int
	Limits limit.Limits
}

// A Picture may hold text.
type Picture struct {
	// Figure says that it stands beside a document's text, as a screenshot does, and not in place of it.
	Figure bool
	// Lack says what the document lacks if the picture is not read. A figure needs none.
	Lack string
	// Load returns the pixels, with type at the size that [Enlargement] aims for.
	Load func(context.Context) (*image.RGBA, error)
}

// A Reader reads pictures. It is safe for concurrent use, and starts nothing until it has one to read.
type Reader struct {
	options   Options
	tesseract func() (tesseract, error)
	// busy holds a token for each picture in memory.
	busy chan struct{}
	// open ends when the Reader is closed.
	open  context.Context
	close func()
}

// NewReader returns a Reader.
func NewReader(options Options) *Reader {
	if options.Jobs < 1 {
		options.Jobs = runtime.GOMAXPROCS(0)
	}
	open, cancel := context.WithCancel(context.Background())
	r := &Reader{options: options, busy: make(chan struct{}, options.Jobs), open: open}
	r.tesseract = sync.OnceValues(func() (tesseract, error) { return findTesseract(open) })
	r.close = sync.OnceFunc(func() {
		cancel()
		for range options.Jobs {
			r.busy <- struct{}{}
		}
	})
	return r
}

// Close ends the Reads in progress, and waits until their processes are gone.
func (r *Reader) Close() { r.close() }

// Read returns a Reading for each of one document's pictures. It fails only if ctx ends or the Reader is closed.
func (r *Reader) Read(ctx context.Context, pictures []Picture) ([]Reading, error) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.open, cancel)()

	readings := make([]Reading, len(pictures))
	var running sync.WaitGroup
	// spent leaves out the wait for other documents' pictures.
	var spent atomic.Int64
	pages := len(slices.DeleteFunc(slices.Clone(pictures), func(p Picture) bool { return p.Figure }))
	for i, p := range pictures {
		if err := r.admit(p, pages, len(pictures), time.Duration(spent.Load())); err != nil {
			readings[i] = p.failed(err)
			continue
		}
		select {
		case r.busy <- struct{}{}:
			running.Go(func() {
				defer func(start time.Time) { spent.Add(int64(time.Since(start))); <-r.busy }(time.Now())
				readings[i] = r.read(ctx, p)
			})
		case <-ctx.Done():
		}
	}
	running.Wait()
	if r.open.Err() != nil {
		return readings, errors.New("the reader is closed")
	}
	return readings, context.Cause(ctx)
}

// admit says why a picture is not to be read, and what to do about it. Of the document's pictures, pages are no figures.
func (r *Reader) admit(p Picture, pages, pictures int, spent time.Duration) error {
	limits := r.options.Limits
	switch {
	case p.Figure && r.options.Mode != All:
		return errors.New("to read them, use --ocr all")
	case r.options.Mode == Off:
		return errors.New("to read it, use --ocr pages")
	case pages > limits.Pictures, p.Figure && pictures > limits.Pictures:
		return fmt.Errorf("the file has more than OCR's limit of %d pictures, so split it", limits.Pictures)
	case spent > limits.OCRTime:
		return fmt.Errorf("OCR stops at the limit of %v, so split the file", limits.OCRTime)
	}
	_, err := r.tesseract()
	return err
}

func (r *Reader) read(ctx context.Context, p Picture) (reading Reading) {
	// Decoders run here on hostile data, beyond the reach of the caller's recover.
	defer func() {
		if recover() != nil {
			reading = p.broken(errors.New("the picture is damaged"))
		}
	}()
	allowed := r.options.Limits.PictureTime
	ctx, cancel := context.WithTimeoutCause(ctx, allowed, fmt.Errorf("OCR took longer than the limit of %v for one picture", allowed))
	defer cancel()

	pixels, err := p.Load(ctx)
	if err != nil {
		return p.broken(err)
	}
	t, _ := r.tesseract()
	ink := inkOf(pixels)
	eraseRules(ink)
	found, err := t.recognise(ctx, ink, upright)
	if err != nil {
		return p.failed(err)
	}
	// Finding which way is up doubles the cost, so only a page that reads badly pays it.
	if !p.Figure && found.poor() {
		if turned, err := t.recognise(ctx, ink, anyWayUp); err == nil && turned.legible > 2*found.legible {
			found = turned
		}
	}
	return p.reading(found)
}
