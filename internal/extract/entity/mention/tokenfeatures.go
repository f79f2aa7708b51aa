package mention

import (
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/prose"
)

// WordFeature returns the id of the feature that is a lower-case word itself.
// Training withholds it for threats' names, which the catalogue alone should know.
func WordFeature(word string) uint32 { return maxent.Hash("word", word) }

// RunFeatures describes each token of a run to the tagger.
func (t *Text) RunFeatures(run Range) []maxent.Features {
	const room = 64
	shared := t.surroundings(run)
	items := make([]maxent.Features, run.Len())
	for i := run.First; i < run.End; i++ {
		f := append(make(maxent.Features, 0, room+len(shared)), shared...)
		t.addSpelling(&f, i)
		t.addNeighbours(&f, i)
		t.addUsage(&f, i)
		f.Add("place in run", Scale(i-run.First), Scale(run.End-1-i))
		if l := t.listings[t.Tokens[i].listing]; l.entries != nil {
			addEntries(&f, l.entries, flag(i == l.First)+flag(l.Len() > 1), t.isOrdinary(l.Range))
			f.Add("listed in run", flag(l.First == run.First), flag(l.End == run.End))
		}
		for _, id := range [...]Range{{i, i + 1}, {i, i + 2}, {i, i + 3}, {i - 1, i + 1}, {i - 1, i + 2}, {i - 2, i + 1}} {
			if id.First >= run.First && id.End <= run.End && t.Doc.Text[t.Tokens[id.End-1].end-1] <= '9' {
				f.AddIf(isClusterID(prose.Key(t.Written(id))), "cluster id", flag(i == id.First))
			}
		}
		items[i-run.First] = f
	}
	return items
}

func (t *Text) addSpelling(f *maxent.Features, i int) {
	w, written := t.Tokens[i].Word, t.Written(Range{i, i + 1})
	*f = append(*f, maxent.Feature{ID: WordFeature(w.Text), Value: 1})
	f.Add("class", string(w.Class), flag(w.Ordinary), flag(t.Tokens[i].capital))
	f.Add("shape", shape(written), flag(w.Ordinary))
	f.Add("length", shape(written), strconv.Itoa(min(len(written), 16)/2))
	if w.Ordinary || w.Class != "" {
		return
	}
	f.Add("repute", w.repute, flag(t.Listed(i)))
	f.Add("repute and shape", w.repute, shape(written))
	for n := 2; n <= 4 && n < len(w.Text); n++ {
		f.Add("suffix", w.Text[len(w.Text)-n:])
	}
	f.Add("prefix", w.Text[:min(3, len(w.Text))])
	for _, noun := range [...]string{"rat", "bot", "loader", "stealer", "locker", "lock", "crypt", "door", "shell", "spy", "miner", "wiper", "kit", "ware"} {
		f.AddIf(strings.HasSuffix(w.Text, noun) || len(noun) > 3 && strings.Contains(w.Text, noun), "holds a noun for malware")
	}
	if pieces := parts(written); len(pieces) > 1 {
		f.Add("first part", pieces[0])
		f.Add("last part", pieces[len(pieces)-1])
		f.Add("parts", Scale(len(pieces)), flag(t.Catalog.OrdinaryWord(pieces[0])), flag(t.Catalog.OrdinaryWord(pieces[1])))
	}
}

func (t *Text) addNeighbours(f *maxent.Features, i int) {
	odd := flag(t.Tokens[i].Word.Ordinary) + flag(t.Tokens[i].capital)
	left, right := t.Gap(i), t.Gap(i+1)
	b1, b2, a1, a2 := t.Near(i, -1), t.Near(i, -2), t.Near(i, 1), t.Near(i, 2)
	f.Add("gap before", left)
	f.Add("gap after", right)
	f.Add("gaps", left, right, odd)
	f.Add("-1", b1.Feature(), left)
	f.Add("+1", a1.Feature(), right)
	f.Add("-1 odd", b1.Feature(), odd)
	f.Add("+1 odd", a1.Feature(), odd)
	f.Add("-2", b2.Feature())
	f.Add("+2", a2.Feature())
	f.Add("-2-1", b2.Feature(), b1.Feature())
	f.Add("+1+2", a1.Feature(), a2.Feature())
	f.Add("-1+1", b1.Feature(), a1.Feature())
	f.Add("class -1", string(b1.Class), left, odd)
	f.Add("class +1", string(a1.Class), right, odd)
	f.Add("class -2", string(b2.Class), string(b1.Class))
	f.Add("class +2", string(a1.Class), string(a2.Class))
	if left != "|" {
		f.Add("shape -1", shape(t.Written(Range{i - 1, i})), left, flag(t.Tokens[i-1].listing != 0), odd)
	}
	if right != "|" {
		f.Add("shape +1", shape(t.Written(Range{i + 1, i + 2})), right, flag(t.Tokens[i+1].listing != 0), odd)
	}
}

// addUsage tells how the rest of the report uses the word.
func (t *Text) addUsage(f *maxent.Features, i int) {
	w, s := t.Tokens[i].Word, t.SentenceOf(i)
	sort := flag(w.Ordinary) + string(w.Class)
	f.Add("uses", Scale(int(w.uses)), sort)
	f.Add("proper", Scale(int(w.proper)), flag(w.lower > 0), sort)
	f.Add("setting", string(s.Block), flag(s.TitleCase), flag(i == s.First), flag(w.Ordinary))
	f.AddIf(len(w.Text) > 3 && strings.Contains(t.Title, w.Text), "in title", sort)
	f.AddIf(w.beforeMalware, "before malware", sort)
	f.AddIf(w.beforeActor, "before actor", sort)
	f.AddIf(w.introduced, "introduced", sort)
}

// surroundings describes the sentence around a run.
func (t *Text) surroundings(run Range) maxent.Features {
	const reach, near = 10, 5
	var f maxent.Features
	f.Add("section", strconv.Itoa(int(t.SentenceOf(run.First).Section)))
	f.Add("before run", t.Near(run.First, -1).Feature(), t.Gap(run.First))
	f.Add("after run", t.Near(run.End-1, 1).Feature(), t.Gap(run.End))
	if class := t.definition(run); class != "" {
		f.AddValue(telling, "defined as", string(class))
	}
	f.Add("last word", t.Tokens[run.End-1].Word.Feature())
	for _, side := range [...]struct {
		name       string
		from, step int
	}{{"left", run.First, -1}, {"right", run.End - 1, 1}} {
		noun, listed := Class(""), false
		for n := 1; n <= reach && t.Near(side.from, n*side.step).Text != ""; n++ {
			token := t.Tokens[side.from+n*side.step]
			if n <= near {
				f.AddValue(0.5, side.name, token.Word.Feature())
			}
			if noun == "" && token.Word.Class.isNoun() {
				noun = token.Word.Class
			}
			// A name in a list is of the kind of its neighbours.
			if l := t.listings[token.listing]; !listed && l.entries != nil && !t.isOrdinary(l.Range) {
				listed = true
				f.Add("listed", side.name, string(l.entries[0].Kind), Scale(n), t.Gap(side.from+max(side.step, 0)))
			}
		}
		f.Add("noun", side.name, string(noun), flag(t.Introduces(run.First)), flag(t.Near(run.End-1, 1).Text == "is" || t.Near(run.End-1, 1).Text == "a"))
	}
	return f
}

// addEntries tells what the catalogue knows by a name.
func addEntries(f *maxent.Features, entries []*catalog.Entry, position string, ordinary bool) {
	f.Add("listed", position, flag(ordinary))
	for _, e := range entries {
		f.Add("listed as", string(e.Kind), position)
		f.Add("listed by", string(e.Kind), flag(e.Obscure), flag(e.AttackID != ""), flag(ordinary), position)
	}
}

// isOrdinary reports whether some tokens are all everyday words, or a short abbreviation.
func (t *Text) isOrdinary(r Range) bool {
	for _, token := range t.Tokens[r.First:r.End] {
		if !token.Word.Ordinary && token.Word.Class == "" {
			return t.Span(r).Len() <= 3
		}
	}
	return true
}
