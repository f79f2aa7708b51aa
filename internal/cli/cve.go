package cli

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/dossier-cti/dossier/internal/vuln/infer"
	"github.com/dossier-cti/dossier/internal/vuln/operator"
	"github.com/dossier-cti/dossier/internal/vuln/records"
)

func newCVE() *cobra.Command {
	command := &cobra.Command{
		Use:   "cve",
		Short: "Store CVEs, with what each affects, needs and gives",
		Args:  takes(0, 0),
		RunE:  func(command *cobra.Command, _ []string) error { return command.Help() },
	}
	command.AddCommand(newCVEExtract(), newCVEImport(), newCVESync(), newCVECorrect(), newCVEExport())
	return command
}

// cveBuilder returns the builder of operators, with the models that read descriptions.
func cveBuilder() operator.Builder { return operator.Builder{Reader: infer.Embedded()} }

const cveInputs = `An input is a file, a folder, a zip or tar archive, or - for standard input. A
file holds CVE 5, NVD 2.0 or OSV records (one, a list, a feed or JSON Lines), or
CISA's KEV or FIRST's EPSS as JSON or CSV, gzipped or not. A malformed record is
named and skipped.`

func needCVEInputs(_ *cobra.Command, args []string) error {
	if len(args) == 0 {
		return errors.New("name a file, a folder, an archive, or - for standard input")
	}
	return nil
}

// readRecords hands the sound items of the inputs to take, names the others, and returns how many those were.
func readRecords(ctx context.Context, inputs []string, take func([]records.Item) error) (skipped int, err error) {
	read, told, watched := 0, time.Now(), term.IsTerminal(int(os.Stderr.Fd()))
	for _, input := range inputs {
		batches := records.Read(input)
		if input == "-" {
			batches = records.ReadFrom("standard input", os.Stdin)
		}
		for batch := range batches {
			sound := withoutFaults(batch)
			skipped += len(batch) - len(sound)
			if err := errors.Join(ctx.Err(), take(sound)); err != nil {
				return skipped, failure{err}
			}
			if read += len(sound); watched && time.Since(told) > 10*time.Second {
				told = time.Now()
				warn(os.Stderr, "%d read so far", read)
			}
		}
	}
	return skipped, nil
}

// withoutFaults names the faults in a batch, and returns the rest.
func withoutFaults(batch []records.Item) (sound []records.Item) {
	for _, item := range batch {
		if item.Err != nil {
			warn(os.Stderr, "%v", item.Err)
		} else {
			sound = append(sound, item)
		}
	}
	return sound
}

// unlessSkipped returns err or, if there is none, the failure that the skipped items make.
func unlessSkipped(skipped int, err error) error {
	if err == nil && skipped > 0 {
		return errReported
	}
	return err
}
