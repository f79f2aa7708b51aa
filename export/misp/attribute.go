package misp

import (
	"strings"

	"github.com/google/uuid"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
)

// MISP's categories. Each allows only some types.
const (
	analysis     = "External analysis"
	artifacts    = "Artifacts dropped"
	attribution  = "Attribution"
	delivery     = "Payload delivery"
	fraud        = "Financial fraud"
	installation = "Payload installation"
	network      = "Network activity"
	other        = "Other"
	targeting    = "Targeting data"
)

// inherit is the distribution of the event. Without it, a server's own default would apply.
const inherit = "5"

type attribute struct {
	UUID         string `json:"uuid"`
	Type         string `json:"type"`
	Category     string `json:"category"`
	Relation     string `json:"object_relation,omitempty"`
	Value        string `json:"value"`
	Detect       bool   `json:"to_ids"`
	Uncorrelated bool   `json:"disable_correlation,omitempty"`
	Distribution string `json:"distribution"`
	Timestamp    string `json:"timestamp"`
	Comment      string `json:"comment,omitempty"`
	Tags         []tag  `json:"Tag,omitempty"`
}

// A template names one of MISP's kinds of object.
type template struct {
	Name     string `json:"name"`
	Category string `json:"meta-category"`
	UUID     string `json:"template_uuid"`
	Version  string `json:"template_version"`
}

type object struct {
	template
	UUID         string      `json:"uuid"`
	Description  string      `json:"description"`
	Distribution string      `json:"distribution"`
	Timestamp    string      `json:"timestamp"`
	Comment      string      `json:"comment"`
	Attributes   []attribute `json:"Attribute"`
}

func (b *builder) idOf(key string) string { return uuid.NewSHA1(b.id, []byte(key)).String() }

// placed makes an attribute a part of the event. Without a timestamp, it would overwrite what an analyst has since changed on the server.
func (b *builder) placed(key string, a attribute) attribute {
	a.UUID, a.Distribution, a.Timestamp = b.idOf(key), inherit, b.Timestamp
	return a
}

func (b *builder) add(key string, a attribute) { b.Attributes = append(b.Attributes, b.placed(key, a)) }

func (b *builder) addObject(t template, key, comment string, attributes []attribute) {
	for i, a := range attributes {
		attributes[i] = b.placed(key+"\x00"+a.Relation, a)
	}
	b.Objects = append(b.Objects, object{t, b.idOf(key), "Made from MISP's " + t.Name + " template", inherit, b.Timestamp, comment, attributes})
}

// comment returns a finding's evidence, and then its relations.
func (b *builder) comment(f intel.Finding) string {
	if lines := b.relations[f.ID]; len(lines) > 0 {
		return caption.Quotation(f) + "\n" + strings.Join(lines, "\n")
	}
	return caption.Quotation(f)
}

// describeRelations words each relation for the comment of one of its ends, as MISP's own
// references cannot start at an attribute.
func describeRelations(report *intel.Report) map[string][]string {
	// A comment holds 65,535 bytes.
	const maxLines = 50
	names, lines := map[string]string{}, map[string][]string{}
	for _, e := range report.Entities {
		names[e.ID] = e.Name
	}
	for _, r := range intel.Kept(report.Relations) {
		at, line := r.Target, names[r.Source]+" "+string(r.Type)+" this"
		if names[r.Source] == "" {
			at, line = r.Source, "This "+string(r.Type)+" "+names[r.Target]
		}
		if len(lines[at]) < maxLines {
			lines[at] = append(lines[at], line+" ("+string(r.Firmness)+")")
		}
	}
	return lines
}
