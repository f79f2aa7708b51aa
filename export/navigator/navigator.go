// Package navigator writes the techniques of any number of reports as ATT&CK Navigator layers, in format 4.5.
// A layer shows one domain, and a technique's score is the number of reports that have it.
package navigator

import (
	"bytes"
	"io"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/export/internal/batch"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/jsonstream"
)

// Suffix ends the names of the files.
const Suffix = ".navigator.json"

// maxQuoted is how many reports a technique's comment quotes. Navigator shows it in a tooltip.
const maxQuoted = 5

// Layers gathers reports. Its zero value is ready for use.
type Layers struct {
	reports batch.Batch
	// gaps are the first report's.
	gaps       []string
	techniques map[string]*tally
}

type tally struct {
	domain    intel.Domain
	count     int
	sightings []sighting
}

type sighting struct{ title, quotation string }

// Write writes the layer of one report.
func Write(w io.Writer, report *intel.Report) error {
	var l Layers
	l.Add(report)
	return l.Write(w)
}

// Add counts a report's kept techniques.
func (l *Layers) Add(report *intel.Report) {
	doc := report.Document
	if l.techniques == nil {
		l.gaps, l.techniques = doc.Gaps(), map[string]*tally{}
	}
	if !l.reports.Add(report) {
		return
	}
	// A title may be a part of the report's text, all of which it would keep in memory.
	title := strings.Clone(caption.Title(doc))
	for _, found := range intel.Kept(report.Techniques) {
		t := l.techniques[found.Attack.ID]
		if t == nil {
			t = &tally{domain: found.Attack.Domain}
			l.techniques[found.Attack.ID] = t
		}
		if t.count++; t.count <= maxQuoted {
			t.sightings = append(t.sightings, sighting{title, caption.Quotation(found.Finding)})
		}
	}
}

// Write writes one layer as a line of JSON: that of the domain with the most techniques. Its metadata lists
// those of the others. The format also has a list of layers, but MITRE's own Python library does not load it.
func (l *Layers) Write(w io.Writer) error {
	layers := l.layers()
	main := slices.MaxFunc(layers, func(a, b layer) int { return len(a.Techniques) - len(b.Techniques) })
	for _, other := range layers {
		if other.domain != main.domain && len(other.Techniques) > 0 {
			main.Metadata = append(main.Metadata, pair{"Also in " + other.Domain, other.listing()})
		}
	}
	return jsonstream.Encode(w, main)
}

// Files returns a file for each layer, by the end of its name. Enterprise has one also when it is empty.
func (l *Layers) Files() (map[string][]byte, error) {
	files := map[string][]byte{}
	for _, one := range l.layers() {
		suffix := Suffix
		if one.domain != intel.Enterprise {
			suffix = "." + string(one.domain) + Suffix
		}
		var text bytes.Buffer
		if err := jsonstream.Encode(&text, one); err != nil {
			return nil, err
		}
		files[suffix] = text.Bytes()
	}
	return files, nil
}

// layers returns that of Enterprise, and those of the other domains that have a technique.
func (l *Layers) layers() []layer {
	domains := []intel.Domain{intel.Enterprise}
	for _, t := range l.techniques {
		domains = append(domains, t.domain)
	}
	slices.Sort(domains)
	var layers []layer
	for _, domain := range slices.Compact(domains) {
		layers = append(layers, l.layer(domain))
	}
	return layers
}
