// Package stixobject turns findings into STIX 2.1 objects and writes them to a bundle.
// The formats that are bundles share it, so a finding has the same id in all of them.
package stixobject

import (
	"cmp"
	"io"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/jsonstream"
)

// A Bundle writes each object as it comes, so a long list of indicators is never held twice.
type Bundle struct {
	// Published is when the report came out, or else when it was analysed.
	Published string
	// Contents lists the ids that were given to Add.
	Contents []string

	doc     *intel.Document
	caveats string
	// scope makes the ids of this report's claims differ from those of other reports.
	scope             string
	created, modified string
	// edited holds the times of the objects that were modified later than the rest.
	edited   map[string]time.Time
	author   string
	markings []string
	added    map[string]bool
	// openCTI is the id of the extension that objects with OpenCTI's properties name, or "" in a plain bundle.
	openCTI string

	*namer
	out  io.Writer
	json *jsonstream.Writer
}

// Open starts a bundle with the report's marking and author. The key sets apart the ids of different bundles of one report.
func Open(w io.Writer, report *intel.Report, key ...string) *Bundle {
	doc := report.Document
	b := &Bundle{doc: doc, caveats: caption.Caveats(report), scope: doc.Source.SHA256, added: map[string]bool{}, namer: newNamer(), out: w, json: jsonstream.New(w)}
	b.modified, b.edited = Timestamp(cmp.Or(report.Modified.Others, report.Analysed)), report.Modified.ByEdit
	b.json.Open("")
	b.json.Text("type", "bundle")
	b.json.Text("id", b.ownID("bundle", key, b.scope, Timestamp(report.Analysed)))
	b.json.OpenList("objects")
	first := Timestamp(report.FirstAnalysed())
	b.Published = first
	if !doc.Published.IsZero() {
		b.Published = Timestamp(doc.Published)
	}
	// A later analysis is a new version of the same objects, so it should repeat their creation time.
	b.created = min(b.Published, first, b.modified)
	if marking, ok := tlpMarking(doc.TLP); ok {
		b.Put(marking)
		b.markings = []string{marking.ID}
	}
	if doc.Publisher != "" {
		author := identity{Common: b.Fact("identity", "publisher", doc.Publisher), Name: doc.Publisher, Class: "organization"}
		b.Put(author)
		b.author = author.ID
	}
	return b
}

// Expect makes room for the ids of so many objects. It is called before any is added.
func (b *Bundle) Expect(objects int) {
	b.added, b.Contents = make(map[string]bool, objects), make([]string, 0, objects)
}

// admit lists an id among the contents, and reports whether it is new there.
func (b *Bundle) admit(id string) bool {
	before := len(b.added)
	if b.added[id] = true; len(b.added) == before {
		return false
	}
	b.Contents = append(b.Contents, id)
	return true
}

// Add puts an object in the bundle and its contents, once, and returns its id.
func (b *Bundle) Add(id string, object any) string {
	if b.admit(id) {
		b.Put(object)
	}
	return id
}

// Stream is like [Bundle.Add], for an object that comes in thousands or has properties for OpenCTI.
// The function writes the properties of its type.
func (b *Bundle) Stream(c Common, extra OpenCTI, own func(*jsonstream.Writer)) string {
	if !b.admit(c.ID) {
		return c.ID
	}
	b.json.Open("")
	c.write(b.json)
	if b.openCTI != "" && extra != (OpenCTI{}) {
		b.writeOpenCTI(c.Extensions, extra)
	} else if len(c.Extensions) > 0 {
		b.json.Value("extensions", c.Extensions)
	}
	own(b.json)
	b.json.Close()
	return c.ID
}

// Put writes an object that is not part of the contents.
func (b *Bundle) Put(object any) { b.json.Value("", object) }

// Close ends the bundle, and returns the first error of any write.
func (b *Bundle) Close() error {
	b.json.CloseList()
	b.json.Close()
	if err := b.json.Flush(); err != nil {
		return err
	}
	_, err := io.WriteString(b.out, "\n")
	return err
}

// Timestamp writes a time as STIX and TAXII do, to the millisecond.
func Timestamp(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }
