package mention

import (
	"math"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/prose"
)

// NameFeatures describes each candidate to the classifier of kinds.
func (t *Text) NameFeatures(candidates []*Name) []maxent.Features {
	means := make([]Chances, len(candidates))
	// edges leads from the first and last token of each mention to its candidate, and kin from a name's first part to those with the same.
	edges, kin := map[int]int{}, map[string][]int{}
	widest := map[int]int{}
	byKey := make(map[string]*Name, len(candidates))
	for i, n := range candidates {
		byKey[n.Key] = n
		for _, m := range n.Mentions {
			edges[m.First], edges[m.End-1] = i, i
			for at := m.First; at < m.End; at++ {
				if other, ok := widest[at]; !ok || len(candidates[other].Key) < len(n.Key) {
					widest[at] = i
				}
			}
			for k, p := range m.Chances {
				means[i][k] += p / float32(len(n.Mentions))
			}
		}
		if stem := t.firstPart(n); len(kin[stem]) < maxKin {
			kin[stem] = append(kin[stem], i)
		}
	}
	all := make([]maxent.Features, len(candidates))
	for i, n := range candidates {
		f := &all[i]
		t.addVerdicts(f, n, means[i])
		t.addForm(f, n)
		t.addContexts(f, n)
		t.addVictimhood(f, n)
		f.AddIf(t.IsNote(), "note", flag(n.Entries != nil))
		t.addParts(f, n, byKey)
		called := t.callings(n)
		f.Add("called", strconv.Itoa(int(called[Malware])), strconv.Itoa(int(called[Actor])))
		var beside, related Chances
		for _, m := range Sample(n.Mentions) {
			for _, at := range t.listNeighbours(m.Range) {
				if other, ok := edges[at]; ok && other != i {
					beside.raise(means[other])
				}
			}
		}
		for _, m := range Sample(n.Mentions) {
			if longer := candidates[widest[m.First]]; longer != n {
				f.AddValue(1/float64(len(Sample(n.Mentions))), "part of", flag(n.Entries != nil), Fifth(float64(means[widest[m.First]].named())))
			}
		}
		for _, other := range kin[t.firstPart(n)] {
			if other != i {
				related.raise(means[other])
			}
		}
		for k := Malware; k < Shared; k++ {
			f.AddValue(float64(beside[k]), "beside", string(k.Entity()))
			f.AddValue(float64(related[k]), "related", string(k.Entity()))
		}
		f.Merge()
	}
	return all
}

const (
	maxKin = 12
	// telling is the value of a feature that is rare but sure. The larger a value, the fewer examples its weight needs.
	telling = 3
)

func (t *Text) firstPart(n *Name) string {
	first := n.Mentions[0].First
	return parts(t.Written(Range{first, first + 1}))[0]
}

// listNeighbours returns the nearest tokens of the items on either side, if a mention stands in a list.
func (t *Text) listNeighbours(r Range) []int {
	var tokens []int
	for _, side := range [...][2]int{{r.First, -1}, {r.End - 1, 1}} {
		from, step := side[0], side[1]
		if next := t.Near(from, step).Text; next == "and" || next == "or" || next == "aka" {
			tokens = append(tokens, from+2*step)
		} else if strings.ContainsAny(t.Gap(from+max(step, 0)), ",/(|") {
			tokens = append(tokens, from+step)
		}
	}
	return tokens
}

// addVerdicts sums up what the tagger made of the mentions.
func (t *Text) addVerdicts(f *maxent.Features, n *Name, mean Chances) {
	var top Chances
	anyMean, anyTop := float32(0), float32(0)
	for _, m := range n.Mentions {
		top.raise(m.Chances)
		named := m.Chances.named()
		anyMean, anyTop = anyMean+named/float32(len(n.Mentions)), max(anyTop, named)
	}
	for k := Malware; k < Shared; k++ {
		f.AddValue(LogOdds(float64(mean[k]))+2, "mean", string(k.Entity()))
		f.AddValue(LogOdds(float64(top[k]))+2, "top", string(k.Entity()))
		f.AddValue(math.Log1p(float64(mean[k])*float64(len(n.Mentions)))/2, "sum", string(k.Entity()))
	}
	f.AddValue(LogOdds(float64(anyMean)), "mean")
	f.AddValue(LogOdds(float64(anyTop)), "top")
	f.AddValue(float64(min(top[Malware], top[Actor])), "both")
	f.Add("mentions", Scale(len(n.Mentions)), Fifth(float64(anyTop)))
}

func (t *Text) addForm(f *maxent.Features, n *Name) {
	r := n.Mentions[0].Range
	ordinary, first := t.isOrdinary(r), t.Tokens[r.First].Word
	f.Add("shape", shape(t.Written(r)), Scale(r.Len()), flag(ordinary))
	f.Add("first", first.Feature(), Scale(r.Len()))
	f.Add("last", t.Tokens[r.End-1].Word.Feature(), Scale(r.Len()))
	f.Add("class", string(first.Class), string(t.Tokens[r.End-1].Word.Class))
	f.Add("lower", flag(first.lower > 0), flag(first.proper > 0), flag(ordinary))
	f.Add("share of the word's uses", Fifth(float64(len(n.Mentions))/float64(first.uses)), flag(r.Len() > 1), flag(ordinary))
	f.Add("repute", first.repute, flag(r.Len() > 1), flag(n.Entries != nil))
	f.AddIf(ordinary && r.Len() == 1 && n.Entries == nil, "plain word", flag(first.proper > 1))
	if isClusterID(n.Key) {
		f.AddValue(telling, "cluster id")
	}
	if first.Text == "operation" && r.Len() > 1 {
		f.AddValue(telling, "operation")
	}
	f.AddIf(strings.Contains(t.Title, n.Key), "in title", flag(ordinary), flag(len(n.Mentions) > 2))
	f.AddIf(t.Catalog.SystemFile(n.Key+".exe"), "system program")
	if n.Entries != nil {
		addEntries(f, n.Entries, flag(r.Len() > 1), ordinary)
		f.Add("entries", strconv.Itoa(len(n.Entries)))
	}
}

// addParts tells whether a candidate is only another one with a word more, as "Foo Returns" in a title is.
func (t *Text) addParts(f *maxent.Features, n *Name, byKey map[string]*Name) {
	r := n.Mentions[0].Range
	for cut := r.First + 1; cut < r.End; cut++ {
		for side, halves := range [...][2]Range{{{r.First, cut}, {cut, r.End}}, {{cut, r.End}, {r.First, cut}}} {
			if part := byKey[prose.Key(t.Written(halves[0]))]; part != nil {
				rest := t.Tokens[halves[1].First].Word
				f.Add("holds a name", Scale(len(part.Mentions)/len(n.Mentions)), flag(n.Entries != nil))
				f.Add("holds a name and", strconv.Itoa(side), string(rest.Class), flag(rest.Ordinary), flag(len(n.Mentions) > 1))
			}
		}
	}
}
