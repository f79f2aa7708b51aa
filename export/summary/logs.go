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

// WriteStep writes one line of a review's history.
func WriteStep(w io.Writer, step intel.ReviewStep, options Options) error {
	p := blankPage(options)
	facts := []string{inert.Line(step.Author), phrase.Day(step.Time)}
	if step.Undone {
		facts = append(facts, "undone")
	}
	p.line(inert.Safe(step.Summary) + "  " + p.faint(phrase.Joined(facts)))
	return p.flush(w)
}

// WriteFeedback writes one line of the log of verdicts on answers.
func WriteFeedback(w io.Writer, f intel.Feedback, options Options) error {
	p := blankPage(options)
	p.line(fmt.Sprintf("%-6s  %s  to %q  %s", inert.Line(string(f.Verdict)), inert.Safe(f.Answer), inert.Safe(f.Question), p.faint(phrase.Remark(f.Remark))))
	return p.flush(w)
}

// WriteCorrection writes one line of a list of corrections.
func WriteCorrection(w io.Writer, c intel.Correction, options Options) error {
	p, names := blankPage(options), strings.Join(append([]string{c.Name}, c.Aliases...), ", ")
	p.line(fmt.Sprintf("%-8s  %-8s  %s  %s", c.State, inert.Line(c.Kind), inert.Safe(names), p.faint(phrase.Joined([]string{intel.ShortID(c.Report), phrase.Remark(c.Remark)}))))
	return p.flush(w)
}

// WriteReliability writes one line of a list of sources.
func WriteReliability(w io.Writer, r intel.Reliability, options Options) error {
	p := blankPage(options)
	facts := []string{r.Grade.Meaning(), caption.Count(r.Reports, "report")}
	if r.Right+r.Wrong > 0 {
		facts = append(facts, fmt.Sprintf("%d right, %d wrong", r.Right, r.Wrong))
	}
	p.line(fmt.Sprintf("%s  %+.2f  %s  %s", inert.Line(cmp.Or(string(r.Grade), "-")), r.Shift, inert.Safe(r.Source), p.faint(phrase.Joined(append(facts, phrase.Remark(r.Remark))))))
	return p.flush(w)
}
