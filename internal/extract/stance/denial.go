package stance

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/prose"
)

// Denies reports whether a sentence negates what joins the ends of a span: "X did not use Y", "no sign that X used Y".
func Denies(words wording.Words, span intel.Span) bool {
	const reach = 8
	before, _ := words.Around(span)
	// What is said of the last end lies in the words that lead up to it.
	leadUp, _ := words.Around(intel.Span{Start: words.At(max(0, intel.Locate(words, span.End-1))).Start, End: span.End})
	for _, back := range []wording.Words{leadUp.First(reach), before.First(reach)} {
		for i, word := range back {
			if slices.Contains([]string{"but", "however", "instead", "and", "whil", ",", ";", ":", ")"}, word.Stem) {
				break
			}
			if word.Class == "not" && (i == 0 || !back[i-1:i].Says(emptyNegations)) {
				return true
			}
		}
	}
	return false
}

const (
	// emptyNegations follow a "not" or "no" that denies nothing.
	emptyNegations prose.Cues = "only|just|limit*|surpris*|new|exception|doubt|stranger|-|the first"

	disbelief prose.Cues = "we doubt|i doubt|doubt that|doubt whether|doubtful|unlikely that|implausible|we dispute|we reject|not believe|not think|t believe|t think|no longer believe|" +
		"no evidence|no proof|not true|false that|not convinced|cannot confirm|not confirm|unable to confirm|ruled out|rules out|we rule out|" +
		"sceptical|skeptical|insufficient evidence|not enough evidence|little evidence|unclear whether|unclear if|unknown whether|clear whether|known whether|cannot say|" +
		"contrary to claims that|contrary to reports that|despite claims that|despite reports that|myth that|" +
		"wrongly|mistakenly|incorrectly|erroneously|falsely attributed|falsely linked|misattribut*|misidentif*|to frame|to implicate"
	belief prose.Cues = "no doubt|little doubt|without doubt|a doubt|not doubt|t doubt|not ruled out|be ruled out"

	hearsay prose.Cues = "claim*|attribut*|reports|reported|rumo*|alleg*|blam*|linked|tied|thought|believed|suggest*|assum*|suspected|speculat*|theory|idea|said|initially|originally|at first"
	verdict prose.Cues = "is false|are false|was false|were false|be false|proved false|is wrong|are wrong|was wrong|were wrong|be wrong|proved wrong|proven wrong|" +
		"is incorrect|are incorrect|was incorrect|were incorrect|be incorrect|was mistaken|is mistaken|a mistake|in error|untrue|unfounded|baseless|unsubstantiated|" +
		"disprove*|debunked|refuted|retract*|withdrawn|withdrew|we disagree|not agree|we doubt this|we doubt it|we doubt that claim|not the case|not hold up|" +
		"evidence for this|evidence for that|evidence of this|evidence to support|evidence supporting|evidence supports"
	// endorsements reject a claim when they are negated, and point back at it.
	endorsements prose.Cues = "confirm|verify|corroborate|substantiate|support|believe|share|stand by|think|accept"
	pointers     prose.Cues = "this|that conclusion|that claim|that attribution|that assessment|that view|that link|it|so|these|such|them|the claim*|the attribution|the link"
	formerly     prose.Cues = "initially attributed|originally attributed|first attributed|previously attributed|initially linked|initially thought|originally thought|initially believed|initially blamed"
	corrections  prose.Cues = "actually|in fact|now attribute*|now believe|now know|now assess|turned out|reattribut*"
	planted      prose.Cues = "is a false flag|are a false flag|was a false flag|were a false flag|are false flags|were false flags|as a false flag"
	// backward opens a sentence that speaks of the one before.
	backward prose.Cues = "that|this|these|those|such|it|we|our|however|but|the claim*|the attribution|the link|the assessment"
)

// Refutes reports whether a sentence, or the next, brings up the claim in a span only to reject it: "we doubt that…",
// "claims that… are false", "it was attributed to…. That was wrong."
func Refutes(words, next wording.Words, span intel.Span) bool {
	const reach, opening = 16, 14
	upTo := Clause(words, span.End-1).Within(intel.Span{End: span.End})
	if gap, ok := upTo.Since(disbelief); ok && len(gap) <= reach && !upTo.Says(belief) && !gap.Says(", and|, so|however|instead|in fact|actually|because|:") {
		// "And" ends the doubt's hold, unless it only joins names.
		if joined, ok := gap.Since("and"); !ok || joined.At(0).IsName() {
			return true
		}
	}
	_, after := words.Around(span)
	if after.Says(planted) && words.Within(span).Has("<actor>") {
		return true
	}
	if !upTo.Says(hearsay) {
		return false
	}
	if upTo.Says(formerly) && words.Within(span).Has("<actor>") && (corrects(after) || corrects(next)) {
		return true
	}
	return rejects(after) || !after.Has("<actor>") && next.Opens(backward) && rejects(next.First(opening))
}

// corrects reports whether words put another actor in the place of one that was named before.
func corrects(words wording.Words) bool {
	rest, ok := words.Since(corrections)
	return ok && rest.Has("<actor>") && !words.Says("also|alias|same|part of|subgroup|track*|as <actor>")
}

// rejects reports whether words pass a verdict against something said earlier, and not against another name.
func rejects(words wording.Words) bool {
	if rest, ok := words.Since(endorsements); ok && rest.Opens(pointers) && len(rest) <= 5 {
		if judged := words[:len(words)-len(rest)]; !judged.Has("<actor>") && judged.Reversed().First(4).Says("not|no|t|cannot|unable") {
			return true
		}
	}
	rest, ok := words.Since(verdict)
	judged := words[:len(words)-len(rest)]
	return ok && !judged.Has("<actor>") && (!judged.Says("evidence") || judged.Has("not") || judged.Says("little"))
}
