package summary

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// WriteReply writes the answers to a question, each with its strongest evidence.
func WriteReply(w io.Writer, reply intel.Reply, options Options) error {
	p := blankPage(options)
	if len(reply.Answers) == 0 {
		p.line("Not in your reports.")
	}
	p.summary(reply)
	for i, a := range reply.Answers {
		if i > 0 {
			p.line("")
		}
		if i == 1 && reply.Form == intel.Fact {
			p.line(p.faint("Other possible answers:") + "\n")
		}
		p.answer("", a)
		// What was counted follows, with the same evidence.
		if i > 0 || reply.Form != intel.Count {
			p.grounds("    ", a.Evidence, map[bool]int{true: 3, false: 1}[len(reply.Answers) == 1])
		}
		p.means(a.How)
	}
	if reply.More > 0 {
		p.line(fmt.Sprintf("\nAnd %d more, which --limit all shows.", reply.More))
	}
	if reply.Note != "" {
		p.line("")
		p.wrap("", "", strings.Fields(inert.Safe(reply.Note)))
	}
	return p.flush(w)
}

func (p *page) answer(indent string, a intel.Answer) {
	remarks := []string{caption.Percent(a.Confidence), inert.Line(a.Kind), phrase.Detail(a)}
	p.line(indent + p.bold(phrase.Answer(a)) + "  " + p.faint(phrase.Joined(remarks)))
}

// means quotes a passage once for a run of answers, as one sentence often names several tools.
func (p *page) means(how []intel.Answer) {
	for i, a := range how {
		p.answer("    with ", a)
		if i+1 == len(how) || a.Evidence[0].Report != how[i+1].Evidence[0].Report || a.Evidence[0].Quote != how[i+1].Evidence[0].Quote {
			c := a.Evidence[0]
			p.quotation("        ", c.Evidence)
			p.line("        " + p.faint(source(c.Report, c.Metadata, c.Page)))
		}
	}
}

// grounds quotes up to a number of reports, each with all that is cited of it, and then gives the other evidence.
func (p *page) grounds(indent string, evidence []intel.Citation, reports int) {
	var quoted []string
	for _, c := range evidence {
		if c.Stored() && !slices.Contains(quoted, c.Report) {
			quoted = append(quoted, c.Report)
		}
	}
	for _, report := range quoted[:min(len(quoted), reports)] {
		var last intel.Citation
		for _, c := range evidence {
			if c.Report == report {
				p.quotation(indent, c.Evidence)
				last = c
			}
		}
		p.line(indent + p.faint(phrase.Joined([]string{source(last.Report, last.Metadata, last.Page), shortTitle(last.Title)})))
	}
	for _, c := range evidence {
		if !c.Stored() {
			p.wrap(indent, indent, strings.Fields(inert.Safe(c.Quote, c.Versions...)))
			p.line(indent + p.faint(phrase.Joined([]string{inert.Line(cmp.Or(c.Publisher, c.Report)), inert.Line(c.URL)})))
		}
	}
}

func shortTitle(title string) string {
	const width = 36
	return excerpt(intel.Evidence{Quote: title}, width)
}
