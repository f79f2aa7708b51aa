package cli

import (
	"cmp"
	"context"
	"os"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/vuln/gather"
)

func newCVEExtract() *cobra.Command {
	var output operatorOutput
	var llm llmFlags
	command := &cobra.Command{
		Use:   "extract [flags] INPUT...",
		Short: "Give each CVE's operator: what it affects, needs and gives",
		Long: `Give each CVE's operator: what it affects, what an attacker needs, and what they
gain. What a record states is used as it is; the rest is inferred from the
description, and marked so. Records of one CVE are merged.

` + cveInputs,
		Example: `  dossier cve extract CVE-2021-44228.json
  dossier cve extract --format json nvdcve-2.0-2024.json.gz
  dossier cve extract --format pddl --out domain.pddl cves/ kev.json`,
		Args: needCVEInputs,
		RunE: func(command *cobra.Command, args []string) error {
			return extractCVEs(command.Context(), output, llm.model, args)
		},
	}
	output.register(command)
	llm.register(command)
	llm.registerExamples(command)
	return command
}

func extractCVEs(ctx context.Context, output operatorOutput, model *dossier.LLM, inputs []string) error {
	if err := output.check(inputs); err != nil {
		return err
	}
	set, err := gather.New()
	if err != nil {
		return failure{err}
	}
	defer set.Close()
	skipped, err := readRecords(ctx, inputs, set.Add)
	switch {
	case err != nil:
		return err
	case set.Empty() && skipped > 0:
		return errReported
	case set.Empty():
		warn(os.Stderr, "the inputs hold no record; KEV and EPSS only add to records")
	}
	render := func(o *dossier.Operator) (rendered, error) {
		if model != nil {
			model.Revise(ctx, o)
		}
		return output.render(o)
	}
	var rejected []string
	err = output.write(func(take func(rendered) error) error {
		for result := range gather.Each(set, cveBuilder(), render) {
			if result.Rejected {
				rejected = append(rejected, result.ID)
				continue
			}
			if err := cmp.Or(result.Err, ctx.Err()); err != nil {
				return err
			}
			if err := take(result.Value); err != nil {
				return err
			}
		}
		return nil
	})
	if n := len(rejected); n == 1 {
		warn(os.Stderr, "%s is rejected or withdrawn, and has no operator", rejected[0])
	} else if n > 1 {
		warn(os.Stderr, "%s and %d more are rejected or withdrawn, and have no operator", rejected[0], n-1)
	}
	return unlessSkipped(skipped, asFailure(err))
}
