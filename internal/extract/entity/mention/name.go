package mention

import (
	"iter"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/ml/crf"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A Name is one spelling, whatever its case and spacing, with every place where the report uses it.
type Name struct {
	Key      string
	Mentions []Mention
	// Entries holds what the catalogue knows by this name.
	Entries []*catalog.Entry
	// Kind is what it stands for, and Chance how likely that is. [Text.Classify] sets them.
	Kind   Kind
	Chance float64
	// Shared says that the report gives the same name to a thing of another kind.
	Shared bool
	// judged is the number of mentions that Kind rests on.
	judged int
}

// A Mention is one use of a name, with the tagger's view of it.
type Mention struct {
	Range
	Chances Chances
}

// Candidates returns what the tagger or the catalogue takes for a name anywhere in the text.
// Their mentions may overlap, as "Mimikatz" and "Mimikatz Dump" do, until [Text.Classify] chooses.
func (t *Text) Candidates(tagger *crf.Model) []*Name {
	tags := t.tag(tagger)
	t.chances = tags.chances
	listed, tagged := catalog.NewIndex[*Name](len(t.listings)), catalog.NewIndex[*Name](len(tags.names))
	add := func(index *catalog.Index[*Name], r Range, entries []*catalog.Entry) {
		written := t.Written(r)
		_, isListed := listed.Get(written)
		if _, seen := index.Get(written); !isListed && !seen && t.mayBeName(r) {
			if own, ok := t.Catalog.Names().Get(written); ok {
				entries = own
			}
			index.Set(written, &Name{Key: prose.Key(written), Entries: entries})
		}
	}
	for _, l := range t.listings[1:] {
		add(listed, t.Trim(l.Range), l.entries)
	}
	for _, r := range tags.names {
		add(tagged, t.Trim(t.widen(r)), nil)
	}
	return append(t.gather(listed), t.gather(tagged)...)
}

// widen adds to a name the capitalised word that stands before it wherever it is used, as "Grey" does in "Grey Heron".
// The tagger overlooks such a word when it only opens sentences, where any word has a capital.
func (t *Text) widen(r Range) Range {
	if t.Gap(r.First) != " " || r.Len() > 1 {
		return r
	}
	before, w := t.Tokens[r.First-1].Word, t.Tokens[r.First].Word
	if w.uses > 1 && w.paired == w.uses && before.uses == w.uses && w.proper > 0 && before.lower == 0 && before.Class == "" && !t.Listed(r.First-1) {
		r.First--
	}
	return r
}

// gather gives each name in an index its mentions, and returns those that have any.
func (t *Text) gather(index *catalog.Index[*Name]) []*Name {
	var names []*Name
	for r, n := range Find(t, index) {
		if n.Mentions == nil {
			names = append(names, n)
		}
		m := Mention{Range: r}
		for i := r.First; i < r.End; i++ {
			for k, p := range t.chances[i] {
				m.Chances[k] += p / float32(r.Len())
			}
		}
		n.Mentions = append(n.Mentions, m)
	}
	return names
}

// Find yields the mentions of an index's phrases in a text, taking the longest at each place.
func Find[T any](t *Text, index *catalog.Index[T]) iter.Seq2[Range, T] {
	return func(yield func(Range, T) bool) {
		for _, sentence := range t.Doc.Sentences {
			for span, value := range index.Find(t.Doc.Text, sentence) {
				r := t.Cover(span)
				// That a heading has "Foo Threat" does not make one name of "the Foo threat".
				if last := t.Tokens[r.End-1]; r.Len() > 1 && !last.capital && last.Word.Ordinary && (last.listing == 0 || last.Word.Class != "") {
					shorter := Range{r.First, r.End - 1}
					if other, ok := index.Get(t.Written(shorter)); ok {
						r, value = shorter, other
					}
				}
				if t.mayName(r) && !yield(r, value) {
					return
				}
			}
		}
	}
}

func (t *Text) mayBeName(r Range) bool {
	w := t.Tokens[r.First].Word
	return r.Len() > 1 || t.Span(r).Len() > 1 && !isPlatform(w.Text) && !isAttackID(w.Text) && (w.Class == "" || w.Class == publisher || w.Class == Number)
}

// Entry returns the catalogue's entry of the name's own kind, or nil.
func (n *Name) Entry() *catalog.Entry { return n.entryOf(n.Kind) }

func (n *Name) entryOf(kind Kind) *catalog.Entry {
	for _, e := range n.Entries {
		if e.Kind == kind.Entity() || kind.Family() == Malware && (e.Kind == Malware.Entity() || e.Kind == Tool.Entity()) {
			return e
		}
	}
	return nil
}
