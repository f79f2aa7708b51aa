// Package pair lists the pairs of a report's cast that may be related, with
// the sentences that may say so, and describes both for the classifiers.
package pair

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A Pair is two members whose kinds can be related.
type Pair struct {
	Source, Target *cast.Member
	Types          []intel.RelationType
	Statements     []Statement
	// denied and affirmed say whether a sentence holds both ends with a denial, and without one.
	denied, affirmed bool
}

// A Statement is a place that may state a pair's relation.
type Statement struct {
	// Span runs from one end to the other.
	intel.Span
	Directness Directness
	Features   maxent.Features
	// plain says that its grammar has the source act on the target.
	plain bool
}

// Directness says how much of a relation a statement puts into words.
type Directness int

// The degrees, the weakest first. In the first two, one end is only in the reader's mind.
const (
	SourceOnly Directness = iota
	TargetOnly
	BothEnds
	BothEndsAndVerb
)

// Implied reports whether one end is absent.
func (s Statement) Implied() bool { return s.Directness < BothEnds }

// These bound the work: the appearances read for each member, the statements kept for
// each pair, how far apart in appearances two ends may stand, and all the places looked at.
const maxAppearances, maxExplicit, maxImplied, maxApart, maxPlaces = 200, 12, 4, 40, 50000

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
	return slices.DeleteFunc(f.pairs, func(p *Pair) bool { return len(p.Statements) == 0 || p.denied && !p.affirmed })
}

type finder struct {
	cast   *cast.Cast
	pairs  []*Pair
	byEnds map[[2]*cast.Member]*Pair
	places int
	// words are those of window, kept because a sentence holds several appearances.
	window intel.Span
	words  wording.Words
	// introduction leads up to the list that window is an entry of, if it is one.
	introduction wording.Words
}

// read finds the statements that have an appearance as their target, and those that leave their target implied.
func (f *finder) read(a cast.Appearance) {
	if window := wording.Window(f.cast.Doc, a.Span); window != f.window {
		f.window, f.words = window, f.cast.Text.Words(window)
		f.introduction = f.cast.Text.ListHead(window.Start)
	}
	present := f.cast.In(f.window)
	at := intel.Locate(present, a.Start)
	for _, source := range present[max(0, at-maxApart):min(len(present), at+maxApart)] {
		p := f.pair(source.Member, a.Member)
		if p == nil || source.Overlaps(a.Span) || p.Family() == intel.CommunicatesWith && !f.calls(source) {
			continue
		}
		f.places++
		span := intel.Span{Start: min(source.Start, a.Start), End: max(source.End, a.End)}
		if denies(f.words, span) {
			p.denied = true
		} else if p.affirmed = true; p.count(false) < maxExplicit {
			features, plain := f.explicit(p, source, a)
			p.Statements = append(p.Statements, Statement{span, f.directness(p.Family()), features, plain})
		}
	}
	if a.Reference || denies(f.words, a.Span) {
		return
	}
	for _, absent := range f.cast.InMind(f.window.Start) {
		if slices.ContainsFunc(present, func(b cast.Appearance) bool { return b.Member == absent && b.Span != a.Span }) {
			continue
		}
		for _, p := range []*Pair{f.pair(absent, a.Member), f.pair(a.Member, absent)} {
			if p != nil && p.count(true) < maxImplied && f.speaksOf(p.Family()) {
				s := Statement{Span: a.Span, Directness: TargetOnly, Features: f.implied(p, a, absent)}
				if absent == p.Target {
					s.Directness = SourceOnly
				}
				p.Statements, f.places = append(p.Statements, s), f.places+1
			}
		}
	}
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

func (p *Pair) count(implied bool) (n int) {
	for _, s := range p.Statements {
		if s.Implied() == implied {
			n++
		}
	}
	return n
}
