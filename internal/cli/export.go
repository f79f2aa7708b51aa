package cli

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

type exportFlags struct {
	queryFlags
	filterFlags
	outputFlags
	original bool
}

func newExport() *cobra.Command {
	var flags exportFlags
	command := &cobra.Command{
		Use:   "export [flags] [REPORT...]",
		Short: "Write stored reports as STIX, MISP, block lists, briefs and more",
		Long: `Write stored reports in any format of extract, or their originals.

Name each by its id, or by the path or URL that it came from. With none named, all that the filters choose are written.`,
		Example: `  dossier export --format stix 3f9a1c07b2e4 > report.stix.json
  dossier export --format blocklist --clearance green --since 2024
  dossier export --format misp,csv --entity APT29 --out apt29/
  dossier export --original --out originals/`,
		RunE: func(command *cobra.Command, args []string) error {
			if flags.original && command.Flags().Changed("format") {
				return errors.New("give either --original or --format")
			}
			return flags.run(command.Context(), args)
		},
	}
	flags.queryFlags.register(command)
	flags.filterFlags.register(command)
	registerOutput(command, &flags.outputFlags, formats(summary.Options{}))
	command.Flags().BoolVar(&flags.original, "original", false, "write the files that the reports were read from")
	return command
}

func (f exportFlags) run(ctx context.Context, references []string) error {
	filter, err := f.filter()
	if err != nil {
		return err
	}
	chosen, err := chooseFormats(f.outputFlags, formats(f.look()))
	if err != nil {
		return err
	}
	if len(references) > 0 && f.given() {
		return errors.New("either name reports or give filters")
	}
	return f.with(ctx, false, func(base *dossier.Base) error {
		inputs, entries, err := storedInputs(ctx, base, references, filter)
		if err != nil {
			return err
		}
		if f.original {
			return f.writeOriginals(ctx, base, inputs, entries)
		}
		load := func(ctx context.Context, in *input) (*intel.Report, []string, error) {
			if in.err != nil {
				return nil, nil, in.err
			}
			report, err := base.Report(ctx, entries[in].SHA256)
			if err != nil {
				return nil, nil, err
			}
			return report, report.Document.Gaps(), nil
		}
		return exporter[*intel.Report]{formats: chosen, out: f.out, jobs: runtime.GOMAXPROCS(0), load: load}.run(ctx, inputs)
	})
}

// storedInputs returns an input for each report that is named, or else that the filter chooses.
// Its name has the report's id in it, so that an output keeps its name from one run to the next.
func storedInputs(ctx context.Context, base *dossier.Base, references []string, filter dossier.Filter) (inputs []*input, entries map[*input]intel.Entry, _ error) {
	entries, seen := map[*input]intel.Entry{}, map[string]bool{}
	add := func(e intel.Entry) {
		stem, _ := (&input{name: e.Name}).nameParts()
		if in := (&input{name: stem + "-" + intel.ShortID(e.SHA256) + export.OriginalSuffix(e.Format), stored: true}); !seen[e.SHA256] {
			inputs, entries[in], seen[e.SHA256] = append(inputs, in), e, true
		}
	}
	for _, reference := range references {
		if entry, err := base.Find(ctx, reference); err != nil {
			inputs = append(inputs, &input{name: reference, err: err})
		} else {
			add(entry)
		}
	}
	if len(references) > 0 {
		return inputs, entries, nil
	}
	for entry, err := range base.List(ctx, filter) {
		if err != nil {
			return nil, nil, err
		}
		add(entry)
	}
	if len(inputs) == 0 {
		return nil, nil, errors.New("no stored report is chosen, so nothing was written")
	}
	return inputs, entries, nil
}

func (f exportFlags) writeOriginals(ctx context.Context, base *dossier.Base, inputs []*input, entries map[*input]intel.Entry) error {
	switch {
	case f.out == "" && len(inputs) > 1:
		return errors.New("several originals cannot share standard output: name a folder with --out")
	case f.out == "" && term.IsTerminal(int(os.Stdout.Fd())):
		return errors.New("an original could steer the terminal: redirect the output, or name a folder with --out")
	}
	load := func(ctx context.Context, in *input) (*intel.Original, []string, error) {
		if in.err != nil {
			return nil, nil, in.err
		}
		data, err := base.Original(ctx, entries[in].SHA256)
		return &intel.Original{Name: in.name, Data: data}, nil, err
	}
	whole := format[*intel.Original]{name: "original", suffix: export.OriginalSuffix(entries[inputs[0]].Format), write: func(w io.Writer, o *intel.Original) error {
		_, err := w.Write(o.Data)
		return err
	}}
	if len(inputs) > 1 {
		whole.split = func(o *intel.Original) map[string][]byte { return map[string][]byte{filepath.Ext(o.Name): o.Data} }
	}
	return exporter[*intel.Original]{formats: []format[*intel.Original]{whole}, out: f.out, jobs: 1, load: load}.run(ctx, inputs)
}
