package cli

import (
	"io"
	"os"

	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// A progress is standard error, with a bar under the messages when a person watches a batch.
type progress struct {
	io.Writer
	bars *mpb.Progress
	bar  *mpb.Bar
}

func newProgress(total int, toStdout bool) *progress {
	// Results that scroll by on the same terminal would tear the bar.
	if total < 2 || !term.IsTerminal(int(os.Stderr.Fd())) || toStdout && term.IsTerminal(int(os.Stdout.Fd())) {
		return &progress{Writer: os.Stderr}
	}
	bars := mpb.New(mpb.WithOutput(os.Stderr), mpb.WithWidth(40))
	bar := bars.AddBar(int64(total),
		mpb.PrependDecorators(decor.CountersNoUnit("%d of %d reports")),
		mpb.AppendDecorators(decor.Elapsed(decor.ET_STYLE_GO)))
	return &progress{bars, bars, bar}
}

func (p *progress) advance() {
	if p.bar != nil {
		p.bar.Increment()
	}
}

func (p *progress) finish() {
	if p.bar != nil {
		p.bar.Abort(false)
		p.bars.Wait()
	}
}
