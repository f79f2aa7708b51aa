package cli

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
)

func newAsk() *cobra.Command {
	var flags queryFlags
	var filters filterFlags
	var style styleFlag
	var limit limitFlag
	var llm llmFlags
	command := &cobra.Command{
		Use:   "ask [flags] QUESTION...",
		Short: "Ask the stored reports and ATT&CK a question",
		Long: `Ask a question in plain English. Each answer has a confidence, and quotes its sources.
If the stored reports, ATT&CK and the imported CVEs do not say, there is no answer.`,
		Example: `  dossier ask 'which groups use Mimikatz?'
  dossier ask 'who hit European energy in 2023, and how?'
  dossier ask 'have we seen 203.0.113[.]9?'
  dossier ask --since 2021 --format json 'which CVEs has Cozy Bear exploited?'`,
		RunE: func(command *cobra.Command, args []string) error {
			filter, err := filters.filter()
			if err != nil {
				return err
			}
			if limit == 0 && style == "text" {
				limit = 10
			}
			err = flags.with(command.Context(), false, func(base *dossier.Base) error {
				reply, err := base.Ask(command.Context(), strings.Join(args, " "), dossier.AskOptions{Filter: filter, Limit: int(limit), LLM: llm.model})
				if err != nil {
					return err
				}
				return printer(style, "", summary.WriteReply)(reply)
			})
			if errors.Is(err, dossier.ErrNoWords) {
				return errors.New("ask a question, such as 'which groups use Mimikatz?'")
			}
			return err
		},
	}
	flags.register(command)
	filters.register(command)
	style.register(command)
	llm.register(command)
	command.Flags().StringVar(&flags.models, "models", "", "rank answers with the model that train wrote to this `folder`")
	command.Flags().VarP(&limit, "limit", "n", `how many answers to give, or "all" (default 10, or 100 in JSON)`)
	return command
}
