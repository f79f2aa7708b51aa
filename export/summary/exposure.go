package summary

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/exposure/telling"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// WriteExposure writes the paths to what matters, the fixes, and the worst assets. Each list has at most limit entries.
func WriteExposure(w io.Writer, r *exposure.Result, limit int, options Options) error {
	p := blankPage(options)
	p.line(p.bold(inert.Line(r.Network + ": " + telling.Headline(r))))
	p.basis(r)
	if r.WhatIf != nil {
		p.line("\n" + p.bold("What the changes do"))
		shifts := telling.Shifts(r.WhatIf)
		for _, shift := range shifts[:min(len(shifts), limit)] {
			p.sentence("  ", "    ", shift)
		}
		p.more(len(shifts), limit)
	}
	p.heading("Fix in this order", len(r.Fixes))
	for i, fix := range telling.Fixes(r) {
		if telling.StartsFurther(r.Fixes, i) {
			p.line("  " + p.faint(telling.Further))
		}
		p.sentence(fmt.Sprintf("%3d. ", i+1), "     ", telling.Fix(fix))
		p.sentence("       ", "       ", telling.Effect(fix))
	}
	open, closed := telling.Reachable(r)
	p.heading("Can be reached", len(open))
	for _, goal := range open[:min(len(open), limit)] {
		p.paths(goal)
	}
	p.more(len(open), limit)
	if p.heading("No known path", len(closed)); len(closed) > 0 {
		var names []string
		for _, goal := range closed {
			names = append(names, telling.Goal(goal.Asset, goal.Hold))
		}
		p.sentence("  ", "  ", caption.Some(names, limit))
	}
	p.heading("Assets", len(r.Assets))
	shown := r.Assets[:min(len(r.Assets), limit)]
	for _, a := range shown {
		p.asset(a)
		p.worst(a, max(limit/len(shown), 2))
	}
	p.more(len(r.Assets), limit)
	p.heading("Assumed", len(r.Assumptions))
	for _, assumption := range r.Assumptions {
		p.sentence("  ", "    ", assumption)
	}
	return p.flush(w)
}

// basis says what a result rests on, and what it may miss.
func (p *page) basis(r *exposure.Result) {
	for _, text := range slices.Concat(telling.Scope(r), []string{telling.Tally(r.Totals), telling.Stock(r)}, telling.Blind(r)) {
		if text != "" {
			p.sentence("", "  ", text)
		}
	}
}

// sentence wraps a text about the user's own network, whose addresses need no defanging.
func (p *page) sentence(indent, hanging, text string) {
	p.wrap(indent, hanging, strings.Fields(inert.Line(text)))
}

func (p *page) more(count, limit int) {
	if count > limit {
		p.line(p.faint(fmt.Sprintf("  and %d more", count-limit)))
	}
}

func (p *page) paths(goal exposure.Goal) {
	for rank, path := range goal.Paths {
		title := "    or"
		if rank == 0 {
			title = "  " + p.bold(inert.Line(telling.Goal(goal.Asset, goal.Hold)))
		}
		p.line(title + "  " + p.faint(telling.Standing(path)))
		own := len(path.Steps)
		if rank > 0 {
			own -= sharedEnd(path.Steps, goal.Paths[0].Steps)
		}
		for i, s := range path.Steps[:own] {
			p.step(fmt.Sprintf("%7d. ", i+1), s)
		}
		if left := len(path.Steps) - own; left > 0 {
			p.line(p.faint(fmt.Sprintf("         and on as the first path, from its step %d", len(goal.Paths[0].Steps)-left+1)))
		}
	}
}

// sharedEnd counts the last steps that two paths have in common, if that saves lines.
func sharedEnd(a, b []exposure.Step) int {
	n := 0
	for ; n < min(len(a), len(b)); n++ {
		if x, y := a[len(a)-1-n], b[len(b)-1-n]; telling.Where(x) != telling.Where(y) || telling.Move(x) != telling.Move(y) {
			break
		}
	}
	if n < 2 {
		return 0
	}
	return n
}

func (p *page) step(label string, s exposure.Step) {
	text := telling.Where(s) + ": " + telling.Move(s)
	if s.Move != exposure.TakeCredential {
		text += " gives " + telling.Gives(s)
	}
	remarks := telling.Doubts(s)
	if s.Verdict != nil && s.Verdict.KEV {
		remarks = slices.Insert(remarks, 0, "in KEV")
	}
	if len(remarks) > 0 {
		text += " (" + strings.Join(remarks, "; ") + ")"
	}
	p.sentence(label, strings.Repeat(" ", len(label)), text)
}

func (p *page) asset(a exposure.Asset) {
	facts := []string{inert.Line(strings.Join(a.Zones, ", "))}
	for _, mark := range telling.Marks(a) {
		facts = append(facts, mark.Text)
	}
	p.line("  " + inert.Line(a.Name) + "  " + p.faint(phrase.Joined(facts)))
}

// worst lists an asset's gravest CVEs, each once.
func (p *page) worst(a exposure.Asset, most int) {
	listed := map[string]bool{}
	for v := range a.Verdicts {
		if v.Status == exposure.NotAffected || v.Unlikely || len(listed) == most {
			break
		}
		if !listed[v.CVE] {
			listed[v.CVE] = true
			p.verdict(v, len("affected"))
		}
	}
}

func (p *page) verdict(v *exposure.Verdict, statusWidth int) {
	p.line(fmt.Sprintf("    %-*s  %s  %s", statusWidth, telling.Likelihood(v), p.bold(fmt.Sprintf("%-14s", inert.Line(v.CVE))),
		phrase.Joined(slices.Concat([]string{inert.Line(telling.Software(v.Software))}, telling.Gravity(v)))))
}

// WriteVerdicts writes each verdict with its reason and, if that is wanted, the software that could not be checked.
func WriteVerdicts(w io.Writer, r *exposure.Result, unchecked bool, options Options) error {
	p := blankPage(options)
	p.line(p.bold(inert.Line(r.Network)))
	p.basis(r)
	if len(r.Assets) == 0 {
		p.line("\nNo listed software matches, and no scanner reported it.")
	}
	for _, a := range r.Assets {
		p.line("")
		p.asset(a)
		for v := range a.Verdicts {
			p.verdict(v, len("not affected"))
			p.sentence(reasonIndent, reasonIndent, telling.Reason(v))
		}
		if unchecked {
			for _, u := range a.Unchecked {
				p.line(fmt.Sprintf("    %-12s  %s", "not checked", inert.Line(telling.Software(u.Software))))
				p.sentence(reasonIndent, reasonIndent, u.Why)
			}
		}
		// The whole text can have gigabytes.
		if err := p.flush(w); err != nil {
			return err
		}
		p.Reset()
	}
	return p.flush(w)
}

const reasonIndent = "                  "
