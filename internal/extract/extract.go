// Package extract runs the extractors over a document, in the order in which they need each other.
package extract

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/allow"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/flow"
	"github.com/dossier-cti/dossier/internal/extract/indicator"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/extract/language"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/relation"
	"github.com/dossier-cti/dossier/internal/extract/rule"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/extract/victim"
	"github.com/dossier-cti/dossier/internal/models"
)

// A Pipeline turns Documents into Reports. It is safe for concurrent use.
type Pipeline struct {
	catalog        *catalog.Catalog
	techniques     *technique.Extractor
	threats        *entity.Extractor
	relations      *relation.Extractor
	flows          *flowStage
	onlyIndicators bool
	allowed        allow.List
	// names gives further entries for the catalogue, for one text.
	names func(*intel.Document) []catalog.Entry
}

// Options configures a [Pipeline].
type Options struct {
	// OnlyIndicators stops after observables, rules and CVEs, and loads no model.
	OnlyIndicators bool
	Models         models.Set
	Allowed        allow.List
}

// New returns a pipeline.
func New(cat *catalog.Catalog, options Options) *Pipeline {
	return &Pipeline{
		cat,
		technique.NewWithWeights(cat, options.Models.Weights(models.Techniques)),
		entity.NewWithWeights(cat, options.Models.Weights(models.Entities)),
		relation.NewWithWeights(cat, options.Models.Weights(models.Relations)),
		newFlowStage(cat, options.Models),
		options.OnlyIndicators,
		options.Allowed,
		func(*intel.Document) []catalog.Entry { return nil },
	}
}

// Knowing returns a pipeline with the same models that also looks for the names which a function gives for each text.
func (p *Pipeline) Knowing(names func(*intel.Document) []catalog.Entry) *Pipeline {
	knowing := *p
	knowing.names = names
	return &knowing
}

// Run returns the findings. The caller dates the report.
func (p *Pipeline) Run(doc *intel.Document) (*intel.Report, error) {
	return p.Rerun(doc, intel.Meanings{})
}

// Rerun is like Run, but does not encode the sentences whose vectors are known.
func (p *Pipeline) Rerun(doc *intel.Document, known intel.Meanings) (*intel.Report, error) {
	return p.Advised(doc, known, Advice{})
}

// Advised is like Rerun, with what a language model has made of the document.
func (p *Pipeline) Advised(doc *intel.Document, known intel.Meanings, advice Advice) (*intel.Report, error) {
	report, in, err := p.find(doc, known, advice)
	if err != nil || p.onlyIndicators {
		return report, err
	}
	model, err := p.flows.order()
	if err != nil {
		return nil, err
	}
	report.Flow, report.Versions["flow-model"] = model.Build(in), p.flows.version()
	return report, nil
}

// FlowInput returns what a document's flow is built from, which is what the model of order learns from.
func (p *Pipeline) FlowInput(doc *intel.Document) (flow.Input, error) {
	_, in, err := p.find(doc, intel.Meanings{}, Advice{})
	return in, err
}

// find runs every stage before the flow.
func (p *Pipeline) find(doc *intel.Document, known intel.Meanings, advised Advice) (*intel.Report, flow.Input, error) {
	report := intel.NewReport(doc)
	sections, heads := outline.Of(doc), outline.HeadsOf(doc)
	values, err := scan.Document(doc, heads)
	if err != nil {
		return nil, flow.Input{}, err
	}
	rules, ruleSpans := rule.Extract(doc)
	report.Rules = append(report.Rules, rules...)
	report.Observables = indicator.Extract(indicator.Input{Doc: doc, Outline: sections, Heads: heads, Matches: values, Rules: ruleSpans, Allowed: p.allowed}, p.catalog)

	in := entity.Input{Doc: doc, Outline: sections, Values: values, Rules: ruleSpans}
	entities := entity.Vulnerabilities(in)
	var flowInput flow.Input
	if !p.onlyIndicators {
		in.Foreign = language.Foreign(doc)
		report.Document = doc.WithGaps(advised.gaps(in.Foreign)...)
		attack, err := p.techniques.Extract(technique.Input{Doc: doc, Outline: sections, Rules: ruleSpans, Known: known, Meanings: &report.Meanings, Opinion: advised.Techniques})
		if err != nil {
			return nil, flow.Input{}, err
		}
		report.Tactics, report.Techniques = append(report.Tactics, attack.Tactics...), append(report.Techniques, attack.Techniques...)
		threats, err := p.threats.Knowing(p.names(doc)).Threats(in)
		if err != nil {
			return nil, flow.Input{}, err
		}
		victim.ExcuseOrganisations(doc, threats)
		threats = in.Amend(threats, advised.Threats)
		advice := entity.Mitigations(in, p.catalog, domainsOf(attack.Techniques))
		victims, relations, err := p.relations.Extract(relation.Input{
			Input: in, Entities: slices.Concat(threats, entities, advice), Observables: report.Observables, Techniques: attack.Techniques,
			Victims: advised.Victims,
		})
		if err != nil {
			return nil, flow.Input{}, err
		}
		entities, report.Relations = slices.Concat(threats, victims, entities, advice), append(report.Relations, advised.relate(relations, slices.Concat(threats, victims, entities))...)
		if flowInput, err = p.flows.input(report, sections, attack, entities); err != nil {
			return nil, flow.Input{}, err
		}
		report.Versions["entity-model"], report.Versions["relation-model"] = p.threats.Version(), p.relations.Version()
		report.Versions["attack"], report.Versions["technique-model"] = p.catalog.Attack().Updated, p.techniques.Version()
	}
	for _, found := range entities {
		report.Entities = append(report.Entities, found.Entity)
	}
	return report, flowInput, nil
}

// domainsOf returns the ATT&CK domains that a report is about, the one with the most techniques first.
func domainsOf(techniques []intel.Technique) []intel.Domain {
	counts := map[intel.Domain]int{}
	for _, t := range intel.Kept(techniques) {
		counts[t.Attack.Domain]++
	}
	domains := slices.DeleteFunc([]intel.Domain{intel.Enterprise, intel.Mobile, intel.ICS}, func(d intel.Domain) bool {
		return counts[d] == 0 && d != intel.Enterprise
	})
	slices.SortStableFunc(domains, func(a, b intel.Domain) int { return counts[b] - counts[a] })
	return domains
}
