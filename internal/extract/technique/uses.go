package technique

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
)

const (
	// leastTentative is the confidence from which a technique may name an action, though it is not reported by itself.
	leastTentative = 0.28
	// statedMargin is what a sentence that gives the id counts as: more than any that describes the behaviour.
	statedMargin = 2
	// seenMargin is what a sentence that a language model quoted counts as.
	seenMargin = 0.25
)

// A Use is a sentence of the narrative that may tell of a technique being used.
type Use struct {
	intel.Span
	// Technique is a kept sub-technique if the sentence points to one, and else the parent.
	Technique catalog.Technique
	// Tactic is the technique's tactic that the sentence speaks most for.
	Tactic catalog.Tactic
	// Margin is above 0 if the sentence alone makes the technique likely.
	Margin float64
	// Confidence is that of the technique in the whole report.
	Confidence float64
	// Tentative says that the technique is not kept.
	Tentative bool
}

// A place is a label in one sentence, or in one piece of an overlong sentence.
type place struct {
	intel.Span
	id string
}

// uses returns the uses of the kept techniques and of those that nearly are, in the order of the text.
func (l *ledger) uses(r report, found []Candidate, model *classifier.Model, tacticChances map[string]float64) []Use {
	confidences, children := map[string]float64{}, map[string][]string{}
	margins := map[place]float64{}
	for _, id := range slices.Sorted(maps.Keys(l.claims)) {
		if !l.kept(id) || isTactic(id) {
			continue
		}
		parent, claims := catalog.ParentOf(id), l.standing(id)
		confidences[id], confidences[parent] = claims[0].confidence, max(confidences[parent], claims[0].confidence)
		if id != parent {
			children[parent] = append(children[parent], id)
		}
		for _, c := range claims {
			if i := intel.Locate(r.passages, c.match.Start); c.method == MethodID && i >= 0 {
				margins[place{r.passages[i].Span, id}], margins[place{r.passages[i].Span, parent}] = statedMargin, statedMargin
			} else if c.method == intel.MethodLLM && i >= 0 {
				margins[place{r.passages[i].Span, id}], margins[place{r.passages[i].Span, parent}] = seenMargin, seenMargin
			}
		}
	}
	tentative := map[string]bool{}
	for _, c := range found {
		if c.SetAside != "" {
			continue
		}
		// What the report only advises against, or denies, is not brought back by a faint sentence.
		if _, judged := l.claims[c.ID]; !judged && confidences[c.ID] == 0 && !isTactic(c.ID) && c.ID == catalog.ParentOf(c.ID) {
			if confidence := c.confidence(model.TechniqueScale); confidence >= leastTentative {
				confidences[c.ID], tentative[c.ID] = confidence, true
			}
		}
		for _, h := range c.hits {
			if _, stated := margins[place{h.Span, c.ID}]; !stated {
				margins[place{h.Span, c.ID}] = h.margin
			}
		}
	}
	var uses []Use
	for at, margin := range margins {
		if confidences[at.id] == 0 || at.id != catalog.ParentOf(at.id) || !r.passages[intel.Locate(r.passages, at.Start)].narrates() {
			continue
		}
		for _, id := range namesOf(at, children[at.id], margins) {
			if t, ok := l.attack.Technique(id); ok && len(t.Tactics) > 0 {
				uses = append(uses, Use{at.Span, t, l.tacticOf(t, at.Span, margins, tacticChances), margin, confidences[id], tentative[id]})
			}
		}
	}
	slices.SortFunc(uses, func(a, b Use) int {
		return cmp.Or(cmp.Compare(a.Start, b.Start), cmp.Compare(a.Technique.ID, b.Technique.ID), cmp.Compare(a.End, b.End))
	})
	return uses
}

// namesOf returns those of a parent's kept children that the sentence gives by id, or else the one that it speaks most for, or else the parent.
func namesOf(at place, children []string, margins map[place]float64) []string {
	names, best := []string{at.id}, math.Inf(-1)
	for _, child := range children {
		switch margin, ok := margins[place{at.Span, child}]; {
		case ok && margin > best:
			names, best = []string{child}, margin
		case margin == statedMargin:
			names = append(names, child)
		}
	}
	return names
}

func (l *ledger) tacticOf(t catalog.Technique, sentence intel.Span, margins map[place]float64, chances map[string]float64) catalog.Tactic {
	// The report as a whole decides where the sentence says nothing.
	const silence, reportShare = -1, 0.3
	var likeliest catalog.Tactic
	best := math.Inf(-1)
	for _, name := range t.Tactics {
		tactic, _ := l.attack.Tactic(t.Domain, name)
		margin, ok := margins[place{sentence, tactic.ID}]
		if !ok {
			margin = silence
		}
		if score := margin + reportShare*chances[tactic.ID]; score > best {
			likeliest, best = tactic, score
		}
	}
	return likeliest
}

// narrates is false for advice, and for the lists and tables that a report ends with.
func (p passage) narrates() bool { return p.section == outline.Narrative && !p.inRule && !p.advice }

// BySentence returns, for each of a document's sentences, the parent techniques that it makes likely by itself.
func (r Result) BySentence(doc *intel.Document) [][]string {
	ids := make([][]string, len(doc.Sentences))
	for _, use := range r.Uses {
		if i := intel.Locate(doc.Sentences, use.Start); use.Margin > 0 && !slices.Contains(ids[i], use.Technique.ParentID()) {
			ids[i] = append(ids[i], use.Technique.ParentID())
		}
	}
	return ids
}
