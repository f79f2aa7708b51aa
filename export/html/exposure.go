package html

import (
	"bufio"
	_ "embed" // For the style sheet.
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/exposure/telling"
	"github.com/dossier-cti/dossier/internal/inert"
)

//go:embed exposure.css
var exposureStyle string

// The most that a page shows, so that a browser can open it. It says what it leaves out.
const (
	mostFigures  = 20
	mostNames    = 200
	mostAssets   = 1000
	mostVerdicts = 20_000
)

type exposurePage struct {
	page
	*exposure.Result
}

// WriteExposure writes a network's paths, fixes and verdicts.
func WriteExposure(w io.Writer, result *exposure.Result) error {
	p := exposurePage{page{bufio.NewWriter(w)}, result}
	p.head("Exposure of "+inert.Line(p.Network), styleSheet+exposureStyle)
	open, closed := telling.Reachable(result)
	sections := slices.DeleteFunc([]section{
		{"fixes", "Fix in this order", when(len(p.Fixes) > 0, p.fixes)},
		{"events", "What the events suggest", when(p.Recognition != nil, p.recognition)},
		{"paths", "Paths", func() { p.goals(open, closed) }},
		{"assets", "Assets and verdicts", p.assets},
		{"basis", "What this rests on", p.basis},
	}, func(s section) bool { return s.write == nil })
	p.say(`<main><header><p class="kicker">Exposure · $</p><h1>$</h1><p class="facts">$ · $</p>`,
		p.Network, telling.Headline(result), p.Time.Format(time.DateOnly), telling.Stock(result))
	p.contents(sections)
	p.overview(len(open))
	p.sections(sections)
	p.put("<footer><p>Worked out by Dossier from the files above. Nothing was scanned. This page maps your weak points: share it with care.</p></footer></main></body></html>\n")
	return p.Flush()
}

func when(wanted bool, write func()) func() {
	if !wanted {
		return nil
	}
	return write
}

// say is like put, for texts that may hold a banner's control characters.
func (p exposurePage) say(format markup, texts ...string) {
	for i, text := range texts {
		texts[i] = inert.Line(text)
	}
	p.put(format, texts...)
}

func (p exposurePage) overview(reachable int) {
	totals := p.Totals
	p.put(`<ul class="tallies">`)
	type count struct{ figure, label string }
	tallies := []count{
		{strconv.Itoa(reachable) + " of " + strconv.Itoa(len(p.Goals)), "goals can be reached"},
		{strconv.Itoa(totals.Reached) + " of " + strconv.Itoa(totals.Assets), "assets can be reached"},
		{strconv.Itoa(totals.Affected), "verdicts: affected"},
		{strconv.Itoa(totals.Unknown - totals.Unlikely), "verdicts: unknown"},
	}
	// None may only mean that the catalogue is not stored.
	if totals.KEV > 0 {
		tallies = append(tallies, count{strconv.Itoa(totals.KEV), "of those in KEV"})
	}
	for _, tally := range tallies {
		p.put("<li><b>$</b>$</li>", tally.figure, tally.label)
	}
	p.put("</ul>")
	for _, sentence := range telling.Scope(p.Result) {
		p.say(`<p class="scope">$</p>`, sentence)
	}
	if p.WhatIf != nil {
		p.say(`<p class="scope">$</p>`, caption.Some(telling.Shifts(p.WhatIf), mostFigures))
	}
	if blind := telling.Blind(p.Result); len(blind) > 0 {
		p.say(`<p class="warning">$</p>`, strings.Join(blind, " "))
	}
}

func (p exposurePage) fixes() {
	p.put(`<table class="rows plan">`)
	for i, fix := range telling.Fixes(p.Result) {
		if telling.StartsFurther(p.Fixes, i) {
			p.put("<tr><td><td><small>$</small>", telling.Further)
		}
		p.say(`<tr><td><span class="number">$</span><td><b>$</b><br>$`, strconv.Itoa(i+1), telling.Fix(fix), telling.Effect(fix))
	}
	p.put("</table>")
}

func (p exposurePage) goals(open, closed []exposure.Goal) {
	for _, goal := range open[:min(len(open), mostFigures)] {
		p.say(`<h3 class="goal">$ <small>$</small></h3><figure>`, telling.Goal(goal.Asset, goal.Hold), telling.Standing(goal.Paths[0]))
		figure := telling.Figure(goal)
		figure.Width, figure.Height = figureWidth, figureHeight
		_ = figure.WriteSVG(p.Writer) // Flush returns the error.
		p.put("</figure>")
		p.steps(goal.Paths[0].Steps)
		for _, path := range goal.Paths[1:] {
			p.put("<details><summary>Another path: $</summary>", telling.Standing(path))
			p.steps(path.Steps)
			p.put("</details>")
		}
	}
	p.names("Can be reached too", open[min(len(open), mostFigures):])
	p.names("No known path", closed)
}

