package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/nickname"
	"github.com/dossier-cti/dossier/internal/vuln"
)

type showFlags struct {
	queryFlags
	style         styleFlag
	limit, quotes limitFlag
}

func newShow() *cobra.Command {
	flags := showFlags{limit: 5, quotes: 1}
	command := &cobra.Command{
		Use:   "show [flags] WHAT",
		Short: "Show a report, or what is known of a name, CVE or indicator",
		Long: `Show what the stored reports and ATT&CK say of a name, alias, ATT&CK id, CVE or indicator
(defanged or not): who, what and when, with the quotations. For a CVE or
an advisory that was imported, its operator comes first.

Given a report's id, or the path or URL that it came from, show that report.`,
		Example: `  dossier show Cozy Bear
  dossier show --limit all --quotes 3 T1053.005
  dossier show 'cdn[.]meter-portal[.]example'
  dossier show 3f9a1c07b2e4`,
		RunE: func(command *cobra.Command, args []string) error {
			ctx, what := command.Context(), strings.TrimSpace(strings.Join(args, " "))
			if what == "" {
				return errors.New("name a report, an actor, malware, a technique, a CVE or an indicator")
			}
			return flags.with(ctx, false, func(base *dossier.Base) error { return flags.show(ctx, base, what) })
		},
	}
	flags.register(command)
	flags.style.register(command)
	command.Flags().VarP(&flags.limit, "limit", "n", `how many entries to show in each section of a profile, or "all"`)
	command.Flags().Var(&flags.quotes, "quotes", `how many reports to quote for each entry, or "all"`)
	return command
}

// show writes all that a text stands for.
func (f showFlags) show(ctx context.Context, base *dossier.Base, what string) error {
	if ids := nickname.CVEs(what); ids != nil {
		what = ids[0]
	}
	known, err := base.Lookup(ctx, what, dossier.ProfileOptions{Limit: int(f.limit), Quotes: int(f.quotes)})
	switch {
	case errors.Is(err, dossier.ErrNoReport) && vuln.IsCVE(vuln.CleanID(what)):
		return fmt.Errorf("%s is not stored, and no report names it; dossier cve import or dossier cve sync adds its record", vuln.CleanID(what))
	case errors.Is(err, dossier.ErrNoReport) && isAddress(what):
		return fmt.Errorf("no report has %q among its findings; dossier ask with this value also looks for its host, ranges and subdomains", what)
	case errors.Is(err, dossier.ErrNoReport):
		return fmt.Errorf("%q is no stored report, and none has it among its findings; check the spelling, or look in their text with dossier search", what)
	case err != nil:
		return err
	}
	if err := printAll(known.CVEs, printer(f.style, "\n\n", summary.WriteCVE)); err != nil {
		return err
	} else if len(known.CVEs) > 0 && len(known.Profiles) > 0 && f.style == "text" {
		fmt.Print("\n\n")
	}
	if len(known.Profiles) > 1 && f.style == "text" {
		if err := printer(f.style, "", summary.WriteSubjects)(known.Profiles); err != nil {
			return err
		}
	}
	if err := printAll(known.Profiles, printer(f.style, "\n\n", summary.WriteProfile)); err != nil || known.Report == nil {
		return err
	}
	return printer(f.style, "", func(w io.Writer, report *intel.Report, look summary.Options) error {
		if len(known.Profiles) > 0 {
			fmt.Fprint(w, "\n\n")
		}
		return summary.WriteStored(w, known.Entry, report, look)
	})(known.Report)
}

func isAddress(text string) bool {
	values := scan.Text(text)
	return len(values) > 0 && values[0].Host != ""
}
