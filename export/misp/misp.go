// Package misp writes a Report as a native MISP event.
//
// The event is unpublished and for the importing organisation only, so nothing
// leaves it before an analyst has looked. Only what is safe to block has to_ids.
package misp

import (
	"cmp"
	"io"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/blocking"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/jsonstream"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

// MISP's codes.
const (
	organisationOnly = "0"
	analysisInitial  = "0"
	analysisComplete = "2"
	threatUndefined  = "4"
)

type event struct {
	UUID         string      `json:"uuid"`
	Info         string      `json:"info"`
	Date         string      `json:"date"`
	Timestamp    string      `json:"timestamp"`
	Published    bool        `json:"published"`
	Distribution string      `json:"distribution"`
	Analysis     string      `json:"analysis"`
	ThreatLevel  string      `json:"threat_level_id"`
	Tags         []tag       `json:"Tag"`
	Attributes   []attribute `json:"Attribute"`
	Objects      []object    `json:"Object,omitempty"`
}

type builder struct {
	event
	id     uuid.UUID
	policy blocking.Policy
	// relations holds, by a finding's id, the lines that tell what is related to it.
	relations map[string][]string
}

// Write writes the event as one line of JSON.
func Write(w io.Writer, report *intel.Report) error {
	doc := report.Document
	// The ids follow from the file, so a new analysis is a new version of the same event.
	id := uuid.NewSHA1(uuid.MustParse("b3a5d0c2-6e41-4f7b-8c19-2d70e9a4f635"), []byte(doc.Source.SHA256))
	b := builder{id: id, relations: describeRelations(report), event: event{
		UUID: id.String(), Info: caption.Title(doc), Date: cmp.Or(doc.Published, report.FirstAnalysed()).UTC().Format(time.DateOnly),
		Timestamp: strconv.FormatInt(report.Analysed.Unix(), 10), Distribution: organisationOnly, Analysis: analysisInitial, ThreatLevel: threatUndefined,
		Attributes: make([]attribute, 0, len(report.Observables)),
	}}
	if doc.TLP != "" {
		b.addTag(strings.ToLower(caption.Marking(doc.TLP)))
	}
	state := "draft"
	if report.IsReviewed() {
		state, b.Analysis = "complete", analysisComplete
	}
	b.addTag(`workflow:state="` + state + `"`)
	b.addSource(doc, caption.Caveats(report))
	for _, e := range intel.Kept(report.Entities) {
		b.addEntity(e)
	}
	for _, t := range intel.Kept(report.Techniques) {
		b.addTechnique(t)
	}
	for _, o := range report.Observables {
		if o.Kept() {
			b.addObservable(o)
		}
	}
	for _, rule := range intel.Kept(report.Rules) {
		b.addRule(rule)
	}
	return jsonstream.Encode(w, struct{ Event event }{b.event})
}

func (b *builder) addSource(doc *intel.Document, caveats string) {
	about := caveats + " The file that was analysed has the SHA-256 " + doc.Source.SHA256 + "."
	b.add("caveats", attribute{Type: "comment", Category: analysis, Value: about, Uncorrelated: true})
	if doc.Publisher != "" {
		b.add("publisher", attribute{Type: "text", Category: analysis, Value: doc.Publisher, Comment: "The report's publisher", Uncorrelated: true})
	}
	if doc.URL != "" {
		// MISP drops a link that is no valid URI.
		b.add("link", attribute{Type: "link", Category: analysis, Value: stixobject.URI(doc.URL), Comment: "The report"})
	}
}
