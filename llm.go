package dossier

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/llm"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/compose"
	"github.com/dossier-cti/dossier/internal/llm/cves"
	"github.com/dossier-cti/dossier/internal/store"
)

type (
	// An LLMEndpoint gives a model's URL, Model name and Key, the Clearance of what it may be sent, and its limits.
	LLMEndpoint = client.Options
	// LLMUsage counts the Requests and tokens that an [LLM] has spent, and its Failures.
	LLMUsage = client.Usage
)

// LLMOptions configures [NewLLM].
type LLMOptions struct {
	Endpoint LLMEndpoint
	// Without names the stages to switch off, of those in [LLMStages]. It is for measuring: "check" and "select" are safeguards.
	Without []string
	// Examples, from [ReadOperators], show the model how your team writes operators. Those most like a CVE are sent with it.
	Examples []*Operator
}

// An LLM is a language model behind an OpenAI-compatible endpoint, for [Options] and [AskOptions]. It is safe for concurrent use.
//
// A model that fails, or may not be sent a text, is no error: the result has all that
// is found without it, and its LLM field has the Failure.
type LLM struct {
	client  *client.Client
	without []string
	cves    *cves.Reviser
}

// LLMStages returns the names of the stages of an analysis with a language model.
func LLMStages() []string { return llm.Stages() }

// NewLLM checks the options. It sends nothing.
func NewLLM(options LLMOptions) (*LLM, error) {
	for _, stage := range options.Without {
		if !slices.Contains(llm.Stages(), stage) {
			return nil, fmt.Errorf("the language model has no stage %q: use %s", stage, strings.Join(llm.Stages(), ", "))
		}
	}
	c, err := client.New(options.Endpoint)
	if err != nil {
		return nil, err
	}
	return &LLM{c, slices.Compact(slices.Sorted(slices.Values(options.Without))), cves.New(c, options.Examples)}, nil
}

// Usage returns the counts so far.
func (l *LLM) Usage() LLMUsage { return l.client.Usage() }

// ReadOperators reads reviewed operators in JSON Lines. From the output of "dossier cve export" it takes those that users corrected.
func ReadOperators(r io.Reader) ([]*Operator, error) { return cves.ReadExamples(r) }

// Revise has the model fill the fields of an operator that no record states and that Dossier is unsure of. The description counts as TLP:CLEAR.
func (l *LLM) Revise(ctx context.Context, operator *Operator) { l.cves.Revise(ctx, operator) }

// summarise has a model write a reply's summary.
func (b *Base) summarise(ctx context.Context, l *LLM, reply intel.Reply) (intel.Reply, error) {
	// A citation may have the marking that its report came with, and a user may have set another since.
	evidence, err := ask(ctx, b, func(v *store.View) ([]intel.Citation, error) {
		evidence := compose.Evidence(reply)
		for i, c := range evidence {
			if c.Stored() {
				entry, err := v.Entry(ctx, c.Report)
				if err != nil {
					return nil, err
				}
				evidence[i].TLP = entry.TLP
			}
		}
		return evidence, nil
	})
	if err != nil {
		return reply, err
	}
	compose.Summarise(ctx, l.client, &reply, evidence)
	return reply, ctx.Err()
}
