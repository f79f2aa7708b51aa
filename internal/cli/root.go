package cli

import (
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
)

const pdfWorkerCommand = "pdf-worker"

func newRoot() *cobra.Command {
	// The help lists commands in the order in which an analyst meets them.
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:   "dossier",
		Short: "Turn threat reports into intelligence that an analyst can check",
		Example: `  dossier extract report.pdf              # read one report, and store nothing
  dossier ingest reports/                 # keep a folder of them
  dossier ask 'who hit energy, and how?'  # a cited answer
  dossier serve                           # the workbench, in your browser`,
		Version:            dossier.Version(),
		SilenceErrors:      true,
		SilenceUsage:       true,
		DisableSuggestions: true,
	}
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
		}
		root.AddCommand(commands...)
	}
	group("Read reports:", newExtract(), newFlow())
	group("Fill the knowledge base:", newIngest(), newFeed(), newWorker(), newQueue(), newReanalyse())
	group("Ask it:", newList(), newSearch(), newShow(), newAsk(), newMatch())
	group("Correct it:", newReview(), newIdentity(), newMark(), newCorrections(), newSource(), newFeedback())
	group("Share it:", newExport(), newPublish(), newRetract(), newServe(), newMCP())
	group("Find your exposure:", newCVE(), newExposure())
	group("Look after it:", newUser(), newDelete(), newBackup(), newRestore(), newUpdate(), newCatalogue())
	group("Measure and train:", newEval(), newDataset(), newTrain())
	root.AddCommand(newVersion(), newPDFWorker())
	root.SetUsageTemplate(strings.ReplaceAll(root.UsageTemplate(), ".FlagUsages", ".FlagUsagesWrapped 100"))
	root.SetFlagErrorFunc(explainFlag)
	completeValues(root)
	return root
}

func newPDFWorker() *cobra.Command {
	return &cobra.Command{
		Use:    pdfWorkerCommand,
		Hidden: true,
		Args:   takes(0, 0),
		RunE:   func(*cobra.Command, []string) error { return asFailure(dossier.ServePDFWorker(os.Stdin, os.Stdout)) },
	}
}
