package cli

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/internal/atomicfile"
)

// oneOutput holds --format and --out for a command that writes one file, however many it reads.
type oneOutput struct {
	format, out string
	formats     []string
	look        summary.Options
}

// register adds the flags. The first of the formats is the default.
func (o *oneOutput) register(command *cobra.Command, usage string, formats ...string) {
	o.formats = formats
	command.Flags().StringVarP(&o.format, "format", "f", formats[0], "the `format` to write: "+usage)
	offer(command, "format", formats...)
	command.Flags().StringVarP(&o.out, "out", "o", "", "write to this `file`")
}

func (o *oneOutput) check(inputs []string) error {
	o.format, o.look = strings.ToLower(o.format), outputFlags{out: o.out}.look()
	if !slices.Contains(o.formats, o.format) {
		return fmt.Errorf("unknown format %q: use one of %s", o.format, strings.Join(o.formats, ", "))
	}
	out, _ := os.Stat(o.out) // Most often it is yet to be made.
	if strings.HasSuffix(o.out, "/") || out != nil && out.IsDir() {
		return fmt.Errorf("all goes into one file, and --out %s is a folder", o.out)
	}
	for _, input := range inputs {
		if in, err := os.Stat(input); err == nil && os.SameFile(in, out) {
			return fmt.Errorf("--out %s would overwrite an input", o.out)
		}
	}
	return nil
}

func (o *oneOutput) write(content func(io.Writer) error) error {
	if o.out == "" || o.out == "-" {
		return failedWrite("to standard output", content(os.Stdout))
	}
	return failedWrite(o.out, atomicfile.Stream(o.out, content))
}
