package train

import (
	"io/fs"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/prose"
)

// The weights of examples, beside 1 for a procedure example.
const (
	// reportWeight is high because real reports' sentences are few, and are what the model will meet.
	reportWeight = 3
	spanWeight   = 1
	// weakWeight is for texts about a technique that do not tell of its use.
	weakWeight = 0.3
)

// ReadPublic reads the public training sets from a folder with techniques/ and attack/ in it.
func ReadPublic(dir fs.FS, attack *catalog.Attack) (*Corpus, error) {
	s, corpus := &source{dir: dir, attack: attack}, &Corpus{}
	s.addReports(corpus, "annoctr-train", &Scope{Domain: intel.Enterprise})
	s.addReports(corpus, "tram2-train", s.tramScope())
	for _, domain := range []intel.Domain{intel.Enterprise, intel.Mobile, intel.ICS} {
		s.addDefinitions(corpus, wholeScope(domain))
	}
	s.addProcedures(corpus)
	enterprise := wholeScope(intel.Enterprise)
	for _, set := range []string{"sigma", "atomic-red-team", "splunk", "capa"} {
		for _, r := range s.records(set) {
			// After its title and first sentence, a rule's description turns to log sources and clean-up.
			sentences := sentencesOf(r.Text)
			corpus.addLabelled(Example{
				Text: strings.Join(sentences[:min(len(sentences), 2)], " "), Labels: r.labels(attack), Scope: enterprise, Weight: weakWeight,
			})
		}
	}
	corpus.Cited = s.reports(s.records("attack-cited"), enterprise)
	return corpus, s.err
}

func wholeScope(domain intel.Domain) *Scope { return &Scope{Domain: domain, SubTechniques: true} }

// tramScope holds the fifty techniques that TRAM's labellers looked for.
func (s *source) tramScope() *Scope {
	scope := &Scope{Domain: intel.Enterprise}
	for _, sets := range readValues[map[string][]string](s, "techniques/label-sets.json") {
		scope.Only = record{Techniques: sets["tram2"]}.labels(s.attack)
	}
	return scope
}

func (s *source) reports(records []record, scope *Scope) []Report {
	reports := make([]Report, len(records))
	for i, r := range records {
		reports[i] = Report{Name: r.name(), Text: r.Text, Labels: r.labels(s.attack), Scope: scope}
	}
	return reports
}

func (s *source) addReports(corpus *Corpus, set string, scope *Scope) {
	records := s.records(set)
	for _, report := range s.reports(records, scope) {
		report.Familiar = !reserved(report.Name)
		corpus.Reports = append(corpus.Reports, report)
	}
	for _, r := range records {
		origins := []string{r.name()}
		for _, p := range r.Passages {
			corpus.Examples = append(corpus.Examples, Example{Text: p.Text, Labels: p.labels(s.attack), Scope: scope, Weight: reportWeight, Origins: origins})
		}
		for _, span := range r.Spans {
			corpus.addLabelled(Example{Text: span.Text, Labels: span.labels(s.attack), Scope: scope, Weight: spanWeight, Origins: origins})
		}
	}
}

func (s *source) addProcedures(corpus *Corpus) {
	for i, r := range s.records("attack-procedures") {
		e := Example{Text: r.Text, Labels: r.labels(s.attack), Weight: 1}
		e.Scope = wholeScope(intel.Domain(strings.TrimSuffix(r.Domain, "-attack")))
		// Left in, a family's name would stand for everything that the family has ever done.
		if r.SubjectName != "" {
			e.Text = strings.ReplaceAll(e.Text, r.SubjectName, standIn(r.Subject, i))
		}
		for _, url := range r.URLs {
			e.Origins = append(e.Origins, bareURL(url))
		}
		corpus.addLabelled(e)
	}
}

// standIn returns the nth of the words that reports use for a piece of software, a group or a campaign.
func standIn(subjectID string, n int) string {
	words := []string{"the actor", "the group", "the attacker", "the threat actor"}
	switch {
	case strings.HasPrefix(subjectID, "S"):
		words = []string{"the malware", "it", "the sample", "it", "this variant"}
	case strings.HasPrefix(subjectID, "C"):
		words = []string{"the campaign", "the intrusion", "this activity"}
	}
	return words[n%len(words)]
}

// addLabelled leaves out an example whose labels ATT&CK has all retired, which would pass for a negative.
func (c *Corpus) addLabelled(e Example) {
	if len(e.Labels) > 0 {
		c.Examples = append(c.Examples, e)
	}
}

func sentencesOf(text string) []string {
	var sentences []string
	for line := range strings.Lines(text) {
		for _, span := range prose.Sentences(line, []intel.Block{{Span: intel.Span{End: len(line)}, Kind: intel.Paragraph}}) {
			sentences = append(sentences, line[span.Start:span.End])
		}
	}
	return sentences
}
