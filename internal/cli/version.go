package cli

import (
	"fmt"
	"io"
	"maps"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/internal/models"
)

// versions names all that a result depends on.
type versions struct {
	Dossier   string                 `json:"dossier"`
	Go        string                 `json:"go"`
	Platform  string                 `json:"platform"`
	Catalogue string                 `json:"catalogue"`
	Attack    string                 `json:"attack"`
	Models    map[models.Name]string `json:"models"`
}

func newVersion() *cobra.Command {
	var style styleFlag
	var catalogue catalogueFlag
	var folder string
	command := &cobra.Command{
		Use:   "version [flags]",
		Short: "Show the versions of the program, its catalogue and its models",
		Args:  cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			c, err := catalogue.load()
			if err != nil {
				return err
			}
			var trained models.Set
			if folder != "" {
				if trained, err = models.Load(folder); err != nil {
					return failure{fmt.Errorf("cannot use the models in %s: %w", folder, err)}
				}
			}
			write := printer(style, "", func(w io.Writer, v versions, _ summary.Options) error {
				return v.write(w, edition(c, catalogue.folder()))
			})
			return asFailure(write(versions{
				Dossier: dossier.Version(), Go: runtime.Version(), Platform: runtime.GOOS + "/" + runtime.GOARCH,
				Catalogue: c.Version(), Attack: facts(c).Attack().Updated, Models: trained.Fingerprints(),
			}))
		},
	}
	style.register(command)
	command.Flags().Var(&catalogue, "catalogue", catalogueUsage)
	command.Flags().StringVar(&folder, "models", "", "show the models that train wrote to this `folder` in place of the embedded ones")
	return command
}

func (v versions) write(w io.Writer, catalogue string) error {
	text := fmt.Appendf(nil, "dossier %s, built with %s for %s\n%s\nmodels:\n", v.Dossier, v.Go, v.Platform, catalogue)
	for _, name := range slices.Sorted(maps.Keys(v.Models)) {
		text = fmt.Appendf(text, "  %-10s  %s\n", name, v.Models[name])
	}
	_, err := w.Write(text)
	return err
}
