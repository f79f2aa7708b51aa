package relevance

import (
	"math"
	"strconv"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
)

// addWording describes the sentences that name a group: "similar to X" and "in 2016, X" read otherwise than "we found X".
func (r *report) addWording(d *description, i int) {
	const reach, near, mostRead = 25, 6, 6
	t, mentions := r.text, r.groups[i].Mentions
	// The words matter for what is named a few times. The count speaks for the rest.
	read := mentions[:min(len(mentions), mostRead)]
	share := 1 / float64(len(read))
	weight := 0.5 * math.Sqrt(share)
	plain, byValues := 0.0, 0
	for _, m := range mentions {
		if s := t.SentenceIndex(m.First); t.HasValue(s) || t.HasValue(s+1) && t.Sentences[s].Len() < 12 {
			byValues++
		}
	}
	d.both(math.Log1p(float64(byValues)), "by values", "")
	for _, m := range read {
		s, l := t.SentenceOf(m.First), r.lists[m.First]
		d.AddValue(weight, "before", t.Near(l.First, -1).Feature())
		d.AddValue(weight, "after", t.Near(l.End-1, 1).Feature())
		d.AddValue(weight, "two before", t.Near(l.First, -2).Feature(), t.Near(l.First, -1).Feature())
		d.both(share, "class before", string(t.Near(l.First, -1).Class))
		d.both(share, "class after", string(t.Near(l.End-1, 1).Class))
		d.both(share, "list", mention.Scale(l.items))
		d.both(share, "introduced", strconv.FormatBool(t.Introduces(m.First)))
		if leader := r.leading[t.SentenceIndex(m.First)]; leader != i {
			d.both(share, "beside", string(r.groups[leader].Kind().Entity())+strconv.FormatBool(r.prominence[leader] == r.top))
		}
		if likened(t, l.Range, m.Range) {
			d.AddValue(3*share, "likened")
		}
		if r.groups[i].Kind() == mention.Organisation && standsBy(t, l.Range) {
			d.AddValue(3*share, "stands by")
		}
		r.addPassage(d, t.SentenceIndex(m.First), share)
		aside := r.dated[t.SentenceIndex(m.First)]
		d.both(share, "earlier year", strconv.FormatBool(aside))
		for at := max(s.First, l.First-reach); at < min(s.End, l.End+reach); at++ {
			if at == l.First {
				at = l.End - 1
				continue
			}
			w := t.Tokens[at].Word
			side := strconv.FormatBool(at < l.First) + strconv.FormatBool(at >= l.First-near && at < l.End+near)
			d.AddValue(weight/2, "word", w.Stem())
			d.AddValue(weight/2, "class", string(w.Class), side)
			aside = aside || w.Class == mention.Past || w.Class == mention.Comparison && at < l.First && at >= l.First-near
		}
		if !aside {
			plain++
		}
	}
	d.both(plain*share, "plain share", "")
	d.both(1, "plain", mention.Scale(int(plain)))
}

// addPassage tells whether the sentences around one are on the report's subject, or on many things and other times.
func (r *report) addPassage(d *description, sentence int, share float64) {
	const reach = 2
	t := r.text
	subject, dated, names := false, false, 0
	for s := max(sentence-reach, 0); s <= min(sentence+reach, len(t.Sentences)-1); s++ {
		if leader, ok := r.leading[s]; ok && s != sentence {
			subject = subject || r.prominence[leader] == r.top
			names++
		}
		dated = dated || s <= sentence && r.dated[s]
	}
	d.both(share, "subject near", strconv.FormatBool(subject))
	d.both(share, "names near", strconv.Itoa(names))
	d.both(share, "dated", strconv.FormatBool(dated))
}
