package summary

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// consultation tells what a language model added, and why its other claims were refused.
func (p *page) consultation(report *intel.Report) {
	if report.LLM == nil || report.LLM.Requests == 0 {
		return
	}
	var added []string
	for _, e := range intel.Kept(report.Entities) {
		if e.Method == intel.MethodLLM {
			added = append(added, inert.Safe(e.Name))
		}
	}
	for _, t := range intel.Kept(report.Techniques) {
		if t.Method == intel.MethodLLM {
			added = append(added, t.Attack.ID)
		}
	}
	if n := len(slices.DeleteFunc(intel.Kept(report.Relations), func(r intel.Relation) bool { return r.Method != intel.MethodLLM })); n > 0 {
		added = append(added, caption.Count(n, "relation"))
	}
	p.line("\n" + p.bold("Language model") + "  " + p.faint(cost(report.LLM)))
	if len(added) > 0 {
		p.wrap("  Added: ", "    ", strings.Fields(strings.Join(added, ", ")))
	}
	p.refusals(report.LLM)
}

func cost(c *intel.Consultation) string {
	return phrase.Joined([]string{inert.Line(c.Model), caption.Count(c.Requests, "request"), caption.Count(c.PromptTokens+c.AnswerTokens, "token")})
}

// refusals counts the claims for each reason. It does not repeat them, as nothing supports them.
func (p *page) refusals(c *intel.Consultation) {
	var g groups
	for _, claim := range c.Claims {
		g.add(claim.SetAside, claim.Claim)
	}
	for _, reason := range g.titles {
		p.line("  " + p.faint(fmt.Sprintf("%s set aside: %s", caption.Count(len(g.items[reason]), "claim"), inert.Line(reason))))
	}
}

// summary writes a language model's sentences, each with the evidence that it cites.
func (p *page) summary(reply intel.Reply) {
	if reply.LLM == nil || reply.LLM.Failure != "" {
		return
	}
	p.line(p.bold("Written by a language model") + "  " + p.faint(cost(reply.LLM)))
	for _, s := range reply.Summary {
		p.wrap("  ", "  ", strings.Fields(inert.Safe(s.Text)))
		p.grounds("      ", s.Evidence, len(s.Evidence))
	}
	if len(reply.Summary) == 0 {
		p.line("  It wrote no sentence that the evidence supports.")
	}
	p.refusals(reply.LLM)
	p.line("")
}
