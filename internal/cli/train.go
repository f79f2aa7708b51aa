package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/models"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/training"
)

type trainFlags struct {
	analysisFlags
	labels, names      []string
	data, out          string
	keepWorse, reviews bool
	base               baseFlags
	clearance          markingFlag
}

func newTrain() *cobra.Command {
	flags := trainFlags{analysisFlags: onlyReading(), clearance: markingFlag(intel.TLPAmber)}
	command := &cobra.Command{
		Use:   "train --out FOLDER [--reviews] [--labels LABELS] [--data FOLDER] [flags] [REPORTS...]",
		Short: "Fit the models to your reviews, your labels or the public sets",
		Long: `Fit the models of techniques, entities, relations and flows, and write them to a
folder for --models.

With --reviews, or --db, each stored report that is marked as reviewed is a set of
labels, and the feedback on answers adjusts the ranker of ask.

Labels alone adjust the shipped weights, so a few reports are enough. With --data
the models are fitted afresh, to the public sets and any labels together.

Each model is first scored against the shipped one on reports that are held out,
and is left out if it is worse. Labels find their reports as in eval.`,
		Example: `  dossier train --reviews --out ours/
  dossier train --labels bundles/ --out ours/ reports/
  dossier train --labels set.jsonl --data public-sets/ --out ours/
  dossier extract --models ours/ report.pdf`,
		RunE: func(command *cobra.Command, args []string) error { return runTrain(command.Context(), flags, args) },
	}
	set := command.Flags()
	set.StringArrayVarP(&flags.labels, "labels", "l", nil, "a label file, a STIX bundle or a folder of them, as a `path`; may be repeated")
	set.StringVar(&flags.data, "data", "", "the `folder` of the public sets")
	set.StringVarP(&flags.out, "out", "o", "", "the `folder` to write; the models in it are replaced")
	set.StringSliceVar(&flags.names, "only", nil, fmt.Sprintf("train only these `models`, of %v", training.Names()))
	set.BoolVar(&flags.keepWorse, "keep-worse", false, "write a model even if it scores below the shipped one")
	set.BoolVar(&flags.reviews, "reviews", false, "learn from the knowledge base's reviewed reports and feedback; --db implies it")
	flags.base.register(command)
	set.Var(&flags.clearance, "clearance", "learn from no stored report that is marked more strictly than this TLP `level`")
	flags.registerJobs(command)
	return command
}

func (f trainFlags) job(args []string, cat *catalog.Catalog) (training.Job, error) {
	job := training.Job{Catalog: cat, KeepWorse: f.keepWorse, Progress: func(step string) { warn(os.Stderr, "%s", step) }}
	for _, name := range f.names {
		if job.Only = append(job.Only, models.Name(strings.ToLower(name))); !slices.Contains(training.Names(), job.Only[len(job.Only)-1]) {
			return job, fmt.Errorf("--only takes some of %v, not %q", training.Names(), name)
		}
	}
	switch {
	case len(f.labels) == 0 && (f.data == "" && !f.fromBase() || len(args) > 0):
		return job, errors.New(`give --labels, --reviews, or --data for the public sets; "dossier dataset" makes labels from raw reports`)
	case f.out == "":
		return job, errors.New("name the folder for the models with --out")
	case f.data != "":
		if info, err := os.Stat(f.data); err != nil || !info.IsDir() {
			return job, failure{fmt.Errorf("--data %s is not a folder", f.data)}
		}
		job.Public = os.DirFS(f.data)
	}
	return job, nil
}

func runTrain(ctx context.Context, flags trainFlags, args []string) error {
	options, err := flags.options()
	if err != nil {
		return err
	}
	job, err := flags.job(args, facts(options.Catalogue))
	if err != nil {
		return err
	}
	all, err := readLabels(flags.labels, flags.data, job.Catalog)
	if err != nil {
		return failure{err}
	}
	warnOfUnknownIDs(all, eval.NewJudge(job.Catalog.Attack(), eval.Options{}))
	var failed error
	if job.Reports, failed = withTexts(ctx, options, flags.jobs, all, args); failed != nil && (!errors.Is(failed, errReported) || len(job.Reports) == 0) {
		return failed
	}
	if flags.fromBase() {
		if err := flags.addBase(ctx, &job); err != nil {
			return asFailure(err)
		}
	}
	// A folder that cannot be made should not wait to be found out until the training is done.
	if _, err := os.Stat(flags.out); err != nil {
		defer os.Remove(flags.out) // It goes only if it is still empty.
	}
	if err := os.MkdirAll(flags.out, 0o777); err != nil {
		return failure{fmt.Errorf("cannot make the folder %s: %w", flags.out, cause(err))}
	}
	outcomes, err := runUntil(ctx, job)
	if err == nil {
		err = saveOutcomes(flags.out, outcomes)
	}
	if err != nil {
		return failure{err}
	}
	return failed
}

func (f trainFlags) fromBase() bool { return f.reviews || f.base.db != "" }

// addBase keeps to a clearance, since weights tell something of what they were fitted to, and are passed on.
func (f trainFlags) addBase(ctx context.Context, job *training.Job) error {
	s, err := f.base.open(ctx)
	if err != nil {
		return err
	}
	defer s.Close()
	before := len(job.Reports)
	if err := s.Read(ctx, store.Viewer{Clearance: intel.TLP(f.clearance)}, func(v *store.View) error { return job.AddBase(ctx, v) }); err != nil {
		return err
	}
	if len(job.Reports)+len(job.Questions) == 0 && job.Public == nil {
		return fmt.Errorf("%s has no reviewed report or feedback up to TLP:%s; mark reports as reviewed in dossier serve, or raise --clearance", s, f.clearance)
	}
	job.Progress(fmt.Sprintf("up to TLP:%s, %s has %s and feedback on %s", f.clearance, s, caption.Count(len(job.Reports)-before, "reviewed report"), caption.Count(len(job.Questions), "question")))
	return nil
}

// withTexts returns the labels whose reports can be read, each with its text.
func withTexts(ctx context.Context, options dossier.Options, jobs int, all []labels.Report, args []string) ([]labels.Report, error) {
	withEdges, all := splitEdges(all)
	for i := range withEdges {
		withEdges[i].Text = withEdges[i].EdgeDocument().Text
	}
	read := make([]labels.Report, len(all))
	err := analyseEach(ctx, options, jobs, pairInputs(all, args), func(i int, report *intel.Report) {
		read[i] = all[i].On(report.Document)
	})
	if err != nil && !errors.Is(err, errReported) {
		return nil, err
	}
	return slices.DeleteFunc(append(read, withEdges...), func(r labels.Report) bool { return r.Text == "" }), err
}

// runUntil returns as soon as ctx ends, though the trainers cannot be interrupted.
func runUntil(ctx context.Context, job training.Job) ([]training.Outcome, error) {
	var outcomes []training.Outcome
	done := make(chan error, 1)
	go func() {
		var err error
		outcomes, err = training.Run(job)
		done <- err
	}()
	select {
	case err := <-done:
		return outcomes, err
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}
