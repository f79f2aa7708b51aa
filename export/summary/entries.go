package summary

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// WriteEntry writes one line of a list of stored reports.
func WriteEntry(w io.Writer, e intel.Entry, options Options) error {
	return WriteGist(w, e, nil, options)
}

// WriteGist writes an entry with what its report is about. Where no width is given that stays on its line, for grep.
func WriteGist(w io.Writer, e intel.Entry, about []intel.Node, options Options) error {
	p := blankPage(options)
	facts := []string{inert.Safe(e.Publisher), marking(e.TLP), caption.Count(e.Findings, "finding"), copies(e)}
	if !e.Reviewed.IsZero() {
		facts = append(facts, "reviewed")
	}
	head := fmt.Sprintf("%s  %-10s  ", intel.ShortID(e.SHA256), cmp.Or(phrase.Day(e.Published), "undated"))
	line := head + title(e) + "  " + p.faint(phrase.Joined(facts))
	if topics := topics(about); topics == "" || options.Width == 0 {
		p.line(strings.TrimSpace(line + "  " + topics))
	} else {
		indent := strings.Repeat(" ", len(head))
		p.line(line)
		p.wrap(indent, indent, strings.Fields(topics))
	}
	return p.flush(w)
}

// topics names the first few of each kind.
func topics(about []intel.Node) string {
	const most = 2
	var facts []string
	for _, kind := range []intel.EntityKind{intel.Actor, intel.Campaign, intel.Malware, intel.Vulnerability, intel.Sector} {
		var names []string
		for _, n := range about {
			if n.Kind == string(kind) {
				names = append(names, inert.Safe(n.Name))
			}
		}
		facts = append(facts, caption.Some(names, most))
	}
	return phrase.Joined(facts)
}

// WriteHit writes a report that a search found, with its passage.
func WriteHit(w io.Writer, hit intel.Hit, options Options) error {
	p := blankPage(options)
	p.line(p.bold(title(hit.Entry)))
	p.line("  " + p.faint(phrase.Joined([]string{source(hit.SHA256, hit.Metadata, hit.Passage.Page), copies(hit.Entry)})))
	p.quotation("  ", hit.Passage)
	return p.flush(w)
}

// WriteStored writes the summary of a stored report, and then what the knowledge base records of it.
func WriteStored(w io.Writer, e intel.Entry, report *intel.Report, options Options) error {
	if err := Write(w, report, options); err != nil {
		return err
	}
	p := blankPage(options)
	p.line("\n" + p.bold("Stored"))
	p.line("  id " + e.SHA256)
	p.line("  " + phrase.Joined([]string{"added " + phrase.Day(e.Added), fmt.Sprint("analysis ", e.Analysis), inert.Line(inert.Address(e.URL))}))
	for _, c := range e.Copies {
		p.line(fmt.Sprintf("  near-copy (%d%%): %s %s", c.Similarity, intel.ShortID(c.SHA256), inert.Safe(c.Title)))
	}
	return p.flush(w)
}

func title(e intel.Entry) string {
	if e.Title == "" && !strings.Contains(e.Name, "://") {
		return inert.Line(e.Name)
	}
	return inert.Safe(cmp.Or(e.Title, e.Name))
}

func copies(e intel.Entry) string {
	if len(e.Copies) == 0 {
		return ""
	}
	return "near-copy of " + intel.ShortID(e.Copies[0].SHA256)
}

// source says where a passage stands.
func source(report string, m intel.Metadata, page int) string {
	facts := []string{intel.ShortID(report), phrase.Day(m.Published), inert.Safe(m.Publisher), marking(m.TLP)}
	if page > 0 {
		facts = append(facts, fmt.Sprint("p. ", page))
	}
	return phrase.Joined(facts)
}

func marking(tlp intel.TLP) string {
	if tlp == "" {
		return ""
	}
	return "TLP:" + inert.Line(string(tlp))
}
