// Package caption holds the words that several formats put beside a report and its findings.
// They hold the report's text as it is: each format escapes it in its own way.
package caption

import (
	"cmp"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

// Title names a report.
func Title(doc *intel.Document) string { return cmp.Or(doc.Title, FileName(doc), "Untitled report") }

// FileName returns the original's name, or "" for standard input. The folder that it lay in is the analyst's own business.
func FileName(doc *intel.Document) string {
	if doc.Source.Name == "-" || doc.Source.Name == "" {
		return ""
	}
	return filepath.Base(doc.Source.Name)
}

// Marking returns a level as people write it, such as "TLP:AMBER", or "" for none.
func Marking(level intel.TLP) string {
	if level == "" {
		return ""
	}
	return "TLP:" + string(level)
}

// Standing is said of every result.
func Standing(reviewed bool) string {
	if reviewed {
		return "Extracted by Dossier and reviewed by an analyst."
	}
	return "Extracted by Dossier and not yet reviewed."
}

// Caveats says how far a result can be trusted.
func Caveats(report *intel.Report) string {
	doc, text := report.Document, Standing(report.IsReviewed())
	if doc.Published.IsZero() {
		text += " The report states no date, so the time of the analysis stands for it."
	}
	if len(doc.OCR) > 0 {
		text += " Text in pictures was read by OCR, and values that stand only there are not indicators."
	}
	if gaps := doc.Gaps(); len(gaps) > 0 {
		text += " Not read: " + strings.Join(gaps, "; ") + "."
	}
	return text
}

// Quotation returns a finding's best evidence, with its page.
func Quotation(f intel.Finding) string {
	switch {
	case len(f.Evidence) == 0:
		return ""
	case f.Evidence[0].Page == 0:
		return `"` + f.Evidence[0].Quote + `"`
	}
	return `"` + f.Evidence[0].Quote + `" (page ` + strconv.Itoa(f.Evidence[0].Page) + ")"
}

// Context says why a kept value is no indicator.
func Context(o intel.Observable) string {
	text := "Not an indicator. Role: " + string(o.Role) + "; " + o.Why
	if o.Unverified {
		return "Unverified: read by OCR, and may be misread. " + text
	}
	return text
}
