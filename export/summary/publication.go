package summary

import (
	"fmt"
	"io"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// WritePublication writes one line on whether a report is served to other systems.
func WritePublication(w io.Writer, e intel.Entry, state intel.Publication, options Options) error {
	p := blankPage(options)
	var facts []string
	if state.State == intel.Published {
		facts = append(facts, map[bool]string{true: "unmarked, so for TLP:AMBER readers", false: marking(state.TLP)}[state.TLP == ""])
	}
	if state.State != intel.Unpublished {
		facts = append(facts, effect(state), inert.Line(state.By), phrase.Day(state.Time))
	}
	if state.Changed {
		facts = append(facts, "changed since")
	}
	p.line(fmt.Sprintf("%-11s  %s  %s  %s", state.State, intel.ShortID(e.SHA256), title(e), p.faint(phrase.Joined(facts))))
	return p.flush(w)
}

// effect says what the last publishing or retraction did to the feed.
func effect(state intel.Publication) string {
	switch {
	case state.Served+state.Revoked == 0:
		return "nothing new to serve"
	case state.Served == 0:
		return caption.Count(state.Revoked, "object") + " revoked"
	case state.Revoked == 0:
		return caption.Count(state.Served, "object") + " served"
	}
	return fmt.Sprintf("%s served, %d revoked", caption.Count(state.Served, "object"), state.Revoked)
}
