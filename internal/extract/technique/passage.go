package technique

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A passage is a sentence, with what decides whether it tells of the attacker's doings.
type passage struct {
	intel.Span
	kind    intel.BlockKind
	section outline.Section
	inRule  bool
	advice  bool
	// denied holds the clauses that say what did not happen, in order.
	denied []intel.Span
}

func passageAt(in Input, sentence intel.Span) passage {
	p := passage{Span: sentence, kind: intel.Paragraph}
	if i := intel.Locate(in.Doc.Blocks, sentence.Start); i >= 0 {
		p.kind, p.section = in.Doc.Blocks[i].Kind, in.Outline.Block(i)
	}
	if i := intel.Locate(in.Rules, sentence.End-1); i >= 0 {
		p.inRule = in.Rules[i].Overlaps(sentence)
	}
	p.advice = p.section == outline.Advice
	// Techniques' names read as orders ("Disable or Modify Tools"), so tables and headings are not judged by their words.
	if (p.kind == intel.Paragraph || p.kind == intel.ListItem) && p.section != outline.AttackTable && !p.inRule && !p.advice {
		phrase := prose.NewPhrase(in.Doc.Slice(sentence))
		p.advice = isAdvice(phrase)
		if phrase.Has(negatives) {
			p.denied = deniedClauses(in.Doc.Text, sentence)
		}
	}
	return p
}

// objection returns the reason why a part of the passage does not count, or "" if it does.
func (p passage) objection(part intel.Span) string {
	switch {
	case p.advice:
		return reasonAdvice
	case p.section == outline.Boilerplate:
		return reasonBoilerplate
	case slices.ContainsFunc(p.denied, part.Overlaps):
		return reasonDenied
	}
	return ""
}
