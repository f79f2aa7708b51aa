package technique

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
)

// An excerpt is a piece of the report as the model is given it.
type excerpt struct {
	intel.Span
	text     string
	setAside string
	terse    bool
}

// excerpts returns what the model should read. A text that the report repeats is
// read once, and what a sentence denies is read apart from what it asserts.
func excerpts(r report) []excerpt {
	var all []excerpt
	seen := map[[2]string]bool{}
	add := func(e excerpt) {
		if k := [2]string{e.text, e.setAside}; !seen[k] {
			seen[k] = true
			all = append(all, e)
		}
	}
	// A table that gives its ids leaves nothing to guess.
	mapped := slices.ContainsFunc(r.passages, func(p passage) bool {
		return p.section == outline.AttackTable && holdsID(r.Doc.Slice(p.Span))
	})
	for _, p := range inEnglish(r.Doc, r.passages) {
		if !p.tellsOfAttack() || mapped && p.section == outline.AttackTable {
			continue
		}
		for _, window := range windows(r.Doc.Text, p.Span) {
			if p.advice {
				add(excerpt{window, r.Doc.Slice(window), reasonAdvice, p.terse})
				continue
			}
			asserted, from := "", window.Start
			for _, denied := range overlapping(p.denied, window) {
				denied = intel.Span{Start: max(denied.Start, window.Start), End: min(denied.End, window.End)}
				add(excerpt{denied, r.Doc.Slice(denied), reasonDenied, p.terse})
				asserted, from = asserted+r.Doc.Text[from:denied.Start], denied.End
			}
			if asserted += r.Doc.Text[from:window.End]; p.caption {
				asserted = strings.NewReplacer("screenshot", "", "Screenshot", "").Replace(asserted)
			}
			add(excerpt{window, asserted, "", p.terse})
			for _, clause := range acts(asserted) {
				add(excerpt{window, clause, "", p.terse})
			}
		}
	}
	return all
}

// acts returns the clauses of a sentence that has several, where the loudest would drown the others.
func acts(sentence string) []string {
	const fewestWords = 4
	parts := []string{strings.Join(strings.Fields(sentence), " ")}
	for _, joint := range [...]string{"; ", ", and ", ", then ", " and then ", ", which ", ", before ", ", after ", ", while "} {
		var cut []string
		for _, part := range parts {
			cut = slices.AppendSeq(cut, strings.SplitSeq(part, joint))
		}
		parts = cut
	}
	if len(parts) == 1 {
		return nil
	}
	return slices.DeleteFunc(parts, func(part string) bool { return strings.Count(part, " ") < fewestWords-1 })
}

// windows cuts an overlong sentence, such as a list without stops, into pieces
// near the length that the model learnt from and that a reader takes in.
func windows(text string, sentence intel.Span) []intel.Span {
	const longest, usual = 600, 300
	var pieces []intel.Span
	for sentence.Len() > longest {
		cut := sentence.Start + usual
		if i := strings.IndexAny(text[cut:cut+usual/2], " \t\n"); i >= 0 {
			cut += i
		}
		for !utf8.RuneStart(text[cut]) {
			cut--
		}
		pieces = append(pieces, intel.Span{Start: sentence.Start, End: cut})
		sentence.Start = sentence.End - len(strings.TrimLeft(text[cut:sentence.End], " \t\n"))
	}
	return append(pieces, sentence)
}
