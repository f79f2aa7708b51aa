package cli

import (
	"context"
	"io"
	"os"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/html"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/events"
)

// An eventLine is what is known after an event, in JSON.
type eventLine struct {
	Event exposure.Event `json:"event"`
	*exposure.Recognition
}

// follow writes what the alerts suggest, after each one and at their end. It returns how many could not be read.
func (f *exposureFlags) follow(ctx context.Context, w io.Writer, found *dossier.Exposure) (skipped int, err error) {
	name, file := "standard input", os.Stdin
	if f.events != "-" {
		if file, err = os.Open(f.events); err != nil {
			return 0, failure{err}
		}
		defer file.Close()
		name = f.events
	}
	// A stream may be silent for hours, and an interrupt must not wait for its next line.
	alerts, feed := io.Pipe()
	defer context.AfterFunc(ctx, func() { feed.Close() })()
	go func() {
		_, err := io.Copy(feed, file)
		feed.CloseWithError(err)
	}()
	defer alerts.Close()

	found.Observe()
	for event, fault := range events.Read(alerts) {
		if fault != nil {
			skipped++
			warn(os.Stderr, "%s: %v", name, fault)
			continue
		}
		unexplained := found.Recognition.Unexplained
		switch found.Observe(event); f.format {
		case "json":
			err = writeJSON(w, eventLine{event, found.Recognition})
		case "text":
			err = summary.WriteEvent(w, event, *found.Recognition, found.Recognition.Unexplained == unexplained, f.look)
		}
		if err != nil {
			return skipped, err
		}
	}
	switch {
	case skipped > 0 && found.Recognition.Events == 0:
	case f.format == "html":
		err = html.WriteExposure(w, &found.Result)
	case f.format == "text":
		err = summary.WriteRecognition(w, *found.Recognition, int(f.limit), f.look)
	}
	return skipped, err
}