func (p exposurePage) names(title string, goals []exposure.Goal) {
	var names []string
	for _, goal := range goals {
		names = append(names, telling.Goal(goal.Asset, goal.Hold))
	}
	if len(names) > 0 {
		p.say("<h3>$</h3><p>$</p>", title, caption.Some(names, mostNames))
	}
}

func (p exposurePage) steps(steps []exposure.Step) {
	p.put(`<table class="rows plan">`)
	for i, s := range steps {
		p.put(`<tr><td><span class="number">$</span>`, strconv.Itoa(i+1))
		p.step(s)
	}
	p.put("</table>")
}

func (p exposurePage) step(s exposure.Step) {
	p.say("<td><b>$</b>: $", telling.Where(s), telling.Move(s))
	if s.Move != exposure.TakeCredential {
		p.say(" gives $", telling.Gives(s))
	}
	for _, doubt := range telling.Doubts(s) {
		p.put(` <span class="status unknown">$</span>`, doubt)
	}
	if s.Verdict != nil {
		p.say("<br><small>$ · $</small>", strings.Join(telling.Gravity(s.Verdict), " · "), s.Verdict.Why)
	}
}

func (p exposurePage) recognition() {
	r := p.Recognition
	p.put(`<p class="note">$, of which $ fit no step.</p><h3>Likely goals</h3><table class="rows plan">`, caption.Count(r.Events, "event"), strconv.Itoa(r.Unexplained))
	for _, goal := range r.Goals[:min(len(r.Goals), mostFigures)] {
		p.say("<tr><td>$<td><b>$</b>", caption.Percent(goal.Probability), telling.Goal(goal.Asset, goal.Hold))
	}
	p.put(`</table><h3>Likely next steps</h3><table class="rows plan">`)
	for _, guess := range r.Next[:min(len(r.Next), mostFigures)] {
		p.put("<tr><td>$", caption.Percent(guess.Probability))
		p.step(guess.Step)
	}
	p.put("</table>")
}

func (p exposurePage) assets() {
	room, shown := mostVerdicts, 0
	for ; shown < min(len(p.Assets), mostAssets) && room > 0; shown++ {
		a := p.Assets[shown]
		// A lone asset's verdicts are the answer.
		if len(p.Assets) == 1 {
			p.put("<details open>")
		} else {
			p.put("<details>")
		}
		p.say("<summary><b>$</b> <small>$</small>", a.Name, strings.Join(slices.Concat(a.Zones, a.Addresses), " · "))
		for _, mark := range telling.Marks(a) {
			p.put(` <span class="status $">$</span>`, string(mark.Like), mark.Text)
		}
		p.put(`</summary><table class="rows verdicts">`)
		for v := range a.Verdicts {
			if room--; room < 0 {
				p.put(`<tr><td><td colspan="2">The JSON output has the rest.`)
				break
			}
			p.say(`<tr><td><span class="status $">$</span><td><b>$</b><br><small>$</small><td>$<br><small>$</small>`,
				string(v.Status), telling.Likelihood(v), v.CVE, strings.Join(telling.Gravity(v), " · "), telling.Software(v.Software), telling.Reason(v))
		}
		for _, u := range a.Unchecked {
			room--
			p.say(`<tr><td><span class="status unknown">not checked</span><td><td>$<br><small>$</small>`, telling.Software(u.Software), u.Why)
		}
		p.put("</table></details>\n")
	}
	if left := len(p.Assets) - shown; left > 0 {
		p.put(`<p class="note">The JSON output has the other $.</p>`, caption.Count(left, "asset"))
	}
}

func (p exposurePage) basis() {
	if len(p.Assumptions) > 0 {
		p.put("<h3>Assumed</h3>")
	}
	for _, assumption := range p.Assumptions {
		p.say("<p>$</p>", assumption)
	}
	if len(p.Inventories) > 0 {
		p.put("<h3>Inventories</h3>")
	}
	for _, inventory := range p.Inventories {
		p.say("<p><code>$</code> <small>$</small></p>", filepath.Base(inventory.File), telling.Inventory(inventory))
	}
}
