package train

import "regexp"

// A bundle is what training takes from one of MITRE's STIX files. Its procedure
// examples are not among that: some are drawn from the reports that measure the model.
type bundle struct {
	Objects []struct {
		Type, Name, Description string
		Revoked                 bool
		References              []struct {
			ID string `json:"external_id"`
		} `json:"external_references"`
	}
}

// addDefinitions adds each technique's name and the sentences of its definition.
// For a technique that few reports show, they are most of what there is.
func (s *source) addDefinitions(corpus *Corpus, scope *Scope) {
	// A link in a definition names some other technique.
	markup := regexp.MustCompile(`\(Citation:[^)]*\)|</?code>|\[[^\]]*\]\(https://attack\.mitre\.org[^)]*\)`)
	for _, b := range readValues[bundle](s, "attack/"+string(scope.Domain)+"-attack.json.gz") {
		for _, o := range b.Objects {
			if o.Type != "attack-pattern" || o.Revoked || len(o.References) == 0 {
				continue
			}
			labels := record{Techniques: []string{o.References[0].ID}}.labels(s.attack)
			corpus.addLabelled(Example{Text: o.Name, Labels: labels, Scope: scope, Weight: 1})
			for i, sentence := range sentencesOf(markup.ReplaceAllString(o.Description, " ")) {
				e := Example{Text: sentence, Labels: labels, Scope: scope, Weight: weakWeight}
				if i == 0 {
					e.Weight = 1 // The first sentence is the definition proper.
				}
				corpus.addLabelled(e)
			}
		}
	}
}
