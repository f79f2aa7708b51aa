package pair

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/stance"
	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// reaches reports whether the sentence's grammar lets a source bear on a target. It does not if the target is another's.
func (f *finder) reaches(source, target cast.Appearance) bool {
	if target.Aside || source.Aside && target.Start < source.Start || f.inAnothersClause(source, target) || f.outOfTurn(source, target) {
		return false
	}
	if target.Kind.IsThreat() && f.inOneList(source, target) {
		return false
	}
	if target.Kind == intel.Origin {
		return !slices.ContainsFunc(f.cast.ThreatsIn(f.window), func(rival cast.Appearance) bool {
			return rival.Kind == source.Kind && rival.Member != source.Member && f.remoteness(rival, target) < f.remoteness(source, target)
		})
	}
	return true
}

// inAnothersClause reports whether the target's clause leaves out the source and has one of its own: "A hit B while C hit D".
func (f *finder) inAnothersClause(source, target cast.Appearance) bool {
	clause := stance.Clause(f.words, target.Start)
	if len(clause) == 0 || len(clause.Within(source.Span)) > 0 {
		return false
	}
	return slices.ContainsFunc(f.cast.ThreatsIn(intel.Span{Start: clause[0].Start, End: clause[len(clause)-1].End}), func(rival cast.Appearance) bool {
		return rival.Kind == source.Kind && rival.Member != source.Member && rival.Member != target.Member && !rival.Reference
	})
}

// inOneList reports whether only other names, brackets and an "and" stand between two names: "A (a loader), B and C".
func (f *finder) inOneList(a, b cast.Appearance) bool {
	depth, joined := 0, false
	for _, word := range f.words.Within(intel.Span{Start: min(a.End, b.End), End: max(a.Start, b.Start)}) {
		switch {
		case word.Stem == "(":
			depth++
		case word.Stem == ")":
			depth--
		case depth > 0 || word.IsName() || word.Stem == ",":
		case word.Stem == "and" || word.Stem == "or":
			joined = true
		default:
			return false
		}
	}
	return joined && depth == 0 && !a.Reference && !b.Reference
}

// outOfTurn reports whether "respectively" matches two lists, and the ends have different places in them.
func (f *finder) outOfTurn(source, target cast.Appearance) bool {
	if !f.respective {
		return false
	}
	place := func(a cast.Appearance) (earlier, later int) {
		before, after := f.words.Around(a.Span)
		_, earlier = before.PastList()
		_, later = after.PastList()
		return earlier, later
	}
	i, moreSources := place(source)
	j, moreTargets := place(target)
	return i+moreSources == j+moreTargets && i != j
}

// remoteness measures how far a threat's list stands from a nationality. A verb between them is worse than many words.
func (f *finder) remoteness(threat, origin cast.Appearance) int {
	const verb = 20
	between := f.words.Within(intel.Span{Start: threat.End, End: origin.Start})
	if origin.Start < threat.Start {
		between = f.words.Within(intel.Span{Start: origin.End, End: threat.Start}).Reversed()
	}
	between, _ = between.PastList()
	if slices.ContainsFunc(between, func(w wording.Word) bool {
		return (w.Past || w.IsVerb()) && !slices.Contains([]string{"sponsor", "sited", "tie", "alias"}, w.Class)
	}) {
		return len(between) + verb
	}
	return len(between)
}
