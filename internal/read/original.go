package read

import (
	"cmp"
	"context"
	"io"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/fetch"
)

// LoadFile returns the file at path, unread.
func (r *Reader) LoadFile(ctx context.Context, path string) (*intel.Original, error) {
	data, err := readFile(ctx, path, r.limits.FileBytes)
	if err != nil {
		return nil, err
	}
	return &intel.Original{Name: path, Data: data, FileName: path}, nil
}

// LoadURL downloads one http or https address.
func (r *Reader) LoadURL(ctx context.Context, url string) (*intel.Original, error) {
	page, err := r.fetcher.Get(ctx, url)
	if err != nil {
		return nil, err
	}
	return Downloaded(url, page), nil
}

// LoadStream takes all that in holds.
func (r *Reader) LoadStream(ctx context.Context, name string, in io.Reader) (*intel.Original, error) {
	data, err := readStream(ctx, in, r.limits.FileBytes)
	if err != nil {
		return nil, err
	}
	return &intel.Original{Name: name, Data: data, FileName: name}, nil
}

// Downloaded returns what an address gave as an original.
func Downloaded(url string, page *fetch.Page) *intel.Original {
	name := fetch.WithoutCredentials(url)
	return &intel.Original{Name: name, Data: page.Body, FileName: page.Path, ContentType: page.ContentType, URL: name}
}

// Decoded returns an original as UTF-8, for the formats that other packages read. It is empty for binary data.
func Decoded(o *intel.Original) string {
	data := marked(o.Data)
	if !isText(data) {
		return ""
	}
	text, _, _ := decode(data, o.ContentType) // What cannot be decoded is left to Read, which says why.
	return text
}

// Attribute gives a document its source, and what the original's carrier knows and the text does not say.
func Attribute(doc *intel.Document, o *intel.Original) {
	doc.Source = intel.Source{Name: o.Name, Format: doc.Source.Format, Size: len(o.Data), SHA256: o.SHA256()}
	doc.Title, doc.Publisher = cmp.Or(doc.Title, o.Defaults.Title), cmp.Or(doc.Publisher, o.Defaults.Publisher)
	doc.URL, doc.TLP = cmp.Or(doc.URL, o.Defaults.URL), doc.TLP.Stricter(o.Defaults.TLP)
	if doc.Published.IsZero() {
		doc.Published = o.Defaults.Published
	}
	doc.Unread = append(doc.Unread, o.Unread...)
}
