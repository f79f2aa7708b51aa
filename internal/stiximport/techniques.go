package stiximport

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// addTechnique adds a technique or tactic that ATT&CK knows, under its present id.
func (m *importer) addTechnique(n *node) {
	if n.Type != "attack-pattern" && n.Type != "attack-action" && n.Type != "x-mitre-tactic" || n.isTentative() {
		return
	}
	attack, stated := m.cat.Attack(), m.attackID(n)
	// A step of an attack flow may name its tactic, with or without a technique.
	if i := slices.IndexFunc(attack.Tactics, func(t catalog.Tactic) bool { return t.ID == stated || t.ID == n.TacticID }); i >= 0 {
		m.addTactic(n, attack.Tactics[i])
	}
	entry, ok := attack.Technique(stated)
	if !ok {
		return
	}
	t := intel.Technique{Finding: m.finding(n, intel.FindingID("technique", entry.ID)), Attack: entry.AttackRef, Parent: m.cat.Attack().ParentName(entry), Tactics: slices.Clone(entry.Tactics)}
	entered := enter(m, &m.report.Techniques, t, func(t *intel.Technique) *intel.Finding { return &t.Finding }, n, n.passage)
	if !slices.Contains(entered.StatedAs, stated) {
		entered.StatedAs = append(entered.StatedAs, stated)
	}
	n.findings = []string{t.ID}
	// Of several tactics, the bundle does not say which one the technique served.
	if len(entry.Tactics) == 1 {
		if tactic, ok := attack.Tactic(entry.Domain, entry.Tactics[0]); ok {
			m.addTactic(n, tactic)
		}
	}
}

// attackID returns an object's own id in ATT&CK, or else that of the technique which it points to.
func (b *bundle) attackID(n *node) string {
	if technique := b.byID[n.Technique]; technique != nil {
		return cmp.Or(n.AttackID(), technique.AttackID())
	}
	return n.AttackID()
}

// isTentative reports whether an action's technique is only a guess, and so none of the report's own.
func (n *node) isTentative() bool {
	return n.Type == "attack-action" && slices.Contains(n.Labels, "tentative")
}

func (m *importer) addTactic(n *node, entry catalog.Tactic) {
	t := intel.Tactic{Finding: m.finding(n, intel.FindingID("tactic", entry.ID)), Attack: entry.AttackRef, ShortName: entry.ShortName, Column: entry.Column}
	enter(m, &m.report.Tactics, t, func(t *intel.Tactic) *intel.Finding { return &t.Finding }, n, n.passage)
}

// sortTechniques gives them the order that they have in any other report.
func (m *importer) sortTechniques() {
	slices.SortFunc(m.report.Techniques, func(a, b intel.Technique) int { return cmp.Compare(a.Attack.ID, b.Attack.ID) })
	slices.SortFunc(m.report.Tactics, func(a, b intel.Tactic) int {
		return cmp.Or(cmp.Compare(a.Attack.Domain, b.Attack.Domain), a.Column-b.Column)
	})
}
