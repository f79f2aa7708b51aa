// Package hedge finds the words in which a report says how sure it is.
package hedge

import (
	"slices"
	"strings"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A Hedge is a phrase of doubt or assurance near a statement. It may bear on another part of the sentence.
type Hedge struct {
	intel.Span
	Firmness intel.Firmness
	// Formal marks a stated level of confidence. Governs marks a phrase whose place leaves no
	// doubt: "we assess that A uses B", "A likely uses B". The classifier judges the others.
	Formal, Governs bool
	Features        maxent.Features
}

var phrases = sync.OnceValue(func() *catalog.Index[Hedge] {
	index := catalog.NewIndex[Hedge](200)
	for firmness, levels := range map[intel.Firmness]string{
		intel.Stated:   "high|very high|strong",
		intel.Likely:   "medium|moderate|some|reasonable|medium to high|moderate to high|medium high",
		intel.Possible: "low|very low|limited|low to medium|low to moderate",
	} {
		for level := range strings.SplitSeq(levels, "|") {
			for _, form := range []string{"_ confidence", "with _ confidence", "_ certainty", "_ degree of confidence", "_ level of confidence"} {
				index.Set(strings.Replace(form, "_", level, 1), Hedge{Firmness: firmness, Formal: true})
			}
		}
	}
	for firmness, list := range map[intel.Firmness]string{
		intel.Likely: "likely|most likely|highly likely|very likely|almost certainly|probably|most probably|probable|presumably|presumed|" +
			"we believe|believe|believes|believed|we assess|assess|assesses|assessed|we suspect|suspect|suspects|suspected|we think|thought to|" +
			"appears|appear|appeared to|apparently|seems|seem|seemed|seemingly|suggests|suggest|suggesting|reportedly|allegedly|alleged|we assume",
		intel.Possible: "may|might|could be|could have|possibly|possible|possibility|potentially|perhaps|maybe|speculate|tentatively|unconfirmed|loosely",
	} {
		for phrase := range strings.SplitSeq(list, "|") {
			index.Set(phrase, Hedge{Firmness: firmness})
		}
	}
	return index
})

// Near returns the hedges in the sentence of a statement about a family of relations.
func Near(c *cast.Cast, statement intel.Span, family intel.RelationType) []Hedge {
	const reach = 6
	var hedges []Hedge
	window := wording.Window(c.Doc, statement)
	for span, h := range phrases().Find(c.Doc.Text, window) {
		words := c.Text.Words(window)
		before, after := words.Around(span)
		if text := c.Doc.Slice(span); text == "May" || text == "possible" && after.At(0).Stem != "that" && slices.Contains([]string{"as", "if", "wher", "it", "is"}, before.At(0).Stem) {
			continue
		}
		// In "A (possibly B) uses C", the doubt is about B alone.
		name, guessed := guess(before, after)
		if guessed && name.Start != statement.Start && name.End != statement.End {
			continue
		}
		h.Span = span
		place, gap := "inside", words.Within(intel.Span{Start: span.End, End: statement.End})
		if span.Start < statement.Start {
			place, gap = "before", words.Within(intel.Span{Start: span.End, End: statement.Start})
		} else if span.Start >= statement.End {
			place, gap = "after", words.Within(intel.Span{Start: statement.End, End: span.Start})
		}
		h.Governs = place == "before" && after.At(0).Stem == "that" && len(gap) <= reach && !gap.Has("and") ||
			place == "inside" && len(words.Within(intel.Span{Start: statement.Start, End: span.Start})) <= reach-2 && !before.First(3).Has("and")
		// A bare "may" or "might" as often tells what malware is able to do.
		h.Governs = h.Governs && (!prose.NewPhrase(c.Doc.Slice(span)).Is("may|might|could be|possible") || after.Opens("have|that"))
		h.Governs = h.Governs || guessed
		x := &h.Features
		x.Add("phrase", prose.Key(c.Doc.Slice(span)))
		x.Add("firmness", string(h.Firmness), place)
		x.Add("family", string(family))
		x.Add("place", place)
		x.Add("distance", place, wording.Scale(len(gap)))
		x.Add("after", after.At(0).Stem)
		x.Add("after class", after.Path(1))
		x.AddIf(gap.Has("and"), "another clause", place)
		x.AddIf(h.Governs, "governs")
		hedges = append(hedges, h)
	}
	return hedges
}

// guess returns the name that a hedge offers for another, between brackets or commas, given the words around the hedge.
func guess(before, after wording.Words) (wording.Word, bool) {
	const reach = 4
	i := slices.IndexFunc(after.First(reach), wording.Word.IsName)
	if i < 0 || !before.Opens("(|,") || !after[i+1:].Opens(")|,") {
		return wording.Word{}, false
	}
	return after[i], before.At(1).Class == after[i].Class
}

// Choose returns the hedge that bears on the statement, given the chance of each, or false if none does.
func Choose(hedges []Hedge, chance func(i int) float64) (chosen Hedge, ok bool) {
	// A doubt that is lost misleads more than one that is added, so the bar is under a half.
	best := 0.35
	for i, h := range hedges {
		if h.Formal {
			return h, true
		}
		p := 1.0
		if !h.Governs {
			p = chance(i)
		}
		if p > best {
			chosen, ok, best = h, true, p
		}
	}
	return chosen, ok
}
