// Package relevance describes entities to the model that tells what a report is about from what it only mentions.
package relevance

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity/coref"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// Features describes each group: how much of the report it takes up, beside its rivals, and in what words.
func Features(t *mention.Text, groups []*coref.Group) []maxent.Features {
	r := newReport(t, groups)
	all := make([]maxent.Features, len(groups))
	for i, g := range groups {
		d := description{kind: string(g.Kind().Entity())}
		r.addIdentity(&d, g)
		if t.IsNote() {
			d.both(1, "note", "")
		} else {
			r.addProminence(&d, i)
			r.addPlaces(&d, g)
		}
		r.addWording(&d, i)
		d.Merge()
		all[i] = d.Features
	}
	return all
}

// A description holds each feature twice: for all kinds, and for the entity's own.
type description struct {
	maxent.Features
	kind string
}

func (d *description) both(value float64, name, detail string) {
	d.AddValue(value, name, detail)
	d.AddValue(value, name, detail, d.kind)
}

// Chance returns how likely it is that a group is an entity of its kind at all.
func Chance(g *coref.Group) float64 {
	chance := 0.0
	for _, n := range g.Names {
		chance = max(chance, n.Chance)
	}
	return chance
}

// Prominence counts a group's mentions outside references and page clutter, and a few more for one in the title.
func Prominence(t *mention.Text, g *coref.Group) float64 {
	const titleWorth = 4
	count := 0.0
	for _, m := range g.Mentions {
		if s := t.SentenceOf(m.First).Section; s != outline.References && s != outline.Boilerplate {
			count++
		}
	}
	if inTitle(t, g) {
		count += titleWorth
	}
	return count
}

func inTitle(t *mention.Text, g *coref.Group) bool {
	return slices.ContainsFunc(g.Names, func(n *mention.Name) bool { return strings.Contains(t.Title, n.Key) })
}

func (r *report) addIdentity(d *description, g *coref.Group) {
	d.both(1, "entity", "")
	d.both(mention.LogOdds(Chance(g)), "chance", "")
	d.both(math.Log(Chance(g)), "log chance", "")
	d.both(1, "names", mention.Scale(len(g.Names)))
	d.both(1, "shared", strconv.FormatBool(g.Names[0].Shared))
	d.both(1, "listed", strconv.FormatBool(g.Names[0].Entry() != nil))
}

func (r *report) addProminence(d *description, i int) {
	g, own := r.groups[i], r.prominence[i]
	rivals := r.ranked[g.Kind().Family()]
	rank, _ := slices.BinarySearch(rivals, -own)
	share := own / max(-rivals[0], 1)
	d.both(math.Log1p(own), "prominence", "")
	d.both(1, "mentions", mention.Scale(len(g.Mentions)))
	d.both(1, "rank", mention.Scale(rank))
	d.both(1, "rivals", mention.Scale(len(rivals)-1))
	d.both(math.Sqrt(share), "share of rival", "")
	d.both(1, "share of rival", mention.Fifth(share))
	d.both(math.Sqrt(own/max(r.top, 1)), "share of top", "")
	d.both(math.Log1p(-rivals[0])/2, "top rival", "")
	d.both(math.Log1p(float64(len(r.text.Tokens))/1000), "length", "")
	d.both(1, "title", strconv.FormatBool(inTitle(r.text, g))+strconv.FormatBool(r.titled[g.Kind().Family()]))
	d.both(1, "report on", string(r.subject.Entity())+strconv.FormatBool(own < 3))
}

// addPlaces tells where in the report the mentions stand.
func (r *report) addPlaces(d *description, g *coref.Group) {
	const tenths, opening = 10, 200
	t := r.text
	var spread [tenths]float64
	var sections [outline.Boilerplate + 1]float64
	var headings, rows, early float64
	for _, m := range g.Mentions {
		s := t.SentenceOf(m.First)
		spread[m.First*tenths/len(t.Tokens)] = 1
		sections[s.Section]++
		switch {
		case s.Block == intel.Heading:
			headings++
		case s.Block == intel.TableRow || s.Block == intel.ListItem || s.Len() < 6:
			rows++
		case m.First < opening:
			early++
		}
	}
	covered := 0.0
	for _, seen := range spread {
		covered += seen
	}
	d.both(math.Log(covered), "spread", "")
	d.both(math.Log1p(headings), "headings", "")
	d.both(math.Log1p(rows), "rows", "")
	d.both(math.Log1p(early), "early", "")
	d.both(1, "first", mention.Fifth(float64(g.Mentions[0].First)/float64(len(t.Tokens))))
	d.both(1, "last", mention.Fifth(float64(g.Mentions[len(g.Mentions)-1].First)/float64(len(t.Tokens))))
	for section, count := range sections {
		d.both(math.Log1p(count), "section", strconv.Itoa(section))
	}
}
