package train

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/ml/crf"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// sequences projects a report's names onto its text, and returns the runs that teach something.
func (v *view) sequences() []crf.Example {
	known, unknown := v.project(), crf.Only(mention.Outside)
	for kind := mention.Malware; kind < mention.Shared; kind++ {
		if !v.exhausts(kind) {
			unknown |= crf.Only(kind.Begin()) | crf.Only(kind.Inside())
		}
	}
	harmless := crf.Only(mention.Outside) | crf.Only(mention.Organisation.Begin())
	var examples []crf.Example
	seen := map[string]int{}
	for run := range v.text.Runs() {
		// A name's hundredth mention teaches little, and would drown the names that occur once.
		written := v.text.Written(run)
		if seen[written]++; seen[written] > 4 && seen[written]%6 != 0 {
			continue
		}
		e, teaches := crf.Example{}, false
		for i := run.First; i < run.End; i++ {
			allowed, w := known[i], v.text.Tokens[i].Word
			// Labels that leave names out still show where there are none: most everyday words, places and publishers.
			if allowed == 0 && !v.exhausts(mention.Malware) && run.Len() == 1 && (w.Class != "" || w.Ordinary) && !v.text.Listed(i) {
				allowed = unknown & harmless
			}
			if teaches = teaches || allowed != 0 || v.exhausts(mention.Malware) || v.exhausts(mention.Organisation); allowed == 0 {
				allowed = unknown
			}
			e.Allowed = append(e.Allowed, allowed)
		}
		if teaches {
			e.Items = v.text.RunFeatures(run)
			for i := range e.Items {
				e.Items[i].AddIf(!v.exhausts(mention.Malware) && !v.exhausts(mention.Organisation), "partly labelled")
			}
			examples = append(examples, e)
		}
	}
	return examples
}

// index finds the labelled names, and gives each as its label spells it.
func (g gold) index() *catalog.Index[string] {
	index := catalog.NewIndex[string](len(g.labels))
	for _, l := range g.labels {
		for _, name := range l.names {
			core := mention.Core(name)
			// "Foo RAT" is tagged whole, but "Win32/Foo.A" as Foo.
			if index.Set(core, core); strings.HasPrefix(name, core) {
				index.Set(name, name)
			}
		}
	}
	return index
}

// project returns the labels that each token of a labelled name may have.
func (v *view) project() map[int]crf.Set {
	t := v.text
	allowed := map[int]crf.Set{}
	for r, name := range mention.Find(t, v.index()) {
		var begin, inside crf.Set
		for _, kind := range v.kindsAt(r, name) {
			begin, inside = begin|crf.Only(kind.Begin()), inside|crf.Only(kind.Inside())
		}
		r = t.Trim(r)
		for i := r.First; i < r.End; i++ {
			allowed[i] = inside
		}
		// An everyday word in other capitals than the label's may be just that word.
		if allowed[r.First] = begin; r.Len() == 1 && t.Tokens[r.First].Word.Ordinary && t.Written(r) != name {
			allowed[r.First] |= crf.Only(mention.Outside)
		}
		if longer := (mention.Range{First: r.First, End: r.End + 1}); t.Gap(r.End) == " " && mention.Core(t.Written(longer)) == t.Written(r) {
			allowed[r.End] = inside | crf.Only(mention.Outside)
		}
	}
	return allowed
}

// kindsAt returns what a mention may stand for. Where an actor and its malware share the name, the noun after it may tell.
func (v *view) kindsAt(r mention.Range, name string) []mention.Kind {
	if v.kindOf(name) == mention.Shared {
		switch next := v.text.Near(r.End-1, 1).Class; {
		case next == mention.ActorNoun || next == mention.MalwareNoun && v.text.Near(r.End-1, 2).Class == mention.ActorNoun:
			return []mention.Kind{mention.Actor}
		case next == mention.MalwareNoun:
			return []mention.Kind{mention.Malware}
		}
	}
	var kinds []mention.Kind
	for _, l := range v.named(name) {
		kinds = append(kinds, l.kind)
	}
	return kinds
}

// withhold removes the features that would let the tagger learn reports by heart: those
// that few reports have, and the words of malware's and actors' names.
func withhold(views []*view, minReports int) {
	type spread struct{ reports, last int }
	spreads, names := map[uint32]spread{}, map[uint32]bool{}
	for _, v := range views {
		for _, l := range v.labels {
			for _, name := range l.names {
				if word := strings.ToLower(mention.Core(name)); (l.kind == mention.Malware || l.kind == mention.Actor) && !v.text.Catalog.OrdinaryWord(word) {
					names[mention.WordFeature(word)] = true
				}
			}
		}
		for _, e := range v.runs {
			for _, f := range slices.Concat(e.Items...) {
				if s := spreads[f.ID]; s.last != v.number+1 {
					spreads[f.ID] = spread{s.reports + 1, v.number + 1}
				}
			}
		}
	}
	for _, v := range views {
		for _, e := range v.runs {
			for i, item := range e.Items {
				e.Items[i] = slices.DeleteFunc(item, func(f maxent.Feature) bool { return names[f.ID] || spreads[f.ID].reports < minReports })
			}
		}
	}
}
