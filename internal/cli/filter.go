package cli

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/typed"
)

// filterFlags choose stored reports.
type filterFlags struct {
	since, until, source, stage    string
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
	flags.StringVar(&f.stage, "stage", "", "only reports at this `stage`: unreviewed, reviewed or published")
	offer(command, "stage", stages()...)
	flags.StringArrayVar(&f.entities, "entity", nil, "only reports with this `name`, alias, CVE or indicator among their findings; may be repeated")
	flags.StringArrayVar(&f.techniques, "technique", nil, "only reports with this ATT&CK `id` or name, or a sub-technique of it; may be repeated")
}

func stages() []string {
	return []string{string(intel.StageUnreviewed), string(intel.StageReviewed), string(intel.StagePublished)}
}

func (f *filterFlags) filter() (dossier.Filter, error) {
	filter, err := typed.Filter{Since: f.since, Until: f.until, Source: f.source, Markings: f.markings, Entities: f.entities, Techniques: f.techniques}.Parse("--")
	if filter.Stage = intel.Stage(strings.ToLower(f.stage)); f.stage != "" && !slices.Contains(stages(), string(filter.Stage)) {
		return filter, fmt.Errorf("--stage takes unreviewed, reviewed or published, not %q", f.stage)
	}
	return filter, err
}

func (f *filterFlags) given() bool {
	return f.since+f.until+f.source+f.stage != "" || len(f.markings)+len(f.entities)+len(f.techniques) > 0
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
