package cli

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/mcp"
)

type mcpFlags struct {
	baseFlags
	analysisFlags
	clearance markingFlag
	files     string
	urls      bool
}

func newMCP() *cobra.Command {
	flags := mcpFlags{clearance: markingFlag(intel.TLPGreen)}
	command := &cobra.Command{
		Use:   "mcp [flags]",
		Short: "Let an assistant extract, search, show, ask and match",
		Long: `Serve the Model Context Protocol on standard input and output. An assistant starts this command itself.

The assistant changes nothing, and sees only TLP:GREEN and TLP:CLEAR reports unless you raise its
clearance. It can have text analysed, but no file or URL unless you allow that.`,
		Example: `  dossier mcp
  dossier mcp --clearance amber --files ~/reports`,
		Args: takes(0, 0),
		RunE: func(command *cobra.Command, _ []string) error { return flags.run(command.Context()) },
	}
	flags.baseFlags.register(command)
	flags.analysisFlags.register(command)
	command.Flags().Var(&flags.clearance, "clearance", "the strictest TLP `level` that the assistant may see; unmarked stored reports need amber")
	command.Flags().StringVar(&flags.files, "files", "", "let it have the reports in this `folder` analysed")
	command.Flags().BoolVar(&flags.urls, "urls", false, "let it have reports downloaded from public addresses")
	return command
}

func (f *mcpFlags) run(ctx context.Context) error {
	analysis, err := f.options()
	if err != nil {
		return err
	}
	options := mcp.Options{Clearance: intel.TLP(f.clearance), URLs: f.urls}
	if f.files != "" {
		folder, err := filepath.Abs(f.files)
		if err == nil {
			options.Files, err = os.OpenRoot(folder)
		}
		if err != nil {
			return failure{fmt.Errorf("--files: %w", err)}
		}
		defer options.Files.Close()
	}
	// The default knowledge base is made if need be, or a session would never see the reports that are added while it runs.
	options.Base, err = dossier.OpenBase(ctx, f.named(), dossier.BaseOptions{Create: f.named() == "", Catalogue: analysis.Catalogue, Models: analysis.Models, Time: analysis.Time})
	if err != nil {
		return failure{err}
	}
	defer options.Base.Close()
	options.Extractor = dossier.New(analysis)
	defer options.Extractor.Close()
	if err := mcp.New(options).Run(ctx, &sdk.StdioTransport{}); err != nil && ctx.Err() == nil {
		return failure{err}
	}
	return errRetired
}
