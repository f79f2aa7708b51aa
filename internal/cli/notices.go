package cli

import (
	"io"
	"strings"

	"github.com/dossier-cti/dossier/internal/caption"
)

// notices writes a batch's warnings. Most PDFs have pictures that OCR was not asked to read,
// so all but the first few of those warnings are only counted, lest they bury the others.
type notices struct {
	w        io.Writer
	pictures int
}

const picturesTold = 2

func (n *notices) tell(warning string) {
	if strings.Contains(warning, "use --ocr all") {
		if n.pictures++; n.pictures > picturesTold {
			return
		}
	}
	warn(n.w, "%s", warning)
}

func (n *notices) finish() {
	if n.pictures > picturesTold {
		warn(n.w, "pictures were not read in %s either; --ocr all reads them", caption.Count(n.pictures-picturesTold, "further report"))
	}
}
