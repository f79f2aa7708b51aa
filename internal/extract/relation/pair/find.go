package pair

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/stance"
	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// These bound the work: the appearances read for each member, the statements kept for
// each pair, how far apart in appearances two ends may stand, and all the places looked at.
const maxAppearances, maxExplicit, maxImplied, maxApart, maxPlaces = 200, 12, 3, 40, 50000

// Find returns the pairs, in order of their first statements. A pair that the report only denies is not among them.
func Find(c *cast.Cast) []*Pair {
	f := finder{cast: c, byEnds: map[[2]*cast.Member]*Pair{}}
	read := map[*cast.Member]int{}
	for _, a := range c.Appearances() {
		if f.places >= maxPlaces {
			break
		}
		if section := c.Outline.At(a.Start); section != outline.References && section != outline.Boilerplate {
			if read[a.Member]++; read[a.Member] <= maxAppearances {
				f.read(a)
			}
		}
	}
	return slices.DeleteFunc(f.pairs, func(p *Pair) bool { return len(p.Statements) == 0 || p.rejected() })
}

type finder struct {
	cast   *cast.Cast
	pairs  []*Pair
	byEnds map[[2]*cast.Member]*Pair
	places int
	// words are those of window, kept because a sentence holds several appearances.
	window intel.Span
	words  wording.Words
	// next opens the sentence after it, and respective says that it holds "respectively".
	next       wording.Words
	respective bool
	// introduction leads up to the list that window is an entry of, if it is one.
	introduction wording.Words
}

// read finds the statements that have an appearance as their target, and those that leave their target implied.
func (f *finder) read(a cast.Appearance) {
	if window := wording.Window(f.cast.Doc, a.Span); window != f.window {
		f.window, f.words = window, f.cast.Text.Words(window)
		f.introduction = f.cast.Text.ListHead(window.Start)
		f.next, f.respective = f.cast.Text.Next(window.Start), f.words.Says("respectively")
	}
	if stance.Supposes(f.words, a.Span) {
		return
	}
	f.readExplicit(a)
	if !a.Reference && !a.Aside && !stance.Denies(f.words, a.Span) && !stance.Refutes(f.words, f.next, a.Span) {
		f.readImplied(a)
	}
}

func (f *finder) readExplicit(a cast.Appearance) {
	present := f.cast.In(f.window)
	at := intel.Locate(present, a.Start)
	for _, source := range present[max(0, at-maxApart):min(len(present), at+maxApart)] {
		p := f.pair(source.Member, a.Member)
		if p == nil || source.Overlaps(a.Span) || p.Family() == intel.CommunicatesWith && !f.calls(source) {
			continue
		}
		f.places++
		span := intel.Span{Start: min(source.Start, a.Start), End: max(source.End, a.End)}
		switch {
		case stance.Refutes(f.words, f.next, span):
			p.refuted = true
		case stance.Denies(f.words, span):
			p.denied = true
		case f.reaches(source, a):
			if p.affirmed = true; p.count(BothEnds)+p.count(BothEndsAndVerb) < maxExplicit {
				features, plain := f.explicit(p, source, a)
				p.Statements = append(p.Statements, Statement{span, f.directness(p.Family()), features, plain, p.Family() == intel.Drops && f.speaksOfLineage()})
			}
		}
	}
}

func (f *finder) readImplied(a cast.Appearance) {
	present := f.cast.In(f.window)
	for _, absent := range f.cast.InMind(f.window.Start) {
		if slices.ContainsFunc(present, func(b cast.Appearance) bool { return b.Span != a.Span && (b.Member == absent || displaces(b, absent)) }) {
			continue
		}
		for _, p := range []*Pair{f.pair(absent, a.Member), f.pair(a.Member, absent)} {
			directness := TargetOnly
			if p != nil && absent == p.Target {
				directness = SourceOnly
			}
			if p != nil && p.count(directness) < maxImplied && f.speaksOf(p.Family()) {
				s := Statement{Span: a.Span, Directness: directness, Features: f.implied(p, a, absent), lineage: p.Family() == intel.Drops && f.speaksOfLineage()}
				p.Statements, f.places = append(p.Statements, s), f.places+1
			}
		}
	}
}

// displaces reports whether an appearance makes a sentence another actor's than the absent one's.
func displaces(a cast.Appearance, absent *cast.Member) bool {
	return a.Kind == intel.Actor && absent.Kind == intel.Actor && !a.Aside && !a.Reference
}

// pair returns the pair of two members, or nil if they cannot be related.
func (f *finder) pair(source, target *cast.Member) *Pair {
	ends := [2]*cast.Member{source, target}
	if f.byEnds[ends] == nil && source != target {
		if types := Types(source.Kind, target.Kind); types != nil {
			f.byEnds[ends] = &Pair{Source: source, Target: target, Types: types}
			f.pairs = append(f.pairs, f.byEnds[ends])
		}
	}
	return f.byEnds[ends]
}
