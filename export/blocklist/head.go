package blocklist

import (
	"fmt"
	"io"
	"time"

	"github.com/dossier-cti/dossier/export/internal/batch"
	"github.com/dossier-cti/dossier/internal/inert"
)

// writeHead tells whoever gets the list with whom they may share it, where it is from and how old it is.
func writeHead(w io.Writer, reports *batch.Batch) {
	if marking := reports.Marking(); marking != "" {
		fmt.Fprintln(w, "#", marking)
	}
	fmt.Fprintln(w, "#", reports.Standing())
	source := fmt.Sprint(reports.Len(), " reports")
	if reports.Len() == 1 {
		if source = `"` + reports.Title + `"`; reports.Publisher != "" {
			source += " by " + reports.Publisher
		}
	}
	switch oldest, newest := reports.Oldest.Format(time.DateOnly), reports.Newest.Format(time.DateOnly); {
	case reports.Newest.IsZero():
		source += ", undated"
	case oldest == newest:
		source += ", dated " + newest
	default:
		source += ", dated " + oldest + " to " + newest
	}
	// A careless reader would block an address in a title.
	fmt.Fprintf(w, "# From %s.\n", inert.Safe(source))
}
