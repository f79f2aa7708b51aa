// Package export lists the formats in which a report can be written. Each has a package of its own below this one.
package export

import (
	"cmp"
	"io"
	"iter"
	"slices"

	"github.com/dossier-cti/dossier/export/attackflow"
	"github.com/dossier-cti/dossier/export/blocklist"
	"github.com/dossier-cti/dossier/export/csv"
	"github.com/dossier-cti/dossier/export/html"
	"github.com/dossier-cti/dossier/export/markdown"
	"github.com/dossier-cti/dossier/export/mermaid"
	"github.com/dossier-cti/dossier/export/misp"
	"github.com/dossier-cti/dossier/export/navigator"
	"github.com/dossier-cti/dossier/export/rules"
	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/export/svg"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/jsonstream"
)

// A Format is one way to write reports.
type Format struct {
	Name string
	// Suffix ends the names of its files.
	Suffix string
	// Write is nil for a format that is only merged.
	Write func(io.Writer, *intel.Report) error
	// Header opens each file or stream, and Separator stands between two reports in one.
	Header, Separator string
	// Alone says that two reports in one stream would be no valid document.
	Alone bool
	// ShowsGaps says that the text tells what was not read.
	ShowsGaps bool
	// Split, if set, gives a report as several files, by their suffixes. Others lists those besides Suffix.
	Split  func(*intel.Report) map[string][]byte
	Others []string
	// Merge, if set, makes one document of many reports.
	Merge func() Merger
}

// A Merger gathers reports, and then writes them as one.
type Merger interface {
	Add(*intel.Report)
	Write(io.Writer) error
}

// Formats lists them all, the summary first. A new one is a package under export and a line here.
func Formats(look summary.Options) []Format {
	summarise := func(w io.Writer, r *intel.Report) error { return summary.Write(w, r, look) }
	return []Format{
		{Name: "summary", Suffix: ".summary.txt", Write: summarise, Separator: "\n\n", ShowsGaps: true},
		{Name: "stix", Suffix: ".stix.json", Write: stix.Write},
		{Name: "json", Suffix: ".report.json", Write: func(w io.Writer, r *intel.Report) error { return jsonstream.Encode(w, r) }},
		{Name: "opencti", Suffix: ".opencti.json", Write: stix.WriteOpenCTI},
		{Name: "misp", Suffix: ".misp.json", Write: misp.Write},
		{Name: "navigator", Suffix: navigator.Suffix, Merge: func() Merger { return new(navigator.Layers) }},
		{Name: "csv", Suffix: ".findings.csv", Write: csv.WriteRows, Header: csv.Header},
		{Name: "blocklist", Suffix: ".blocklist.txt", Write: blocklist.Write, Merge: func() Merger { return new(blocklist.List) }},
		{Name: "rules", Suffix: ".rule.yar", Write: rules.Write, Split: rules.Files, Others: []string{".rule.yml", ".rule.rules"}},
		{Name: "attack-flow", Suffix: ".flow.json", Write: attackflow.Write},
		{Name: "mermaid", Suffix: ".flow.mmd", Write: mermaid.Write, Alone: true},
		{Name: "svg", Suffix: ".flow.svg", Write: svg.Write, Alone: true},
		{Name: "html", Suffix: ".brief.html", Write: html.Write, Alone: true},
		{Name: "markdown", Suffix: ".brief.md", Write: markdown.Write, Separator: "\n"},
	}
}

// WriteAll writes some reports to one stream, and stops at the first error. JSON has a line for each, unless it is merged.
func (f Format) WriteAll(w io.Writer, reports iter.Seq2[*intel.Report, error]) error {
	if f.Merge != nil {
		merged := f.Merge()
		for report, err := range reports {
			if err != nil {
				return err
			}
			merged.Add(report)
		}
		return merged.Write(w)
	}
	if _, err := io.WriteString(w, f.Header); err != nil {
		return err
	}
	before := ""
	for report, err := range reports {
		if err == nil {
			_, err = io.WriteString(w, before)
		}
		if err == nil {
			before, err = f.Separator, f.Write(w, report)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// OriginalSuffix ends the name of an original that was read as a format. Its own name is not to be trusted: a click must not run it.
func OriginalSuffix(format string) string {
	if slices.Contains([]string{"pdf", "html", "docx", "csv"}, format) {
		return "." + format
	}
	return cmp.Or(map[string]string{"markdown": ".md", "text": ".txt", "stix": ".json", "image": ".png"}[format], ".bin")
}
