package stixobject

import (
	"hash/crc32"
	"math"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/jsonstream"
)

const (
	specVersion = "2.1"
	// factsCreated is the creation time of objects that every report shares, such as a country.
	factsCreated = "2020-01-01T00:00:00.000Z"
)

// Common holds the properties that objects of all types have.
type Common struct {
	Type        string         `json:"type"`
	SpecVersion string         `json:"spec_version"`
	ID          string         `json:"id"`
	Created     string         `json:"created,omitempty"`
	Modified    string         `json:"modified,omitempty"`
	Author      string         `json:"created_by_ref,omitempty"`
	Confidence  int            `json:"confidence,omitempty"`
	Markings    []string       `json:"object_marking_refs,omitempty"`
	References  []Reference    `json:"external_references,omitempty"`
	Extensions  map[string]any `json:"extensions,omitempty"`
}

// write writes what encoding/json would, less the extensions.
func (c *Common) write(w *jsonstream.Writer) {
	w.Text("type", c.Type)
	w.Token("spec_version", c.SpecVersion)
	w.Text("id", c.ID)
	w.Token("created", c.Created)
	w.Token("modified", c.Modified)
	w.Token("created_by_ref", c.Author)
	w.Int("confidence", c.Confidence)
	w.Texts("object_marking_refs", c.Markings...)
	if len(c.References) > 0 {
		w.Value("external_references", c.References)
	}
}

// A Reference points to something outside the bundle.
type Reference struct {
	Source      string `json:"source_name"`
	ID          string `json:"external_id,omitempty"`
	URL         string `json:"url,omitempty"`
	Description string `json:"description,omitempty"`
}

// Claim starts an object that belongs to this report, with its author and marking.
func (b *Bundle) Claim(kind string, confidence int, key ...string) Common {
	id := b.ownID(kind, key, b.scope)
	return Common{
		Type: kind, SpecVersion: specVersion, ID: id, Created: b.created, Modified: b.modifiedOf(id),
		Author: b.author, Confidence: confidence, Markings: b.markings,
	}
}

func (b *Bundle) modifiedOf(id string) string {
	if edited, ok := b.edited[id]; ok {
		return Timestamp(edited)
	}
	return b.modified
}

// Percent puts a finding's confidence on STIX's scale.
func Percent(f intel.Finding) int {
	// OpenCTI lets equal or higher confidence overwrite what it holds, so only an analyst's word goes higher.
	const unreviewed, confirmed = 80, 100
	if f.Review.Confirmed() {
		return confirmed
	}
	return int(math.Round(f.Confidence * unreviewed))
}

// Fact starts an object that is the same in every report. It has no marking, as
// one report's TLP:RED must not hide France or PowerShell from a platform's other users.
func (b *Bundle) Fact(kind string, key ...string) Common {
	id := b.ownID(kind, key)
	return Common{Type: kind, SpecVersion: specVersion, ID: id, Created: factsCreated, Modified: max(b.modifiedOf(id), factsCreated)}
}

// AttackFact starts an object under MITRE's own id, whose content is its name and some more.
//
// Only MITRE may make versions of it, and a consumer that keeps the latest must not trade MITRE's full object for
// ours. So ours is modified within an hour of its creation, at a time that changes only with its content.
func (b *Bundle) AttackFact(ref intel.AttackRef, more ...string) Common {
	kind, _, _ := strings.Cut(ref.STIXID, "--")
	digest := crc32.ChecksumIEEE([]byte(ref.Name + ref.URL + strings.Join(more, " ")))
	modified := ref.Created.Add(time.Duration(digest) * time.Millisecond % time.Hour)
	return Common{Type: kind, SpecVersion: specVersion, ID: ref.STIXID, Created: Timestamp(ref.Created), Modified: Timestamp(modified), References: attackReference(ref)}
}

func attackReference(ref intel.AttackRef) []Reference {
	return []Reference{{Source: "mitre-attack", ID: ref.ID, URL: ref.URL}}
}
