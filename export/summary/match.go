package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// WriteMatch writes what would explain an incident, what may come next, and what to do.
func WriteMatch(w io.Writer, m *intel.Match, options Options) error {
	p := blankPage(options)
	p.wrap("", "", strings.Fields(inert.Safe(m.Verdict)))
	p.observations(m.Seen)
	p.unused(m.Unused)
	p.candidates("Campaigns", m.Campaigns)
	p.candidates("Actors", m.Actors)
	p.candidates("Malware", m.Malware)
	p.heading("Likely next steps", len(m.Next))
	for _, step := range m.Next {
		p.line("  " + phrase.Node(step.Node) + "  " + p.faint(phrase.Chance(step.Chance)))
		p.nodes("used by", step.UsedBy)
		if step.Citation != nil {
			p.line("    follows " + phrase.Node(*step.After) + " in " + caption.Count(step.Reports, "report"))
			p.citation(*step.Citation, "")
		}
	}
	p.heading("Courses of action", len(m.Actions))
	for _, a := range m.Actions {
		p.line("  " + phrase.Node(a.Node))
		p.nodes("counters what was seen:", a.Seen)
		p.nodes("counters what may come:", a.Next)
		if a.Citation != nil {
			p.line("    advised in " + caption.Count(a.Reports, "report"))
			p.citation(*a.Citation, "")
		}
	}
	return p.flush(w)
}

func (p *page) observations(seen []intel.Observation) {
	p.heading("Seen", len(seen))
	var unknown []string
	for _, o := range seen {
		isValue := phrase.IsValue(o)
		if isValue && o.Reports == 0 {
			unknown = append(unknown, phrase.Node(o.Node))
			continue
		}
		facts := []string{inert.Line(o.Kind)}
		if isValue {
			facts = append(facts, "an attacker's in "+caption.Count(o.Reports, "report"))
		} else if !strings.EqualFold(o.Given, o.Name) && !strings.EqualFold(o.Given, o.AttackID) {
			room := max(p.Width-len(phrase.Node(o.Node))-len(`    technique · from ""`), 30)
			facts = append(facts, `from "`+excerpt(intel.Evidence{Quote: o.Given}, room)+`"`)
		}
		p.line("  " + phrase.Node(o.Node) + "  " + p.faint(phrase.Joined(facts)))
		if o.Citation != nil {
			p.citation(*o.Citation, "")
		}
	}
	if len(unknown) > 0 {
		p.line("  No stored report has these as an attacker's")
		p.list("      ", "      ", unknown)
	}
}

func (p *page) unused(all []intel.Unused) {
	var g groups
	for _, u := range all {
		g.add(caption.Capital(inert.Safe(u.Why)), excerpt(intel.Evidence{Quote: u.Given}, 2*p.Width))
	}
	p.groups("Not used", len(all), g)
}

func (p *page) candidates(title string, all []intel.Candidate) {
	p.heading(title, len(all))
	for i, c := range all {
		if c.Support == intel.Named {
			p.line("  " + p.bold(phrase.Node(c.Node)) + "  " + string(c.Support))
			p.some("explains:", clueNames(c.For))
			continue
		}
		p.line("  " + p.bold(phrase.Node(c.Node)) + "  " + string(c.Support) + ", " + phrase.Chance(c.Chance))
		quoted := phrase.Quoted(c)
		for _, clue := range c.For[:quoted] {
			p.clue(clue)
		}
		p.some("for:", clueNames(c.For[quoted:]))
		if p.nodes("does not explain:", c.Unexplained); i == 0 || c.Support != intel.Weak {
			p.nodes("typical, but not seen:", c.Unseen)
		}
	}
}

func (p *page) clue(c intel.Clue) {
	p.line("    for: " + phrase.Clue(c) + "  " + p.faint(phrase.Weight(c)))
	if c.Claim != nil {
		p.citation(c.Claim.Citation, string(c.Claim.Firmness))
	}
}

func clueNames(clues []intel.Clue) (names []string) {
	for _, c := range clues {
		names = append(names, phrase.Clue(c))
	}
	return names
}

func (p *page) nodes(label string, nodes []intel.Node) {
	names := make([]string, len(nodes))
	for i, n := range nodes {
		names[i] = phrase.Node(n)
	}
	p.some(label, names)
}

// some lists the first few names, if there are any.
func (p *page) some(label string, names []string) {
	const most = 5
	if len(names) > most+1 {
		names = append(names[:most:most], fmt.Sprint("and ", len(names)-most, " more"))
	}
	if len(names) > 0 {
		p.list("    "+label+" ", "      ", names)
	}
}
