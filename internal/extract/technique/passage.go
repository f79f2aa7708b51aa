package technique

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A report is an Input with what every step needs to know of it.
type report struct {
	Input
	passages []passage
	domains  []intel.Domain
}

func readReport(in Input) report {
	passages := make([]passage, len(in.Doc.Sentences))
	for i, sentence := range in.Doc.Sentences {
		passages[i] = passageAt(in, sentence)
	}
	return report{in, passages, domainsOf(in.Doc, passages)}
}

// A passage is a sentence, with what decides whether it tells of the attacker's doings.
type passage struct {
	intel.Span
	kind    intel.BlockKind
	section outline.Section
	inRule  bool
	advice  bool
	// terse marks a heading, caption or other few words, which convince a reader less than a sentence or a command.
	terse bool
	// caption says that it refers to one of the report's own pictures.
	caption bool
	// denied holds the clauses that say what did not happen, in order.
	denied []intel.Span
}

const (
	sentenceWords = 7

	captionOpenings prose.Cues = "figure|fig|screenshot of|screenshot for|screenshot from|screenshot showing"
	captionWords    prose.Cues = "screenshot below|screenshot above|following screenshot*|below screenshot|above screenshot|" +
		"screenshot shows|screenshots below|in the screenshot|is a screenshot"
)

func passageAt(in Input, sentence intel.Span) passage {
	p := passage{Span: sentence, kind: intel.Paragraph}
	if i := intel.Locate(in.Doc.Blocks, sentence.Start); i >= 0 {
		p.kind, p.section = in.Doc.Blocks[i].Kind, in.Outline.Block(i)
	}
	p.inRule = len(overlapping(in.Rules, sentence)) > 0
	p.advice = p.section == outline.Advice
	phrase := prose.NewPhrase(in.Doc.Slice(sentence))
	p.caption = phrase.StartsWith(captionOpenings) || phrase.Has(captionWords)
	p.terse = p.kind == intel.Heading || p.caption || p.kind != intel.Code && phrase.Count() < sentenceWords
	// Techniques' names read as orders ("Disable or Modify Tools"), so tables and headings are not judged by their words.
	if (p.kind == intel.Paragraph || p.kind == intel.ListItem) && p.section != outline.AttackTable && !p.inRule && !p.advice {
		p.advice = isAdvice(phrase)
		if phrase.Has(negatives) {
			p.denied = deniedClauses(in.Doc.Text, sentence)
		}
	}
	return p
}

// tellsOfAttack is false for rules, hunting queries, references and boilerplate, whose words describe no behaviour.
func (p passage) tellsOfAttack() bool {
	return !p.inRule && p.section != outline.Detections && p.section != outline.References && p.section != outline.Boilerplate
}

// objection returns the reason why a part of the passage does not count, or "" if it does.
func (p passage) objection(part intel.Span) string {
	switch {
	case p.advice:
		return reasonAdvice
	case p.section == outline.Boilerplate:
		return reasonBoilerplate
	case len(overlapping(p.denied, part)) > 0:
		return reasonDenied
	}
	return ""
}

// overlapping returns those of some spans, which are apart and in order, that share a byte with another.
func overlapping(spans []intel.Span, with intel.Span) []intel.Span {
	end := intel.Locate(spans, with.End-1) + 1
	start := end
	for start > 0 && spans[start-1].Overlaps(with) {
		start--
	}
	return spans[start:end]
}
