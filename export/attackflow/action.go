package attackflow

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/flowview"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

type action struct {
	extended
	Name         string   `json:"name"`
	Description  string   `json:"description"`
	Labels       []string `json:"labels,omitempty"`
	TechniqueID  string   `json:"technique_id"`
	TechniqueRef string   `json:"technique_ref,omitempty"`
	TacticID     string   `json:"tactic_id"`
	TacticRef    string   `json:"tactic_ref"`
	Command      string   `json:"command_ref,omitempty"`
	Assets       []string `json:"asset_refs,omitempty"`
	Effects      []string `json:"effect_refs,omitempty"`
}

type note struct {
	stixobject.Common
	Abstract string   `json:"abstract"`
	Content  string   `json:"content"`
	Labels   []string `json:"labels,omitempty"`
	About    []string `json:"object_refs"`
}

func (b *builder) actionID(step string) string { return b.Claim("attack-action", 0, step).ID }

func (b *builder) addAction(s flowview.Step, effects []string) {
	a := action{
		extended: extend(b.Claim("attack-action", stixobject.Percent(s.Finding), s.ID)), Name: s.Name(), Description: quotations(s.Evidence),
		TechniqueID: s.Technique.ID, TacticID: s.Tactic.ID, TacticRef: b.addTactic(s.Tactic), Effects: effects,
	}
	// A technique that is not the report's own gets no object, which a platform would take for a finding.
	if t, ok := b.techniques[s.Technique.ID]; ok {
		a.TechniqueRef = b.AddTechnique(t)
	}
	if s.When != "" {
		a.Description += "\nWhen: " + s.When
	}
	if s.Tentative {
		a.Description, a.Labels = a.Description+"\n"+flowview.Tentative+".", []string{"tentative"}
	}
	involved := b.addInvolved(s, &a)
	b.Put(a)
	for _, o := range involved {
		b.AddRelationship(a.ID, "related-to", o.id, stixobject.Percent(s.Finding), o.remark)
	}
}

func (b *builder) addTactic(tactic intel.AttackRef) string {
	o := struct {
		stixobject.Common
		Name      string `json:"name"`
		ShortName string `json:"x_mitre_shortname"`
	}{b.AttackFact(tactic), tactic.Name, strings.ToLower(strings.ReplaceAll(tactic.Name, " ", "-"))}
	return b.Add(o.ID, o)
}

// addEdge adds a note with an edge's grounds, as an entry in effect_refs can have no properties.
func (b *builder) addEdge(e flowview.Edge, to int) {
	n := note{
		Common: b.Claim("note", stixobject.Percent(e.Finding), e.From, e.To), Abstract: fmt.Sprintf("Step %d leads to step %d: %s", e.Number, to, e.Why),
		Content: quotations(e.Evidence), About: []string{b.actionID(e.From), b.actionID(e.To)},
	}
	if e.Guessed {
		n.Abstract, n.Labels = fmt.Sprintf("Step %d is guessed to come before step %d: %s", e.Number, to, e.Why), []string{"guessed"}
	}
	b.Put(n)
}

// quotations returns each passage on a line, with its page.
func quotations(evidence []intel.Evidence) string {
	var lines []string
	for i := range evidence {
		lines = append(lines, caption.Quotation(intel.Finding{Evidence: evidence[i:]}))
	}
	return strings.Join(slices.Compact(lines), "\n")
}
