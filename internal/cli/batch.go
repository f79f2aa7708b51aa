package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"
)

// A batch works through inputs in parallel, and reports on them in their order.
type batch struct {
	jobs int
	// work makes an input's product. Several calls run at once.
	work func(context.Context, *input) (product, error)
	out  io.Writer
	// header stands before the first text in out, and separator before each of the others.
	header, separator string

	done int
}

// A product is what comes of one input. Any part may be empty.
type product struct {
	// text goes to the batch's out, and then stream.
	text   []byte
	stream content
	// files holds the input's own files by their suffixes.
	files map[string]content
	// gaps tells what was not read.
	gaps []string
	// warnings name their own subjects, for an input that holds several reports.
	warnings []string
	// gather is called in the order of the inputs, one call at a time.
	gather func()
}

type result struct {
	*input
	product
	err error
}

func (b *batch) run(ctx context.Context, inputs []*input) error {
	if len(inputs) == 0 {
		return nil
	}
	defer spaceCollections()()

	ctx, cancel := context.WithCancel(ctx)
	progress := newProgress(len(inputs), b.out == os.Stdout)
	// An interrupted run waits for the files that are being written.
	var writing sync.RWMutex
	defer func() {
		cancel()
		writing.Lock()
		progress.finish()
	}()

	failed, notices := 0, notices{w: progress}
	defer notices.finish()
	for pending := range b.start(ctx, inputs, writing.RLocker()) {
		var r result
		select {
		case r = <-pending:
		case <-ctx.Done():
			return ctx.Err()
		}
		if r.err != nil {
			warn(progress, "%s: %v", r.label(), r.err)
			failed++
		} else if err := b.deliver(r.product); err != nil {
			return unwritable(err)
		}
		for _, gap := range r.gaps {
			notices.tell(r.label() + ": not read: " + gap)
		}
		for _, warning := range r.warnings {
			notices.tell(warning)
		}
		progress.advance()
	}
	if failed > 0 {
		return errReported
	}
	return nil
}

// spaceCollections keeps the collector from running every few reports, as it would with so little that
// lives long, until the function that it returns is called. Its block is never touched, so it takes no memory.
func spaceCollections() (end func()) {
	ballast := make([]byte, 32<<20)
	return func() { runtime.KeepAlive(ballast) }
}

// yielded reports whether a run that ended with err came to its end, and with a result.
func (b *batch) yielded(err error) bool {
	return b.done > 0 && (err == nil || errors.Is(err, errReported))
}

func (b *batch) deliver(p product) error {
	if p.gather != nil {
		p.gather()
	}
	before := b.separator
	if b.done++; b.done == 1 {
		before = b.header
	}
	if before != "" {
		p.text = append([]byte(before), p.text...)
	}
	if _, err := b.out.Write(p.text); err != nil || p.stream == nil {
		return err
	}
	return p.stream(b.out)
}

func unwritable(err error) error {
	return failure{fmt.Errorf("cannot write to standard output: %w", cause(err))}
}

// start returns the promises of the results, in order. Their bounded queue
// limits how far the workers run ahead of a slow input, and so the memory held.
func (b *batch) start(ctx context.Context, inputs []*input, writing sync.Locker) <-chan chan result {
	const queuePerJob = 16
	jobs := min(b.jobs, len(inputs))
	promises, tasks := make(chan chan result, jobs*queuePerJob), make(chan func(), jobs*queuePerJob)
	for range jobs {
		go func() {
			for task := range tasks {
				task()
			}
		}()
	}
	go func() {
		defer close(promises)
		defer close(tasks)
		for _, in := range inputs {
			promise := make(chan result, 1)
			select {
			case promises <- promise:
				tasks <- func() { promise <- b.process(ctx, in, writing) }
			case <-ctx.Done():
				return
			}
		}
	}()
	return promises
}

func (b *batch) process(ctx context.Context, in *input, writing sync.Locker) (r result) {
	r.input = in
	// A fault of ours on one report must not cost the others.
	defer func() {
		if fault := recover(); fault != nil {
			r.err = fmt.Errorf("internal error, please report it: %v", fault)
		}
	}()
	if r.product, r.err = b.work(ctx, in); r.err != nil {
		return r
	}
	writing.Lock()
	defer writing.Unlock()
	r.err, r.files = writeFiles(in.output, r.files), nil
	return r
}
