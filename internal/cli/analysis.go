package cli

import (
	"errors"
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/internal/userdir"
)

// analysisFlags say how reports are analysed. Commands share them, so that eval can measure whatever extract can do.
type analysisFlags struct {
	only, models, ocr string
	jobs              int
	catalogue         catalogueFlag
	config            configFlag
	llm               llmFlags
}

// onlyReading is for commands that want the Document alone, and so no model.
func onlyReading() analysisFlags {
	return analysisFlags{only: "indicators", ocr: "pages", config: "none"}
}

func (f *analysisFlags) register(command *cobra.Command) {
	command.Flags().StringVar(&f.only, "only", "", "find only `indicators`, which is faster")
	command.Flags().Var(&f.config, "config", `read your allow-list and names from this file, or "none" (default `+userdir.Config(configName)+")")
	f.registerCommon(command)
	f.llm.register(command)
	command.Flags().StringVar(&f.llm.endpoint.Embeddings, "llm-embeddings", "", "also retrieve candidate techniques with this `model` of embeddings at the same endpoint")
	command.MarkFlagsMutuallyExclusive("only", "llm")
}

// registerCommon adds the flags that apply to a sentence graph too.
func (f *analysisFlags) registerCommon(command *cobra.Command) {
	command.Flags().StringVar(&f.models, "models", "", "use the models that train wrote to this `folder`")
	command.Flags().StringVar(&f.ocr, "ocr", "pages", "`what` to read by OCR: pages (images and scans), all (screenshots too) or off")
	offer(command, "ocr", "pages", "all", "off")
	f.registerJobs(command)
}

// registerJobs registers the flags that bear on reading too.
func (f *analysisFlags) registerJobs(command *cobra.Command) {
	command.Flags().Var(&f.catalogue, "catalogue", catalogueUsage)
	command.Flags().IntVarP(&f.jobs, "jobs", "j", runtime.GOMAXPROCS(0), "how many inputs to work on at once")
}

func (f *analysisFlags) options() (dossier.Options, error) {
	options := dossier.Options{OnlyIndicators: f.only != "", OCRJobs: f.jobs, LLM: f.llm.model}
	if f.only != "" && !strings.EqualFold(f.only, "indicators") {
		return options, fmt.Errorf("--only takes \"indicators\", not %q", f.only)
	}
	modes := map[string]dossier.OCR{"pages": dossier.OCRPages, "all": dossier.OCRAll, "off": dossier.OCROff}
	var known bool
	if options.OCR, known = modes[strings.ToLower(f.ocr)]; !known {
		return options, fmt.Errorf("--ocr takes \"pages\", \"all\" or \"off\", not %q", f.ocr)
	}
	if f.jobs < 1 {
		return options, errors.New("--jobs must be at least 1")
	}
	var err error
	if options.Time, err = sourceDate(); err != nil {
		return options, err
	}
	if self, err := os.Executable(); err == nil {
		options.PDFWorker = []string{self, pdfWorkerCommand}
	}
	if options.Config, err = f.config.load(); err != nil {
		return options, err
	}
	if options.Catalogue, err = f.catalogue.load(); err != nil {
		return options, err
	}
	if f.models != "" {
		if options.Models, err = dossier.LoadModels(f.models); err != nil {
			return options, failure{err}
		}
	}
	return options, nil
}

// sourceDate returns the time that stands for the present, or the zero time.
func sourceDate() (time.Time, error) {
	epoch := os.Getenv("SOURCE_DATE_EPOCH")
	if epoch == "" {
		return time.Time{}, nil
	}
	seconds, err := strconv.ParseUint(epoch, 10, 35)
	if err != nil {
		return time.Time{}, fmt.Errorf("SOURCE_DATE_EPOCH must be a number of seconds since 1970, not %q", epoch)
	}
	return time.Unix(int64(seconds), 0), nil
}
