package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/eval/view"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/vuln/measure"
)

type evalFlags struct {
	analysisFlags
	view                         view.Options
	gold                         []string
	data, labelSet, format, plot string
	sentenceTypes                bool
}

func newEval() *cobra.Command {
	var flags evalFlags
	command := &cobra.Command{
		Use:   "eval --gold LABELS [flags] [REPORTS...]",
		Short: "Score the extraction against STIX bundles or label files",
		Long: `Score the extraction against STIX bundles or label files: precision, recall and
F1 for each type that they label.

A bundle belongs to the report with the same stem, and a line of a label file to
the report that its id names. Labels that hold their text need no reports.

If the gold holds CVEs' operators, the inputs are their records. The operators
are then made from the descriptions alone, and scored by their objects,
predicates and logic.`,
		Example: `  dossier eval --gold bundles/ reports/
  dossier eval --gold labels.jsonl --misses --plot curves.svg reports/
  dossier eval --gold labels.jsonl --models ours/ --format json
  dossier eval --sentence-types --data public-sets/`,
		RunE: func(command *cobra.Command, args []string) error { return runEval(command.Context(), flags, args) },
	}
	set := command.Flags()
	set.StringArrayVarP(&flags.gold, "gold", "g", nil, "the right answers: a label file, a STIX bundle or a folder of them, as a `path`; may be repeated")
	set.StringVar(&flags.data, "data", "", "the `folder` of the public sets, for labels that point into them")
	set.BoolVar(&flags.sentenceTypes, "sentence-types", false, "in place of --gold, score the types of sentences on the built-in labels that no model was trained on")
	set.StringVar(&flags.labelSet, "label-set", "", "score only the techniques listed in this `file`; FILE#KEY picks one list of a JSON object")
	set.StringVarP(&flags.format, "format", "f", "table", "what to write: table, or json, which holds everything")
	offer(command, "format", "table", "json")
	set.BoolVar(&flags.view.ByReport, "by-report", false, "add the scores of each report")
	set.BoolVar(&flags.view.Calibration, "calibration", false, "add how often findings of each confidence are right")
	set.BoolVar(&flags.view.Misses, "misses", false, "list what was missed and what was extra")
	set.StringVar(&flags.plot, "plot", "", "draw precision against recall in this SVG `file`")
	flags.register(command)
	flags.llm.registerExamples(command)
	set.StringSliceVar(&flags.llm.without, "llm-without", nil, "switch off these `stages` of the language model's work: "+strings.Join(dossier.LLMStages(), ", "))
	return command
}

func runEval(ctx context.Context, flags evalFlags, args []string) error {
	options, err := flags.options()
	switch flags.format = strings.ToLower(flags.format); {
	case flags.sentenceTypes && len(flags.gold)+len(args)+len(flags.only) > 0:
		return errors.New("--sentence-types has its own labels and texts, and takes no --gold, --only or reports")
	case len(flags.gold) == 0 && !flags.sentenceTypes:
		return errors.New("give the right answers with --gold: a label file, a STIX bundle or a folder of them")
	case flags.format != "table" && flags.format != "json":
		return fmt.Errorf("unknown format %q: use table or json", flags.format)
	case flags.plot != "" && !namesFile(flags.plot, ".svg"):
		return fmt.Errorf("--plot takes the name of an .svg file, not %q", flags.plot)
	case err != nil:
		return err
	case !flags.sentenceTypes && measure.Resembles(opening(flags.gold[0])):
		return evalOperators(ctx, flags, args)
	}
	cat := facts(options.Catalogue)
	labelSet, err := readLabelSet(flags.labelSet)
	if err != nil {
		return failure{fmt.Errorf("--label-set %s: %w", flags.labelSet, cause(err))}
	}
	judge := eval.NewJudge(cat.Attack(), eval.Options{LabelSet: labelSet, OnlyIndicators: options.OnlyIndicators})
	if flags.sentenceTypes {
		return runTypesEval(ctx, flags, cat, judge)
	}
	gold, err := readLabels(flags.gold, flags.data, cat)
	if err == nil {
		err = checkGold(gold, judge)
	}
	if err != nil {
		return failure{err}
	}
	result, failed := score(ctx, options, flags.analysisFlags, judge, gold, args)
	switch {
	case failed != nil && (!errors.Is(failed, errReported) || len(result.Reports) == 0):
		return failed
	case len(result.Types) == 0:
		return failure{errors.New(`the labels cover nothing that was extracted; they need keys such as "techniques", "malware", "indicators" or "edges"`)}
	}
	if err := flags.write(result, cat.Attack()); err != nil {
		return failure{err}
	}
	if failed != nil {
		warn(os.Stderr, "the scores leave out %d of %d labelled reports", len(result.Unscored), len(gold))
	}
	return failed
}

// score analyses the reports, and compares each with its labels. With errReported, the result holds the rest.
func score(ctx context.Context, options dossier.Options, flags analysisFlags, judge *eval.Judge, gold []labels.Report, args []string) (eval.Result, error) {
	withEdges, gold := splitEdges(gold)
	sheets, used, err := scoreEdges(ctx, flags, withEdges)
	if err != nil {
		return eval.Result{}, err
	}
	all, versions := make([]eval.Sheet, len(gold)), make([]map[string]string, len(gold))
	err = analyseEach(ctx, options, flags.jobs, pairInputs(gold, args), func(i int, report *intel.Report) {
		all[i], versions[i] = judge.Compare(&gold[i], report), report.Versions
	})
	if err != nil && !errors.Is(err, errReported) {
		return eval.Result{}, err
	}
	unscored := []string{}
	for i, sheet := range all {
		if versions[i] == nil {
			unscored = append(unscored, gold[i].ID)
		} else {
			sheets, used = append(sheets, sheet), versions[i]
		}
	}
	result := judge.Summarise(sheets)
	result.Versions, result.Unscored = used, unscored
	return result, err
}

func (f evalFlags) write(result eval.Result, attack *catalog.Attack) error {
	var err error
	if f.format == "json" {
		err = json.NewEncoder(os.Stdout).Encode(result)
	} else {
		err = view.Text(os.Stdout, result, attack, f.view)
	}
	if err != nil {
		return fmt.Errorf("cannot write to standard output: %w", cause(err))
	}
	if f.plot == "" {
		return nil
	}
	return writeWhole(f.plot, view.Plot(result))
}
