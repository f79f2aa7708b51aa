// Package memory chooses, for the analysis of a report, among the names that reviews of other reports have given.
//
// A name goes only to reports that are marked at least as strictly as its own, so that they tell their readers
// nothing of one that those may not see. Most reports are unmarked and public, so their names also go to
// more open ones, but without aliases: as a verdict on words that those hold themselves.
package memory

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"sync"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/store"
)

// VersionKey is where a report's versions hold the [Version] of its names.
const VersionKey = "corrections"

// A Memory holds a knowledge base's corrections of names at one moment. It is safe for concurrent use.
type Memory struct {
	names []intel.Correction
	// teachers holds the ids of the reports that they were made in.
	teachers map[string]bool
	// finders holds one for each marking that has been asked for.
	finders sync.Map
}

// New takes the corrections, the oldest first.
func New(names []intel.Correction) *Memory {
	m := &Memory{names: names, teachers: map[string]bool{}}
	for _, c := range names {
		m.teachers[c.Report] = true
	}
	return m
}

// IsEmpty reports whether it holds none.
func (m *Memory) IsEmpty() bool { return len(m.names) == 0 }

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

// Names returns the corrections that a text has and may be given, the newest first.
// The marking is that of a stored report, and stands in for the one that the text states.
func (m *Memory) Names(doc *intel.Document, marking intel.TLP) []intel.Correction {
	marking = cmp.Or(marking, doc.TLP, intel.TLPAmber)
	// A report's own corrections are in its log, where an undo reaches them.
	if own := doc.Source.SHA256; m.teachers[own] {
		return m.finder(marking, own).find(doc.Text)
	}
	shared, ok := m.finders.Load(marking)
	if !ok {
		shared, _ = m.finders.LoadOrStore(marking, m.finder(marking, ""))
	}
	return shared.(finder).find(doc.Text)
}

// A finder holds the corrections in force for some reports, and their places under each of their names.
type finder struct {
	names  []intel.Correction
	places *catalog.Index[int]
}

func (m *Memory) finder(marking intel.TLP, except string) finder {
	var reaching []intel.Correction
	for _, c := range m.names {
		cleared := store.Viewer{Clearance: marking}.Sees(c.TLP)
		if !cleared {
			c.Aliases = nil
		}
		if c.Report != except && (cleared || c.TLP == "") {
			reaching = append(reaching, c)
		}
	}
	f := finder{InForce(reaching), catalog.NewIndex[int](len(reaching))}
	for i, c := range slices.Backward(f.names) {
		for _, name := range append([]string{c.Name}, c.Aliases...) {
			f.places.Set(name, i)
		}
	}
	return f
}

func (f finder) find(text string) (names []intel.Correction) {
	var places []int
	for _, place := range f.places.Find(text, intel.Span{End: len(text)}) {
		places = append(places, place)
	}
	slices.Sort(places)
	for _, place := range slices.Compact(places) {
		names = append(names, f.names[place])
	}
	return names
}

// Version follows from what some corrections say. It is empty if there are none.
func Version(names []intel.Correction) string {
	if len(names) == 0 {
		return ""
	}
	var said []byte
	for _, c := range names {
		said = fmt.Appendln(said, c.Kind, c.Name, c.Aliases)
	}
	return fmt.Sprintf("%.6x", sha256.Sum256(said))
}
