// Package llm has a language model read a report that Dossier has analysed, and joins what passes the checks to that analysis.
//
// Its packages are the way to the endpoint (client, policy, cache), what is said to it (prompt, schema, passages),
// the checks on its answers (ground, quiz), and one for each pipeline (entities, techniques, cves, compose).
package llm

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/entities"
	"github.com/dossier-cti/dossier/internal/llm/passages"
	"github.com/dossier-cti/dossier/internal/llm/techniques"
)

// Stages returns the names of the stages that can be switched off.
func Stages() []string {
	return []string{"entities", "condense", "relations", "check", "techniques", "passages", "facts", "sentences", "select"}
}

// A Reader is safe for concurrent use.
type Reader struct {
	client  *client.Client
	catalog *catalog.Catalog
	without []string
	index   *techniques.Index
}

// NewReader returns a reader that leaves out some stages.
func NewReader(c *client.Client, cat *catalog.Catalog, without []string) *Reader {
	r := &Reader{client: c, catalog: cat, without: without}
	if c.Embeds() {
		r.index = &techniques.Index{Catalog: cat}
	}
	return r
}

// Improve returns a pipeline's report with the model's findings, if its marking lets the model see it. What
// goes wrong with the model is a gap in the result, which then still has all the offline findings.
func (r *Reader) Improve(ctx context.Context, pipeline *extract.Pipeline, offline *intel.Report, marking intel.TLP) (*intel.Report, error) {
	doc := offline.Document
	in, err := entity.NewInput(doc)
	if err != nil {
		return nil, err
	}
	narrative := passages.Read(in)
	var advice extract.Advice
	record := r.client.Consult(doc.Source.SHA256, marking, func(s *client.Session) (err error) {
		advice, err = r.advise(ctx, s, pipeline, entities.Input{Input: in, Narrative: narrative, Report: offline, Catalog: r.catalog})
		return err
	})
	if ctx.Err() != nil {
		return nil, ctx.Err()
	}
	if record.Failure != "" {
		advice.Gaps = []string{"by the language model: " + record.Failure}
	} else if narrative.Cut {
		advice.Gaps = []string{fmt.Sprintf("by the language model: all after the first %d KB of the narrative", passages.MaxBytes/1000)}
	}
	report, err := pipeline.Advised(doc, offline.Meanings, advice)
	if err != nil {
		return nil, err
	}
	// Without the version, a later analysis knows that the model's part is still to do.
	if report.LLM = record; record.Failure == "" {
		report.Versions[intel.MethodLLM] = strings.Join(append([]string{r.client.Model()}, r.without...), " without ")
	}
	return report, nil
}

func (r *Reader) with(stage string) bool { return !slices.Contains(r.without, stage) }

// advise returns, with an error, what was done before it.
func (r *Reader) advise(ctx context.Context, s *client.Session, pipeline *extract.Pipeline, in entities.Input) (advice extract.Advice, _ error) {
	if len(in.Narrative.Lines) == 0 {
		return advice, nil
	}
	if r.with("entities") {
		in.Stages = entities.Stages{Condense: r.with("condense"), Relations: r.with("relations"), Check: r.with("check")}
		found, err := entities.Read(ctx, s, in)
		if err != nil {
			return advice, err
		}
		for _, e := range found.Entities {
			if e.Kind.IsThreat() || e.Kind == intel.Organisation {
				advice.Threats = append(advice.Threats, e)
			} else {
				advice.Victims = append(advice.Victims, e)
			}
		}
		advice.Relations = found.Relations
	}
	if !r.with("techniques") {
		return advice, nil
	}
	survey, err := pipeline.Survey(in.Report, in.Input)
	if err != nil {
		return advice, err
	}
	advice.Techniques, advice.Read, err = techniques.Read(ctx, s, techniques.Input{
		Narrative: in.Narrative, Report: in.Report, Survey: survey, Attack: r.catalog.Attack(), Index: r.index,
		Stages: techniques.Stages{Passages: r.with("passages"), Facts: r.with("facts"), Sentences: r.with("sentences"), Select: r.with("select")},
	})
	return advice, err
}
