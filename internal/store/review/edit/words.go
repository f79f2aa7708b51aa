package edit

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// words makes one harmless line of what an analyst typed or selected.
func words(text, what string, longest int) (string, error) {
	if text = inert.Line(text); utf8.RuneCountInString(text) > longest {
		return "", fmt.Errorf("the %s is longer than %d characters", what, longest)
	}
	return text, nil
}

// label names a finding in a sentence.
func (e editor) label(it review.Item) string {
	switch {
	case it.Observable != nil:
		return "the " + string(it.Observable.Kind) + " " + e.name(it)
	case it.Entity != nil:
		return "the " + string(it.Entity.Kind) + " " + e.name(it)
	case it.Rule != nil:
		return "the rule " + it.Rule.Name
	case it.Tactic != nil:
		return "the tactic " + it.Tactic.Attack.Name
	case it.Relation != nil:
		return "that " + e.name(e.draft.Get(it.Relation.Source)) + " " + caption.Verb(it.Relation.Type) + " " + e.name(e.draft.Get(it.Relation.Target))
	case it.Step != nil:
		return "the step " + it.Step.Technique.ID + " " + it.Step.Technique.Name
	}
	return e.name(it)
}

func (e editor) name(it review.Item) string {
	switch {
	case it.Observable != nil:
		return fmt.Sprintf("%.120s", inert.Value(it.Observable))
	case it.Entity != nil:
		return it.Entity.Name
	case it.Technique != nil:
		return it.Technique.Attack.ID + " " + it.Technique.Attack.Name
	}
	return e.label(it)
}

// summarise tells of the first few of a step's edits, and counts the rest.
func summarise(summaries []string) string {
	const told = 3
	if len(summaries) <= told {
		return strings.Join(summaries, "; ")
	}
	return fmt.Sprintf("%s; and made %d more edits", strings.Join(summaries[:told-1], "; "), len(summaries)-told+1)
}
