// Package brief works out what a brief says, for the formats that lay one out.
//
// Every string field holds one defanged line, which a format only has to escape. Embedded findings are as the report has them.
package brief

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/flowview"
	"github.com/dossier-cti/dossier/internal/inert"
)

// A Brief is a report's findings, in the order in which a manager reads them.
type Brief struct {
	Title string
	// Marking is the TLP label, and Sharing what it allows. Both are empty for an unmarked report.
	Marking, Sharing string
	// Facts holds the publisher, the date and the like.
	Facts []string
	// Warnings says what was not read, or may be misread.
	Warnings []string

	// Statements has those about the main threats first.
	Statements []Statement
	// Passages holds the few sentences that say most, in the order of the text.
	Passages []intel.Evidence
	Tallies  []Tally
	// Caveat says how far the brief can be trusted.
	Caveat string

	Attackers, Victims, Defences []Group
	Steps                        []Step
	// NoSteps says why there are none.
	NoSteps string
	Matrix  []Column
	// Values holds the indicators, and the observables and rules that go with them.
	Values []Group
	// SetAside has a group for each reason.
	SetAside []Group
	// Origin says what was analysed, when and by what.
	Origin []string

	sentences []intel.Span
}

// An Item is a finding as the brief names it.
type Item struct {
	*intel.Finding
	// Label is its kind or its ATT&CK id.
	Label, Name string
	// More holds a file's other digests and its name.
	More []string
	Note string
}

// A Group is a list of items. None is empty.
type Group struct {
	Title, Note string
	Items       []Item
	// Doubtful says that the items must be checked before they are used.
	Doubtful bool
}

// Of returns a report's brief.
func Of(report *intel.Report) *Brief {
	doc, links := report.Document, linksOf(report)
	b := &Brief{
		Title: inert.Safe(caption.Title(doc)), Sharing: Sharing(doc.TLP), sentences: doc.Sentences,
		Facts: facts(doc), Warnings: warnings(report), Origin: origin(report),
		Statements: statements(report, links), Passages: passages(report), Tallies: tallies(report),
		Steps: steps(report), Matrix: matrix(report), Values: values(report, links), SetAside: SetAside(report),
	}
	b.Attackers, b.Victims, b.Defences = entities(report, links)
	// Only a known level has words for its sharing, so the label needs no escaping anywhere.
	if b.Sharing != "" {
		b.Marking = caption.Marking(doc.TLP)
	}
	b.Caveat = b.caveat(caption.Standing(report.IsReviewed()))
	if len(b.Steps) == 0 {
		b.NoSteps = flowview.Absence(report)
	}
	return b
}

// Quote returns a passage as one defanged line, with an ellipsis where it lacks a part of its sentence.
func (b *Brief) Quote(e intel.Evidence) string {
	text := e.Quote
	if i := intel.Locate(b.sentences, e.Start); i >= 0 && b.sentences[i].Start < e.Start && e.Start < b.sentences[i].End {
		text = "… " + text
	}
	if i := intel.Locate(b.sentences, e.End-1); i >= 0 && b.sentences[i].End > e.End {
		text += " …"
	}
	return line(text)
}

// line defangs a text, and shortens it if it is long.
func line(text string) string {
	const limit = 480
	text = inert.Safe(text)
	if len(text) <= limit {
		return text
	}
	return strings.ToValidUTF8(text[:max(strings.LastIndexByte(text[:limit], ' '), limit/2)], "") + " …"
}

func filled(groups ...Group) []Group {
	return slices.DeleteFunc(groups, func(g Group) bool { return len(g.Items) == 0 })
}

// join leaves out the empty parts.
func join(separator string, parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), separator)
}
