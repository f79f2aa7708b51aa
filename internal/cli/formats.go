package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"

	"github.com/dossier-cti/dossier/export/stix"
	"github.com/dossier-cti/dossier/export/summary"
	"github.com/dossier-cti/dossier/intel"
)

// A format is one value of --format.
type format struct {
	name string
	// suffix follows the input's stem in the names of output files.
	suffix string
	// separator stands between two reports on standard output.
	separator string
	write     func(io.Writer, *intel.Report) error
}

// formats lists them all. A new one is a package under export and a line here.
func formats(look summary.Options) []format {
	return []format{
		{"summary", ".summary.txt", "\n\n", func(w io.Writer, r *intel.Report) error { return summary.Write(w, r, look) }},
		{"stix", ".stix.json", "", stix.Write},
		{"json", ".report.json", "", func(w io.Writer, r *intel.Report) error { return json.NewEncoder(w).Encode(r) }},
	}
}

func formatNames() string {
	var names []string
	for _, f := range formats(summary.Options{}) {
		names = append(names, f.name)
	}
	return strings.Join(names, ", ")
}

func formatNamed(name string, look summary.Options) (format, error) {
	for _, f := range formats(look) {
		if strings.EqualFold(f.name, name) {
			return f, nil
		}
	}
	return format{}, fmt.Errorf("unknown format %q: use one of %s", name, formatNames())
}
