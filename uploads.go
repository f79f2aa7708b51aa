package dossier

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/feed"
	"github.com/dossier-cti/dossier/internal/read"
	"github.com/dossier-cti/dossier/internal/read/fetch"
	bounds "github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/store"
)

// ErrNoUpload says that an id is not among a user's uploads.
var ErrNoUpload = store.ErrNoUpload

//go:embed examples/report.md
var example string

// Example returns a short report about a made-up backdoor, to try Dossier on.
func Example() *intel.Original {
	const name = "example-report.md"
	return &intel.Original{Name: name, FileName: name, Data: []byte(example), Defaults: intel.Metadata{TLP: intel.TLPClear}}
}

// Download returns what an http or https address gives. Unlike [Extractor.URL] it is for addresses
// that others supply: it refuses private and local ones, also at the end of a redirect.
func Download(ctx context.Context, url string) (*intel.Original, error) {
	url = strings.TrimSpace(url)
	page, err := fetch.New(bounds.Default()).Do(ctx, fetch.Request{Address: url, Hostile: true})
	if err != nil {
		return nil, forOthers(err)
	}
	return read.Downloaded(url, page), nil
}

// forOthers words a refusal for one who cannot name private addresses at all.
func forOthers(err error) error {
	if errors.Is(err, fetch.ErrInternal) {
		return errors.New("it leads to a private or local address, which the server does not fetch; save the page and upload the file")
	}
	return err
}

// Upload is like [Base.Queue], for a user of any clearance, who can follow it in [Base.Uploads].
func (b *Base) Upload(ctx context.Context, original *intel.Original) (intel.Upload, error) {
	const longestName = 4096
	switch err := checkMarking(original.Defaults.TLP); {
	case err != nil:
		return intel.Upload{}, err
	case len(original.Data) == 0:
		return intel.Upload{}, errors.New("it is empty")
	case original.Name == "" || len(original.Name) > longestName:
		return intel.Upload{}, fmt.Errorf("it needs a name of up to %d bytes", longestName)
	case feed.Resembles(original.Data):
		return intel.Upload{}, errors.New("it is a feed, not a report; add its address to the feeds")
	}
	return b.changeUpload(ctx, original.SHA256(), func(tx *store.Tx) error { return tx.Upload(ctx, b.viewer, *original) })
}

// Uploads returns the user's last 200 uploads, the latest first. With the highest clearance, all other tasks are among them.
func (b *Base) Uploads(ctx context.Context) ([]intel.Upload, error) {
	return ask(ctx, b, func(v *store.View) ([]intel.Upload, error) { return v.Uploads(ctx, 200) })
}

// Uploaded returns the upload with an id, however old.
func (b *Base) Uploaded(ctx context.Context, id string) (intel.Upload, error) {
	return ask(ctx, b, func(v *store.View) (intel.Upload, error) { return v.Upload(ctx, id) })
}

// RetryUpload queues an upload again, if it failed.
func (b *Base) RetryUpload(ctx context.Context, id string) (intel.Upload, error) {
	return b.changeUpload(ctx, id, func(tx *store.Tx) error { return tx.RetryUpload(ctx, b.viewer, id) })
}

// DismissUpload takes an upload that has ended off the list. Its report stays.
func (b *Base) DismissUpload(ctx context.Context, id string) error {
	return b.store.Write(ctx, func(tx *store.Tx) error { return tx.DismissUpload(ctx, b.viewer, id) })
}

func (b *Base) changeUpload(ctx context.Context, id string, write func(*store.Tx) error) (upload intel.Upload, err error) {
	err = b.addWork(ctx, func(tx *store.Tx) (err error) {
		if err = write(tx); err == nil {
			upload, err = tx.View(b.viewer).Upload(ctx, id)
		}
		return err
	})
	return upload, err
}

// addWork commits a change, and tells this process's workers to look.
func (b *Base) addWork(ctx context.Context, write func(*store.Tx) error) error {
	defer b.store.Nudge()
	return b.store.Write(ctx, write)
}
