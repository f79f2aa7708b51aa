package cli

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/userdir"
)

// llmFlags name a language model.
type llmFlags struct {
	endpoint  dossier.LLMEndpoint
	clearance markingFlag
	noCache   bool
	without   []string
	examples  string
	// model is set while the command runs, if there is one.
	model *dossier.LLM
}

func llmCache() string { return userdir.Cache("llm") }

// register wraps the command's RunE, so that each command with these flags ends by telling what the model cost and whether it failed.
func (f *llmFlags) register(command *cobra.Command) {
	set := command.Flags()
	set.StringVar(&f.endpoint.URL, "llm", "", "get help from a language model at this OpenAI-compatible `URL`, which ends in /v1; a key is read from $DOSSIER_LLM_KEY")
	set.StringVar(&f.endpoint.Model, "llm-model", "", "the language model's `name`")
	set.Var(&f.clearance, "llm-clearance", "the strictest TLP `level` that the endpoint may be sent; what is unmarked counts as amber (default red on loopback, else green)")
	set.IntVar(&f.endpoint.Context, "llm-context", client.DefaultContext, "how many `tokens` the language model takes at once")
	set.IntVar(&f.endpoint.Jobs, "llm-jobs", client.DefaultJobs, "how many requests to make of it at once")
	set.DurationVar(&f.endpoint.Timeout, "llm-timeout", client.DefaultTimeout, "how long to wait for one answer")
	set.BoolVar(&f.noCache, "llm-no-cache", false, "neither keep nor reuse its answers")
	run := command.RunE
	command.RunE = func(command *cobra.Command, args []string) error {
		if err := f.open(set); err != nil {
			return err
		}
		return f.account(run(command, args))
	}
}

func (f *llmFlags) open(set *pflag.FlagSet) (err error) {
	if !set.Changed("llm") {
		set.Visit(func(flag *pflag.Flag) {
			if strings.HasPrefix(flag.Name, "llm-") {
				err = fmt.Errorf("--%s needs --llm, the endpoint's URL", flag.Name)
			}
		})
		return err
	} else if f.endpoint.Model == "" {
		return errors.New("--llm needs --llm-model, the model's name at that endpoint")
	}
	options := dossier.LLMOptions{Endpoint: f.endpoint, Without: f.without}
	options.Endpoint.Key, options.Endpoint.Clearance = os.Getenv("DOSSIER_LLM_KEY"), intel.TLP(f.clearance)
	if !f.noCache {
		options.Endpoint.Cache = llmCache()
	}
	if f.examples != "" {
		if options.Examples, err = readOperators(f.examples); err != nil {
			return failure{fmt.Errorf("--llm-examples %s: %w", f.examples, err)}
		}
	}
	f.model, err = dossier.NewLLM(options)
	return err
}

// registerExamples adds the flag of the commands that make operators.
func (f *llmFlags) registerExamples(command *cobra.Command) {
	command.Flags().StringVar(&f.examples, "llm-examples", "", "show it the reviewed operators in this `file`, such as cve export --format json writes")
}

func readOperators(path string) ([]*dossier.Operator, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cause(err)
	}
	defer file.Close()
	return dossier.ReadOperators(file)
}

// account tells what the model cost, and turns its failures into the command's.
func (f *llmFlags) account(err error) error {
	if f.model == nil {
		return err
	}
	u := f.model.Usage()
	if u.Requests+u.Cached > 0 {
		warn(os.Stderr, "language model: %s, %d tokens in and %d out; %d from the cache", caption.Count(u.Requests, "request"), u.PromptTokens, u.AnswerTokens, u.Cached)
	}
	if u.Distrusted > 0 {
		warn(os.Stderr, "the language model failed the tests of its answers for %s, so some of them do not count; a larger model may pass", caption.Count(u.Distrusted, "result"))
	}
	if u.Failures == 0 {
		return err
	}
	warn(os.Stderr, "the language model's help is missing from %s: %s", caption.Count(u.Failures, "result"), u.Failure)
	return cmp.Or(err, errReported)
}
