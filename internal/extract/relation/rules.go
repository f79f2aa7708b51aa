package relation

import (
	"cmp"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	denialCues  prose.Cues = "not|no evidence|never|unrelated|unlike|similar to|rather than|whereas"
	exploitCues prose.Cues = "exploit*|leverag*|abus*|weaponi*|takes advantage|took advantage|taking advantage"
)

func (l *linker) linkEntity(e *entity.Found, techniques []intel.Technique, attack *catalog.Attack) {
	always := func(verb intel.RelationType) func(*entity.Found) intel.RelationType {
		return func(*entity.Found) intel.RelationType { return verb }
	}
	switch e.Kind {
	case intel.Malware, intel.Tool:
		l.linkTo(e.Finding, always(intel.Uses), l.actor, intel.Actor, intel.Campaign)
	case intel.Country, intel.Sector:
		l.linkTo(e.Finding, always(intel.Targets), cmp.Or(l.actor, l.lead), intel.Actor, intel.Campaign, intel.Malware)
	case intel.Vulnerability:
		exploited := e.Finding
		exploited.Evidence = slices.DeleteFunc(slices.Clone(e.Evidence), func(ev intel.Evidence) bool {
			return !prose.NewPhrase(ev.Quote).Has(exploitCues)
		})
		l.linkTo(exploited, exploitVerb, cmp.Or(l.actor, l.malware), intel.Actor, intel.Campaign, intel.Malware)
	case intel.Campaign:
		l.linkCampaign(e)
	case intel.Mitigation:
		l.linkMitigation(e, techniques, attack)
	case intel.Actor:
	}
}

// exploitVerb follows STIX, in which malware exploits a vulnerability and a group targets one.
func exploitVerb(source *entity.Found) intel.RelationType {
	if source.Kind == intel.Malware {
		return intel.Exploits
	}
	return intel.Targets
}

// linkTo relates a finding to the entities of some kinds that its sentences name, or else to the subject.
func (l *linker) linkTo(target intel.Finding, verb func(*entity.Found) intel.RelationType, subject *entity.Found, kinds ...intel.EntityKind) {
	affirmed := affirmations(target.Evidence)
	linked := false
	for _, evidence := range affirmed {
		if source := l.sourceIn(evidence, kinds); source != nil {
			l.add(source.ID, verb(source), target.ID, sameSentence, min(target.Confidence, sameSentenceConfidence), evidence)
			linked = true
		}
	}
	if !linked && subject != nil && len(affirmed) > 0 {
		l.add(subject.ID, verb(subject), target.ID, reportSubject, min(target.Confidence, subjectConfidence), affirmed[0])
	}
}

// sourceIn returns the entity that a passage is about: the first that it names of the most fitting kind.
func (l *linker) sourceIn(evidence intel.Evidence, kinds []intel.EntityKind) *entity.Found {
	for _, kind := range kinds {
		if named := l.namedIn(evidence.Span, kind); len(named) > 0 {
			return named[0]
		}
	}
	return nil
}

func affirmations(evidence []intel.Evidence) []intel.Evidence {
	return slices.DeleteFunc(slices.Clone(evidence), func(e intel.Evidence) bool { return prose.NewPhrase(e.Quote).Has(denialCues) })
}

func (l *linker) linkTechnique(t intel.Technique) {
	subject := cmp.Or(l.actor, l.malware)
	linked := false
	for _, evidence := range t.Evidence {
		if source := l.sourceIn(evidence, []intel.EntityKind{intel.Actor, intel.Malware, intel.Campaign}); source != nil {
			l.add(source.ID, intel.Uses, t.ID, sameSentence, min(t.Confidence, sameSentenceConfidence), evidence)
			linked = true
		}
	}
	if !linked && subject != nil {
		l.add(subject.ID, intel.Uses, t.ID, reportSubject, min(t.Confidence, subjectConfidence), t.Evidence[0])
	}
}

// linkCampaign attributes a campaign only where a sentence names the actor: attribution is no place to guess.
func (l *linker) linkCampaign(campaign *entity.Found) {
	for _, evidence := range affirmations(campaign.Evidence) {
		if actors := l.namedIn(evidence.Span, intel.Actor); len(actors) == 1 {
			l.add(campaign.ID, intel.AttributedTo, actors[0].ID, sameSentence, sameSentenceConfidence, evidence)
		}
	}
}

// linkMitigation joins advice to those of the report's techniques that ATT&CK says it counters.
func (l *linker) linkMitigation(advice *entity.Found, techniques []intel.Technique, attack *catalog.Attack) {
	i := slices.IndexFunc(attack.Mitigations, func(m catalog.Mitigation) bool { return m.ID == advice.Attack.ID })
	for _, t := range techniques {
		if i >= 0 && slices.Contains(attack.Mitigations[i].Techniques, t.Attack.ID) {
			l.add(advice.ID, intel.Mitigates, t.ID, "attack-mitigation", min(advice.Confidence, t.Confidence), advice.Evidence[0])
		}
	}
}

// linkIndicator gives an indicator to the one thing that its row, sentence or heading names, or else to the subject.
func (l *linker) linkIndicator(o intel.Observable) {
	for _, kinds := range [][]intel.EntityKind{{intel.Malware, intel.Tool}, {intel.Actor, intel.Campaign}} {
		for _, evidence := range o.Evidence {
			if named := l.namedIn(evidence.Span, kinds...); len(named) == 1 {
				l.add(o.ID, intel.Indicates, named[0].ID, sameSentence, min(o.Confidence, sameSentenceConfidence), evidence)
				return
			}
		}
	}
	evidence := o.Evidence[0]
	if i := intel.Locate(l.headings, evidence.Start); i > 0 {
		if named := l.namedIn(l.headings[i].Span, intel.Malware, intel.Tool); len(named) == 1 {
			l.add(o.ID, intel.Indicates, named[0].ID, underHeading, min(o.Confidence, underHeadingConfidence), evidence)
			return
		}
	}
	if subject := cmp.Or(l.actor, l.malware); subject != nil {
		l.add(o.ID, intel.Indicates, subject.ID, reportSubject, min(o.Confidence, subjectConfidence), evidence)
	}
}
