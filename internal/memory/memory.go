// Package memory applies to a report what the reviews of other reports have taught.
//
// A correction goes only to reports that are marked at least as strictly as its own, so that
// they tell their readers nothing of one that those may not see. Most reports are unmarked and
// public, so their corrections also go to more open ones, but only as a verdict on words that those hold themselves.
package memory

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// VersionKey is where a report's versions hold [Memory.Version].
const VersionKey = "corrections"

// A Memory is a knowledge base's corrections, the oldest first.
type Memory struct {
	Corrections []intel.Correction
	// Marking is the report's if it is stored already, and may then differ from the one that it states.
	Marking intel.TLP
}

// InForce returns the last correction with each id, the newest first, less those that only end a rejection.
func InForce(all []intel.Correction) []intel.Correction {
	last, seen := []intel.Correction{}, map[string]bool{}
	for _, c := range slices.Backward(all) {
		if !seen[c.ID] && c.State != intel.Accepted {
			last = append(last, c)
		}
		seen[c.ID] = true
	}
	return last
}

// Clears reports whether all who may read what has one marking may read what has another.
func Clears(marking, other intel.TLP) bool {
	marking = cmp.Or(marking, intel.TLPAmber)
	return marking.Stricter(cmp.Or(other, intel.TLPAmber)) == marking
}

// reaching returns the corrections that a report may be given, the oldest first. Its own are in its log, where an undo reaches them.
func (m Memory) reaching(doc *intel.Document) (all []intel.Correction) {
	for _, c := range m.Corrections {
		cleared := Clears(cmp.Or(m.Marking, doc.TLP), c.TLP)
		if c.Report == doc.Source.SHA256 || !cleared && c.TLP != "" {
			continue
		}
		if !cleared && isName(c) {
			c.Aliases = nil
		}
		all = append(all, c)
	}
	return all
}

func isName(c intel.Correction) bool { return intel.EntityKind(c.Kind).IsThreat() }

// Names returns the corrections of names that a text has, the newest first.
func (m Memory) Names(doc *intel.Document) []intel.Correction {
	names := slices.DeleteFunc(InForce(m.reaching(doc)), func(c intel.Correction) bool { return !isName(c) })
	if len(names) == 0 {
		return nil
	}
	index, found := catalog.NewIndex[string](len(names)), map[string]bool{}
	for _, c := range slices.Backward(names) {
		for _, name := range append([]string{c.Name}, c.Aliases...) {
			index.Set(name, c.ID)
		}
	}
	for _, id := range index.Find(doc.Text, intel.Span{End: len(doc.Text)}) {
		found[id] = true
	}
	return slices.DeleteFunc(names, func(c intel.Correction) bool { return !found[c.ID] })
}

// rejected returns the places of a report's observables that other reviews have rejected. Only the very value counts:
// a rejected site may serve malware from one path, and a rejected URL says nothing of its host.
func (m Memory) rejected(report *intel.Report) (places []int) {
	type value struct {
		kind string
		graph.Key
	}
	// A file may have been spoken of under each of its hashes, and the last word holds.
	last := map[value]int{}
	said := m.reaching(report.Document)
	for i, c := range said {
		for _, name := range append([]string{c.Name}, c.Aliases...) {
			last[value{c.Kind, graph.Observed(name)}] = i + 1
		}
	}
	for i := 0; i < len(report.Observables) && len(last) > 0; i++ {
		o, latest := &report.Observables[i], 0
		for _, name := range review.Identifiers(o) {
			latest = max(latest, last[value{string(o.Kind), graph.Observed(name)}])
		}
		if (o.Kept() || o.Method == intel.MethodRemembered) && latest > 0 && said[latest-1].State == intel.Rejected {
			places = append(places, i)
		}
	}
	return places
}

// Version follows from the corrections that bear on a report. It is empty if none does.
func (m Memory) Version(report *intel.Report) string {
	var said []byte
	for _, c := range m.Names(report.Document) {
		said = fmt.Appendln(said, c.Kind, c.Name, c.Aliases)
	}
	for _, i := range m.rejected(report) {
		said = fmt.Appendln(said, report.Observables[i].ID)
	}
	if said == nil {
		return ""
	}
	return fmt.Sprintf("%.6x", sha256.Sum256(said))
}

// Recall sets aside what was rejected, and its relations, in an analysis that was made with the [Memory.Names].
func (m Memory) Recall(analysis *intel.Report) *intel.Report {
	version := m.Version(analysis)
	if version == "" {
		return analysis
	}
	analysis.Versions[VersionKey] = version
	for _, i := range m.rejected(analysis) {
		o := &analysis.Observables[i]
		o.SetAside, o.Method = "rejected in the review of another report", intel.MethodRemembered
	}
	return review.Replay(analysis, nil).Report()
}
