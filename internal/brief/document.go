package brief

import (
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/flowview"
	"github.com/dossier-cti/dossier/internal/inert"
)

const dateLayout = "2 January 2006"

// Sharing tells a reader who does not know TLP 2.0 whom the brief may go to.
func Sharing(level intel.TLP) string {
	return map[intel.TLP]string{
		intel.TLPClear:       "May be shared with anyone",
		intel.TLPGreen:       "Share within your community, but not in public",
		intel.TLPAmber:       "Share only with those in your organisation and its clients who need to know",
		intel.TLPAmberStrict: "Share only with those in your organisation who need to know",
		intel.TLPRed:         "For its recipients alone: do not pass it on",
	}[level]
}

func facts(doc *intel.Document) (facts []string) {
	if doc.Publisher != "" {
		facts = append(facts, inert.Safe(doc.Publisher))
	}
	if !doc.Published.IsZero() {
		facts = append(facts, doc.Published.Format(dateLayout))
	}
	if len(doc.Pages) > 0 {
		facts = append(facts, caption.Count(len(doc.Pages), "page"))
	}
	if doc.TLP == "" {
		facts = append(facts, "No TLP marking")
	}
	return facts
}

func warnings(report *intel.Report) (lines []string) {
	for _, gap := range report.Document.Gaps() {
		lines = append(lines, "Not read: "+inert.Line(gap))
	}
	if model := report.Versions[intel.MethodLLM]; model != "" {
		lines = append(lines, "The language model "+inert.Line(model)+" helped with the findings. Each of its names and quotations was checked against the text.")
	}
	if len(report.Document.OCR) > 0 {
		lines = append(lines, "Text in pictures was read by OCR, and may be misread. Values that stand only there are marked unverified.")
	}
	if !flowview.Sought(report) {
		lines = append(lines, "The text was not searched for actors, victims or techniques.")
	}
	return lines
}

func origin(report *intel.Report) []string {
	doc := report.Document
	var versions []string
	for _, name := range slices.Sorted(maps.Keys(report.Versions)) {
		versions = append(versions, name+" "+report.Versions[name])
	}
	source := inert.Safe(caption.FileName(doc))
	if doc.URL != "" {
		source = inert.Line(inert.Address(doc.URL))
	}
	return []string{
		"Source: " + join(", ", source, "SHA-256 "+inert.Line(doc.Source.SHA256)),
		"Analysed on " + report.Analysed.Format(dateLayout) + " with " + inert.Line(strings.Join(versions, ", ")),
	}
}
