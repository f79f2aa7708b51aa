package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/html"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/exposure"
)

type exposureFlags struct {
	queryFlags
	oneOutput
	options             dossier.ExposureOptions
	paths, fixes, limit limitFlag
	pddl, events        string
	verdicts            bool
	cves, assets        []string
}

func newExposure() *cobra.Command {
	flags := exposureFlags{paths: 3, fixes: 10, limit: 10}
	command := &cobra.Command{
		Use:   "exposure [flags] FILE...",
		Short: "Find how CVEs expose your network, and what to fix first",
		Long: `Say which CVEs affect your assets, by which paths an attacker could reach those
that matter, and what to fix first. Nothing is scanned, contacted or stored.

A file is a network file (.yaml), which names inventories and gives zones,
connections and goals, or an inventory: the output of nmap, Nessus, OpenVAS,
Trivy or Grype, a CycloneDX or SPDX SBOM, or an asset CSV. Software is checked
against the CVEs that "dossier cve import" or "dossier cve sync" has stored.`,
		Example: `  dossier exposure examples/network.yaml
  dossier exposure --verdicts sbom.cdx.json
  dossier exposure --cve CVE-2021-44228 network.yaml
  dossier exposure --what-if 'patch log4j-core on portal' --what-if 'block office to billing' network.yaml
  dossier exposure --actor APT29 --format html --out exposure.html network.yaml
  tail -f alerts.jsonl | dossier exposure --events - network.yaml`,
		RunE: func(command *cobra.Command, args []string) error { return flags.run(command.Context(), args) },
	}
	flags.queryFlags.register(command)
	flags.oneOutput.register(command, "text, json or html", "text", "json", "html")
	f := command.Flags()
	f.StringArrayVar(&flags.options.WhatIf, "what-if", nil, "try a `change`: patch, block, allow, rotate, distrust or breach; may be repeated")
	f.StringVar(&flags.options.Actor, "actor", "", "use only the CVEs that stored reports say this actor, campaign or malware exploits")
	f.StringVar(&flags.options.Report, "report", "", "use only the CVEs of this stored report")
	f.Var(&flags.paths, "paths", "how many paths to find for each goal")
	f.Var(&flags.fixes, "fixes", `how many fixes to rank, or "all"`)
	f.VarP(&flags.limit, "limit", "n", `how many goals and assets the text shows, or "all"`)
	f.BoolVar(&flags.verdicts, "verdicts", false, "list each asset's verdicts with their reasons, in place of the paths")
	f.StringSliceVar(&flags.cves, "cve", nil, "list the verdicts on this `id` only")
	f.StringSliceVar(&flags.assets, "asset", nil, "list the verdicts of the asset with this `name` or address only")
	f.StringVar(&flags.events, "events", "", "rank the attacker's goals and next steps after each alert in this `file`, or - for standard input")
	f.StringVar(&flags.pddl, "pddl", "", "also write domain.pddl, problem.pddl and plan.txt into this `folder`")
	command.MarkFlagsMutuallyExclusive("actor", "report")
	return command
}

func (f *exposureFlags) run(ctx context.Context, files []string) error {
	if len(files) == 0 {
		return errors.New("name a network file (.yaml), or inventories")
	}
	if err := f.check(append(slices.Clip(files), f.events, f.named())); err != nil {
		return err
	}
	network, err := dossier.ReadNetwork(ctx, files...)
	if err != nil {
		for line := range strings.Lines(err.Error()) {
			warn(os.Stderr, "%s", strings.TrimSpace(line))
		}
		return errReported
	}
	f.options.Paths, f.options.Fixes = int(f.paths), int(f.fixes)
	var found *dossier.Exposure
	// Scanners' findings are enough for a result, so a knowledge base may be new.
	err = f.with(ctx, f.named() != "", func(base *dossier.Base) (err error) {
		if found, err = base.Exposure(ctx, network, f.options); err == nil {
			err = narrow(ctx, base, &found.Result, f.cves, f.assets)
		}
		return err
	})
	if err != nil {
		return err
	}
	// The network file has named more inputs.
	for _, inventory := range found.Inventories {
		if err := f.check([]string{inventory.File}); err != nil {
			return err
		}
	}
	if f.pddl != "" {
		if err := found.WritePDDL(f.pddl); err != nil {
			return asFailure(failedWrite(f.pddl, err))
		}
	}
	skipped := 0
	err = f.write(func(w io.Writer) (err error) {
		if f.events == "" {
			return f.result(w, &found.Result)
		}
		skipped, err = f.follow(ctx, w, found)
		return err
	})
	return unlessSkipped(skipped, asFailure(err))
}

func (f *exposureFlags) result(w io.Writer, r *exposure.Result) error {
	switch {
	case f.format == "json":
		return r.WriteJSON(w)
	case f.format == "html":
		return html.WriteExposure(w, r)
	case f.verdicts || len(f.cves)+len(f.assets) > 0:
		return summary.WriteVerdicts(w, r, len(f.cves) == 0, f.look)
	}
	return summary.WriteExposure(w, r, int(f.limit), f.look)
}

// narrow leaves in a result the verdicts that were asked for, and says where silence is no answer.
func narrow(ctx context.Context, base *dossier.Base, r *exposure.Result, cves, assets []string) error {
	for _, name := range assets {
		if !slices.ContainsFunc(r.Assets, func(a exposure.Asset) bool { return a.Is(name) }) {
			return fmt.Errorf("no inventory lists %q", name)
		}
	}
	r.Narrow(cves, assets)
	for _, id := range cves {
		stored, err := base.CVEs(ctx, strings.TrimSpace(id))
		if err != nil {
			return err
		}
		if len(stored) == 0 {
			warn(os.Stderr, "%s is not in the knowledge base, so only a scanner's finding can show it", id)
		}
	}
	return nil
}
