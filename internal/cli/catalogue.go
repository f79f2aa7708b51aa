package cli

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/catalog/refresh"
	"github.com/dossier-cti/dossier/internal/inert"
)

func newCatalogue() *cobra.Command {
	var flag catalogueFlag
	command := &cobra.Command{
		Use:     "catalogue [flags] [ID]",
		Aliases: []string{"catalog"},
		Short:   "Show which catalogue is in use, or what it says of an ATT&CK id",
		Example: `  dossier catalogue
  dossier catalogue T1086`,
		Args: takes(0, 1),
		RunE: func(_ *cobra.Command, args []string) error {
			c, err := flag.load()
			if err != nil {
				return err
			}
			if len(args) > 0 {
				return asFailure(showID(facts(c), strings.ToUpper(strings.TrimSpace(args[0]))))
			}
			fmt.Printf("In use: %s\n  %s\n", edition(c, flag.folder()), strings.Join(refresh.Contents(facts(c)), "\n  "))
			return nil
		},
	}
	command.Flags().Var(&flag, "catalogue", catalogueUsage)
	return command
}

func showID(c *catalog.Catalog, id string) error {
	ref, ok := c.Attack().Current(id)
	switch {
	case c.Attack().Retired(id):
		fmt.Printf("ATT&CK has retired %s and names no successor.\n", id)
		return nil
	case !ok:
		return fmt.Errorf(`the catalogue has no %q; if that is a new ATT&CK id, run "dossier update"`, id)
	case ref.ID != id:
		fmt.Printf("ATT&CK has replaced %s with:\n", id)
	}
	fmt.Printf("%s %s\n%s\n", ref.ID, ref.Name, ref.URL)
	if technique, ok := c.Attack().Technique(ref.ID); ok {
		fmt.Println("Tactics:", strings.Join(technique.Tactics, ", "))
	}
	description, err := c.Description(ref.ID)
	if description != "" {
		fmt.Println()
	}
	for line := range strings.Lines(description) {
		fmt.Println(inert.Line(line))
	}
	return err
}
