// Package rules writes the YARA, Sigma and Snort rules that a report prints, in the form that their engines load.
//
// Each rule has its own file, as one that an engine refuses would take a shared file with it.
package rules

import (
	"fmt"
	"io"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
)

// Files returns the kept rules by the ends of their files' names, such as ".01.rule.yar".
// Those hold a number and never the rule's name, which is the report's to choose.
func Files(report *intel.Report) map[string][]byte {
	files := map[string][]byte{}
	for i, rule := range intel.Kept(report.Rules) {
		extension := map[intel.RuleLanguage]string{intel.YARA: "yar", intel.Sigma: "yml", intel.Snort: "rules"}[rule.Language]
		files[fmt.Sprintf(".%02d.rule.%s", i+1, extension)] = file(report, rule)
	}
	return files
}

// Write writes the same files one after another, for a person to read.
func Write(w io.Writer, report *intel.Report) error {
	for _, rule := range intel.Kept(report.Rules) {
		if _, err := w.Write(append(file(report, rule), '\n')); err != nil {
			return err
		}
	}
	return nil
}

func file(report *intel.Report, rule intel.Rule) (text []byte) {
	doc, comment := report.Document, "#"
	if rule.Language == intel.YARA {
		comment = "//"
	}
	if doc.TLP != "" {
		text = fmt.Appendln(text, comment, caption.Marking(doc.TLP))
	}
	page := ""
	if len(rule.Evidence) > 0 && rule.Evidence[0].Page > 0 {
		page = fmt.Sprint(", page ", rule.Evidence[0].Page)
	}
	// The title must not end the line: after a backslash there, Snort would take the rule for a part of the comment.
	return fmt.Appendf(text, "%s From %q%s. %s\n%s\n", comment, inert.Line(caption.Title(doc)), page, caption.Standing(report.IsReviewed()), rule.Text)
}
