package cli

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"os"
	"runtime"
	"sync"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
)

// A batch works through inputs in parallel, and reports on them in their order.
type batch struct {
	extractor *dossier.Extractor
	jobs      int
	// write renders an input's result, for its file or else for out. Several calls run at once.
	write func(io.Writer, *input, *intel.Report) error
	out   io.Writer
	// separator stands between two results in out.
	separator string
	// showsGaps says that a result in out tells what was not read.
	showsGaps bool
}

type result struct {
	*input
	// text is what goes to out.
	text []byte
	gaps []string
	err  error
}

func (b batch) run(ctx context.Context, inputs []*input) error {
	if len(inputs) == 0 {
		return nil
	}
	// With so little that lives long, the collector would run every few reports. This
	// block is never touched, so it takes no memory, and it spaces the runs out.
	ballast := make([]byte, 32<<20)
	defer runtime.KeepAlive(ballast)

	ctx, cancel := context.WithCancel(ctx)
	progress := newProgress(len(inputs), inputs[0].output == "" && b.out == os.Stdout)
	// An interrupted run waits for the files that are being written.
	var writing sync.RWMutex
	defer func() {
		cancel()
		writing.Lock()
		progress.finish()
	}()

	done, failed := 0, 0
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
		} else if done++; r.output == "" {
			if err := b.print(r.text, done == 1); err != nil {
				return failure{fmt.Errorf("cannot write to standard output: %w", cause(err))}
			}
		}
		if r.output != "" || !b.showsGaps {
			for _, gap := range r.gaps {
				warn(progress, "%s: not read: %s", r.label(), gap)
			}
		}
		progress.advance()
	}
	if failed > 0 {
		return errReported
	}
	return nil
}

func (b batch) print(text []byte, first bool) error {
	if !first {
		text = append([]byte(b.separator), text...)
	}
	_, err := b.out.Write(text)
	return err
}

// start returns the promises of the results, in order. Their bounded queue
// limits how far the workers run ahead of a slow input, and so the memory held.
func (b batch) start(ctx context.Context, inputs []*input, writing sync.Locker) <-chan chan result {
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

func (b batch) process(ctx context.Context, in *input, writing sync.Locker) (r result) {
	r.input = in
	// A fault of ours on one report must not cost the others.
	defer func() {
		if fault := recover(); fault != nil {
			r.err = fmt.Errorf("internal error, please report it: %v", fault)
		}
	}()
	report, err := in.extract(ctx, b.extractor)
	if err != nil {
		return result{input: in, err: err}
	}
	var text bytes.Buffer
	if r.gaps, r.err = report.Document.Gaps(), b.write(&text, in, report); r.err != nil || in.output == "" {
		r.text = text.Bytes()
		return r
	}
	writing.Lock()
	defer writing.Unlock()
	r.err = writeWhole(in.output, text.Bytes())
	return r
}
