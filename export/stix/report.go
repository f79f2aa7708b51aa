package stix

import (
	"cmp"
	"path/filepath"
	"strings"
)

// addNote carries the evidence for an object that has no relationship to hold it.
func (b *builder) addNote(e explained) {
	// A note must be about something, also when its value has no object.
	about := b.ids[e.ID]
	if about == "" {
		about = b.addDossier()
	}
	o := struct {
		common
		Abstract string   `json:"abstract"`
		Content  string   `json:"content"`
		About    []string `json:"object_refs"`
	}{b.claim("note", e.Confidence, e.ID), e.abstract, quotation(e.Finding), []string{about}}
	b.add(o.ID, o)
}

func (b *builder) title() string {
	doc := b.report.Document
	// The folder that the file lay in is the analyst's own business.
	return cmp.Or(doc.Title, strings.TrimPrefix(filepath.Base(doc.Source.Name), "-"), "Untitled report")
}

func (b *builder) addReport() {
	doc := b.report.Document
	// A report must refer to something, also when nothing was found.
	if len(b.contents) == 0 {
		b.addDossier()
	}
	name := b.title()
	description := "Extracted by Dossier and not yet reviewed."
	if doc.Published.IsZero() {
		description += " The report states no date, so the time of the analysis stands for it."
	}
	if gaps := doc.Gaps(); len(gaps) > 0 {
		description += " Not read: " + strings.Join(gaps, "; ") + "."
	}
	o := struct {
		common
		Name        string   `json:"name"`
		Description string   `json:"description"`
		Types       []string `json:"report_types"`
		Published   string   `json:"published"`
		Contents    []string `json:"object_refs"`
	}{b.claim("report", 0, name), name, description, []string{"threat-report"}, b.published, b.contents}
	source := reference{Source: cmp.Or(doc.Publisher, "original"), Description: "The file that was analysed has the SHA-256 " + doc.Source.SHA256 + "."}
	if doc.URL != "" {
		source.URL = uri(doc.URL)
	}
	o.References = []reference{source}
	b.bundle.put(o)
}
