package summary

import (
	"fmt"
	"io"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/exposure/telling"
	"github.com/dossier-cti/dossier/internal/phrase"
)

// WriteEvent writes one line: an event, and the goals that lead once it is seen.
func WriteEvent(w io.Writer, e exposure.Event, r exposure.Recognition, explained bool, options Options) error {
	const most = 3
	var leaders []string
	for _, goal := range r.Goals[:min(len(r.Goals), most)] {
		leaders = append(leaders, telling.Goal(goal.Asset, goal.Hold)+" "+phrase.Chance(goal.Probability))
	}
	outcome := strings.Join(leaders, ", ")
	if !explained {
		outcome = "fits no step in the network"
	}
	p := blankPage(options)
	p.sentence(fmt.Sprintf("%3d. ", r.Events), "     ", strings.TrimSpace(e.CVE+" "+e.Technique)+" on "+e.Host+": "+outcome)
	return p.flush(w)
}

// WriteRecognition writes the attacker's likely goals and next steps, at most limit of each.
func WriteRecognition(w io.Writer, r exposure.Recognition, limit int, options Options) error {
	p := blankPage(options)
	p.line(fmt.Sprintf("\n%s, of which %d fit no step.", caption.Count(r.Events, "event"), r.Unexplained))
	if len(r.Goals) == 0 {
		p.line("No path is known to any goal, so none can be ranked.")
	}
	p.heading("Likely goals", len(r.Goals))
	for _, goal := range r.Goals[:min(len(r.Goals), limit)] {
		p.sentence(fmt.Sprintf("%10s  ", phrase.Chance(goal.Probability)), "            ", telling.Goal(goal.Asset, goal.Hold))
	}
	p.more(len(r.Goals), limit)
	p.heading("Likely next steps", len(r.Next))
	for _, guess := range r.Next[:min(len(r.Next), limit)] {
		p.step(fmt.Sprintf("%10s  ", phrase.Chance(guess.Probability)), guess.Step)
	}
	p.more(len(r.Next), limit)
	return p.flush(w)
}
