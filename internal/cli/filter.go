package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/typed"
)

// filterFlags choose stored reports.
type filterFlags struct {
	since, until, source           string
	markings, entities, techniques []string
}

func (f *filterFlags) register(command *cobra.Command) {
	f.registerExceptMarkings(command)
	command.Flags().StringSliceVar(&f.markings, "tlp", nil, "only reports with one of these `markings`: clear, green, amber, amber+strict, red, none")
}

func (f *filterFlags) registerExceptMarkings(command *cobra.Command) {
	flags := command.Flags()
	flags.StringVar(&f.since, "since", "", "only reports published in or after this `date`: 2021, 2021-03 or 2021-03-15")
	flags.StringVar(&f.until, "until", "", "only reports published in or before this `date`")
	flags.StringVar(&f.source, "source", "", "only reports whose publisher or site has this `name` in it")
	flags.StringArrayVar(&f.entities, "entity", nil, "only reports with this `name`, alias, CVE or indicator among their findings; may be repeated")
	flags.StringArrayVar(&f.techniques, "technique", nil, "only reports with this ATT&CK `id` or name, or a sub-technique of it; may be repeated")
}

func (f *filterFlags) filter() (dossier.Filter, error) {
	return typed.Filter{Since: f.since, Until: f.until, Source: f.source, Markings: f.markings, Entities: f.entities, Techniques: f.techniques}.Parse("--")
}

func (f *filterFlags) given() bool {
	return f.since+f.until+f.source != "" || len(f.markings)+len(f.entities)+len(f.techniques) > 0
}

// whyNone says that nothing was chosen, and names an entity that may be mistyped.
func (f *filterFlags) whyNone(ctx context.Context, base *dossier.Base) string {
	for _, name := range f.entities {
		if profiles, err := base.Profiles(ctx, name, dossier.ProfileOptions{Limit: 1}); err == nil && len(profiles) == 0 {
			return fmt.Sprintf("no report matches, as nothing is known as %q; check the spelling", name)
		}
	}
	return "no report matches"
}
