package coref

import (
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A discourse is what a reader has in mind at one place in the text.
type discourse struct {
	text    *mention.Text
	groups  []*Group
	weights []float64
	// recent holds the groups last named, the latest first; subjects, the weightiest of each kind.
	recent, subjects []int
	// last holds each group's latest mention, which is empty before its first.
	last []mention.Range
}

// describe tells how well a group fits a reference.
func (d *discourse) describe(r mention.Range, g int) maxent.Features {
	t, kind := d.text, string(d.groups[g].Kind().Entity())
	head := t.Tokens[r.End-1].Word
	sort, form := string(head.Class), "phrase"
	if r.Len() == 1 {
		sort, form = head.Text, "pronoun"
	}
	rank, rivals := slices.Index(d.recent, g), 0
	for _, other := range d.recent[:max(rank, 0)] {
		if d.groups[other].Kind().Family() == d.groups[g].Kind().Family() {
			rivals++
		}
	}
	var f maxent.Features
	f.Add("head", head.Text, kind)
	f.Add("sort", sort, kind)
	f.Add("opening", t.Tokens[r.First].Word.Text, strconv.Itoa(r.Len()))
	f.Add("next", form, t.Near(r.End-1, 1).Feature())
	f.Add("rank", form, strconv.Itoa(rank))
	f.Add("rivals", form, strconv.Itoa(rivals), strconv.FormatBool(rank < 0))
	f.Add("subject", form, strconv.FormatBool(slices.Contains(d.subjects, g)))
	f.Add("weight", form, mention.Scale(int(d.weights[g])))
	for _, m := range mention.Sample(d.groups[g].Mentions) {
		if r.Len() > 1 && (t.Near(m.End-1, 1).Text == head.Text || t.Near(m.End-1, 3).Text == head.Text || t.Near(m.First, -1).Text == head.Text) {
			f.Add("called so")
			break
		}
	}
	if last := d.last[g]; last.Len() > 0 {
		s := t.SentenceOf(last.First)
		f.Add("sentences", form, mention.Scale(t.SentenceIndex(r.First)-t.SentenceIndex(last.First)))
		f.Add("place", form, mention.Scale(last.First-s.First), strconv.FormatBool(s.Block == intel.Heading))
		f.Add("after", t.Near(last.First, -1).Feature())
	} else {
		f.Add("not yet named", form)
	}
	return f
}
