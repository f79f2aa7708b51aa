package labels

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/intel"
)

// Reviewed returns the labels of a report that an analyst has been through: what is kept is right, and all else is not there.
func Reviewed(report *intel.Report) Report {
	r := Report{
		ID: intel.ShortID(report.Document.Source.SHA256), Text: report.Document.Text, Sentences: judgedSentences(report.Techniques),
		Techniques: []string{}, Regions: []string{}, Systems: []string{}, Countries: []string{}, Origins: []string{}, Sectors: []string{}, Relations: []Relation{},
	}
	names := r.addEntities(report.Entities)
	for _, t := range intel.Kept(report.Techniques) {
		r.Techniques, names[t.ID] = append(r.Techniques, t.Attack.ID), t.Attack.ID
	}
	for _, o := range intel.Kept(report.Observables) {
		names[o.ID] = o.Value
	}
	for _, found := range intel.Kept(report.Relations) {
		relation, passage := Relation{names[found.Source], string(found.Type), names[found.Target]}, found.Evidence[0].Span
		if found.Type == intel.Mitigates {
			continue
		}
		r.Relations = append(r.Relations, relation)
		switch {
		case !found.Review.Confirmed():
		case found.Type == intel.Indicates:
			r.Owners = append(r.Owners, NamedSpan{passage, relation.Object})
		case slices.Contains(r.Techniques, relation.Object):
			r.Owners = append(r.Owners, NamedSpan{passage, relation.Subject})
		case found.Firmness != intel.Implied:
			r.Statements = append(r.Statements, Statement{Span: passage, Subject: relation.Subject, Type: relation.Type, Object: relation.Object})
		}
	}
	return r
}

// addEntities returns what stands for each kept one in a relation, by its id.
func (r *Report) addEntities(entities []intel.Entity) map[string]string {
	var nowhere []Group
	groups := map[intel.EntityKind][2]*[]Group{
		intel.Malware: {&r.Malware, &r.MalwareMentioned}, intel.Tool: {&r.Tools, &r.ToolsMentioned}, intel.Actor: {&r.Actors, &r.ActorsMentioned},
		intel.Campaign: {&r.Campaigns, &r.CampaignsMentioned}, intel.Organisation: {&r.Organisations, &nowhere},
	}
	for _, lists := range groups {
		*lists[0], *lists[1] = []Group{}, []Group{}
	}
	coded := map[intel.EntityKind]*[]string{intel.Country: &r.Countries, intel.Origin: &r.Origins, intel.Sector: &r.Sectors}
	named := map[intel.EntityKind]*[]string{intel.Region: &r.Regions, intel.System: &r.Systems}
	names := map[string]string{}
	for _, e := range entities {
		names[e.ID] = e.Name
		switch lists, group := groups[e.Kind], append(Group{e.Name}, e.Aliases...); {
		case lists[0] != nil && e.Kept():
			*lists[0] = append(*lists[0], group)
		// A rejected name that only the tagger knew is most often no name, and a catalogued one is background.
		case lists[0] != nil && (e.Review != intel.Rejected || e.Method != "name-tagger"):
			*lists[1] = append(*lists[1], group)
		case coded[e.Kind] != nil && e.Kept():
			*coded[e.Kind], names[e.ID] = append(*coded[e.Kind], e.Code), e.Code
		case named[e.Kind] != nil && e.Kept():
			*named[e.Kind] = append(*named[e.Kind], e.Name)
		}
	}
	return names
}

// judgedSentences returns the passages of the techniques that an analyst has spoken on, each with the kept ones that it shows.
func judgedSentences(techniques []intel.Technique) (sentences []Sentence) {
	shown, judged := map[intel.Span][]string{}, map[intel.Span]bool{}
	for _, t := range techniques {
		for _, e := range t.Evidence {
			if t.Kept() {
				shown[e.Span] = append(shown[e.Span], t.Attack.ID)
			}
			if t.Review != "" {
				judged[e.Span] = true
			}
		}
	}
	for _, span := range slices.SortedFunc(maps.Keys(judged), func(a, b intel.Span) int { return cmp.Or(a.Start-b.Start, a.End-b.End) }) {
		sentences = append(sentences, Sentence{Span: span, IDs: shown[span]})
	}
	return sentences
}
