package pair

import (
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// explicit describes a sentence that holds both ends, and says whether its grammar has the source act on the target.
func (f *finder) explicit(p *Pair, source, target cast.Appearance) (x maxent.Features, plain bool) {
	first, second, order := source, target, "forward"
	if target.Start < source.Start {
		first, second, order = target, source, "backward"
	}
	family := p.group() + " " + order
	before, _ := f.words.Around(first.Span)
	_, after := f.words.Around(second.Span)
	between := f.words.Within(intel.Span{Start: first.End, End: second.Start})
	opening, _ := between.PastList()
	closing, _ := between.Reversed().PastList()

	x.Add("explicit", family)
	x.Add("kinds", string(p.Source.Kind), string(p.Target.Kind), order)
	x.Add("distance", wording.Scale(len(between)))
	x.Add("distance", family, wording.Scale(len(between)))
	x.Add("section", strconv.Itoa(int(f.cast.Outline.At(first.Start))))
	x.AddIf(len(opening) == 0, "one list", family)
	x.AddIf(source.Reference, "source reference")
	x.AddIf(target.Reference, "target reference")
	x.AddIf(len(before) < 2, "subject", order)
	for _, other := range f.cast.In(intel.Span{Start: first.End, End: second.Start}) {
		if other.Member == source.Member || other.Member == target.Member {
			x.Add("nearer mention")
			break
		}
	}
	x.AddIf(slices.ContainsFunc(closing, func(w wording.Word) bool { return w.Stem == "<"+string(source.Kind)+">" }), "rival between", family)

	if r := read(before, between, after); r.verb != "" {
		actor := "target acts"
		if r.firstActs == (order == "forward") {
			actor, plain = "source acts", r.verb != "like"
		}
		x.Add("reading", actor)
		x.Add("reading", actor, p.group())
		x.Add("reading", actor, p.group(), r.verb)
		x.AddIf(len(between) < 8, "close reading", actor, p.group())
	}
	x.AddIf(isPassive(between), "passive", family)
	x.AddValue(p.Source.Carrier-p.Target.Carrier, "carrier", p.group())
	x.Add("path", family, between.Path(5))
	for _, scope := range []string{family, order} {
		x.Add("opening", scope, opening.Path(2))
		x.Add("closing", scope, closing.Path(2))
		between.AddClasses(&x, 0.7, "between "+scope)
	}
	x.Add("opening word", family, opening.At(0).Stem)
	x.Add("closing word", family, closing.At(0).Stem)
	x.Add("closing words", family, closing.At(0).Stem, closing.At(1).Stem)
	x.Add("closing class", family, closing.Path(1))
	x.Add("before", family, before.At(0).Stem)
	x.Add("after", family, after.At(0).Stem)
	closing.First(10).AddStems(&x, 0.5, "between word "+family)
	before.First(6).AddClasses(&x, 0.5, "before "+family)
	after.First(6).AddClasses(&x, 0.5, "after "+family)
	return x, plain
}

// implied describes a sentence that holds one end, and how near to mind the other is.
func (f *finder) implied(p *Pair, present cast.Appearance, absent *cast.Member) (x maxent.Features) {
	side := "source"
	if absent == p.Target {
		side = "target"
	}
	family := p.group() + " implied " + side
	before, after := f.words.Around(present.Span)
	before, _ = before.PastList()
	latest, gap, share := f.cast.Recency(absent, f.window.Start)

	x.Add("implied", family)
	x.Add("implied kind", family, string(absent.Kind))
	x.Add("implied section", family, strconv.Itoa(int(f.cast.Outline.At(present.Start))))
	x.Add("gap", side, wording.Scale(gap+1))
	x.AddIf(latest, "latest", family)
	x.AddValue(share, "recent share", side)
	x.AddValue(absent.Share, "share", family)
	x.AddIf(slices.ContainsFunc(f.cast.ThreatsIn(f.window), func(a cast.Appearance) bool {
		return a.Kind == absent.Kind && a.Member != present.Member
	}), "another is named", side)

	f.introduction.AddClasses(&x, 0.7, "introduction "+family)
	x.Add("before", family, before.At(0).Stem)
	x.Add("before path", family, before.Path(2))
	x.Add("after path", family, after.Path(1))
	before.First(10).AddClasses(&x, 0.7, "before "+family)
	after.First(6).AddClasses(&x, 0.5, "after "+family)
	return x
}
