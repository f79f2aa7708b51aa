package review

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/blocking"
	"github.com/dossier-cti/dossier/internal/brief"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/flowview"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/server/web/ui"
)

// reason says why a finding is left out, or nothing if it is kept.
func reason(f *intel.Finding) string { return inert.Safe(caption.Capital(f.SetAside)) }

// sentences joins the remarks that are not empty.
func sentences(remarks ...string) string {
	var all []string
	for _, remark := range remarks {
		if remark != "" {
			all = append(all, caption.Capital(strings.TrimSuffix(remark, "."))+".")
		}
	}
	return strings.Join(all, " ")
}

func entities(report *intel.Report) []group {
	const attackers, victims, flaws, advice = "Who, and with what", "Against whom", "Vulnerabilities", "What the report advises"
	groups := titled(attackers, victims, flaws, advice)
	for i, e := range report.Entities {
		r := row{
			Finding: &report.Entities[i].Finding, sort: "entity", kind: string(e.Kind), label: ui.KindName(string(e.Kind)),
			name: inert.Safe(e.Name), names: append([]string{e.Name}, e.Aliases...), profile: e.Name,
		}
		if len(e.Aliases) > 0 {
			r.aside = "also " + inert.Safe(strings.Join(e.Aliases, ", "))
		}
		if e.Attack != nil {
			r.note = "ATT&CK lists it as " + e.Attack.ID + "."
		}
		title := attackers
		switch {
		case e.Kind.IsVictim():
			title = victims
		case e.Kind == intel.Vulnerability:
			title = flaws
		case e.Kind == intel.Mitigation:
			title = advice
		}
		groups = file(groups, title, r)
	}
	return groups
}

func techniques(report *intel.Report) []group {
	groups := titled("Techniques", "Tactics")
	for i, t := range report.Techniques {
		r := row{
			Finding: &report.Techniques[i].Finding, sort: "technique", kind: "technique", label: t.Attack.ID, tag: t.Attack.ID,
			name: t.Attack.Name, aside: t.Parent, profile: t.Attack.ID,
			note: sentences("it serves " + strings.ReplaceAll(strings.Join(t.Tactics, ", "), "-", " ")),
		}
		if len(t.StatedAs) > 0 {
			r.note += " The report itself gives the id."
		}
		groups[0].rows = append(groups[0].rows, r)
	}
	for i, t := range report.Tactics {
		groups[1].rows = append(groups[1].rows, row{
			Finding: &report.Tactics[i].Finding, sort: "tactic", kind: "tactic", label: t.Attack.ID, name: caption.Tactic(t.Attack),
		})
	}
	return groups
}

const attackersValues = "The attacker's"

func observables(report *intel.Report) []group {
	const unverified, context, rules = "Read by OCR: check against the picture", "Context, not for blocking", "Detection rules"
	groups := titled(attackersValues, unverified, context, rules)
	var policy blocking.Policy
	for i := range report.Observables {
		o := &report.Observables[i]
		r := row{
			Finding: &o.Finding, sort: "observable", kind: string(o.Kind), label: ui.KindName(string(o.Kind)), name: inert.Value(o),
			note: sentences(caption.Role(o.Role) + ": " + inert.Safe(o.Why)), profile: o.Value,
		}
		if objection := policy.Objection(o); objection != "" {
			r.aside, r.note = "not blocked", r.note+" The block list leaves it out: "+objection+"."
		} else if o.File != nil && o.File.Name != "" && o.File.Name != o.Value {
			r.aside = inert.Safe(o.File.Name)
		}
		title := attackersValues
		switch {
		case o.Unverified:
			title = unverified
		case !o.Indicator && !wasIndicator(o):
			title, r.aside = context, caption.Role(o.Role)
		}
		groups = file(groups, title, r)
	}
	for i, rule := range report.Rules {
		groups = file(groups, rules, row{
			Finding: &report.Rules[i].Finding, sort: "rule", kind: "rule", label: strings.ToUpper(string(rule.Language)), name: inert.Safe(rule.Name),
		})
	}
	return groups
}

// wasIndicator tells, as far as a rejected value still shows it, whether it was one. Its row then stays where it was.
func wasIndicator(o *intel.Observable) bool {
	return o.Review == intel.Rejected && o.Role == intel.RoleAttacker && o.Kind != intel.Directory && (o.File == nil || len(o.File.Hashes) > 0)
}

func relations(report *intel.Report) []group {
	const claims, uses, indicates, mitigates = "Who did what to whom", "Who uses which technique", "What each indicator points to", "What the advice counters"
	groups := titled(claims, uses, indicates, mitigates)
	names, isTechnique := brief.Names(report), map[string]bool{}
	for _, t := range report.Techniques {
		names[t.ID], isTechnique[t.ID] = t.Attack.Name, true
	}
	for i, o := range report.Observables {
		names[o.ID] = inert.Value(&report.Observables[i])
	}
	for _, rule := range report.Rules {
		names[rule.ID] = inert.Safe(rule.Name)
	}
	for i, rel := range report.Relations {
		r := row{
			Finding: &report.Relations[i].Finding, sort: "relation", kind: "relation", ends: []string{rel.Source, rel.Target},
			name: names[rel.Source], verb: caption.Verb(rel.Type), object: names[rel.Target], note: sentences(inert.Safe(caption.Hedge(rel))),
		}
		if rel.Firmness == intel.Implied {
			r.note = sentences(brief.Implied)
		}
		title := claims
		switch {
		case rel.Type == intel.Indicates:
			title = indicates
		case rel.Type == intel.Mitigates:
			title = mitigates
		case isTechnique[rel.Target]:
			title = uses
		}
		groups = file(groups, title, r)
	}
	return groups
}

func steps(report *intel.Report) []group {
	g, number := group{title: "The attack, in order"}, 0
	for i, s := range report.Flow.Steps {
		r := row{
			Finding: &report.Flow.Steps[i].Finding, sort: "step", kind: "technique", label: s.Technique.ID,
			name: s.Technique.Name, aside: s.Tactic.Name, ends: slices.Concat(s.Entities, s.Observables),
		}
		if s.Kept() {
			number++
			r.name = strconv.Itoa(number) + ". " + r.name
		}
		if s.Tentative {
			r.name, r.note = r.name+"?", sentences(flowview.Tentative)
		}
		g.rows = append(g.rows, r)
	}
	return []group{g}
}
