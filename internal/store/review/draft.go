package review

import (
	"iter"
	"slices"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// A Draft is an analysis while changes are made to it. The analysis itself stays as it is.
type Draft struct {
	analysis *intel.Report
	doc      *intel.Document
	// slots keeps the findings in order. One that was removed leaves an empty slot.
	slots  []slot
	places map[string]int
	// order holds the ids of the flow's steps.
	order    []string
	edges    []intel.Edge
	reviewed time.Time
	anchors  anchors
}

// A slot is a finding, with the last word on it.
type slot struct {
	Item
	by     *Decision
	change *Change
}

// Replay makes the changes of the steps that stand.
func Replay(analysis *intel.Report, log Log) *Draft {
	items := Items(analysis)
	d := &Draft{analysis: analysis, doc: clone(analysis.Document), places: make(map[string]int, len(items)), edges: slices.Clone(analysis.Flow.Edges)}
	d.doc.TLP, d.anchors = log.marking(d.doc.TLP), newAnchors(d.doc, items)
	for i, it := range items {
		d.slots, d.places[it.ID()] = append(d.slots, slot{Item: it}), i
	}
	for _, step := range analysis.Flow.Steps {
		d.order = append(d.order, step.ID)
	}
	undone := log.Undone()
	for i := range log {
		if by := &log[i]; !undone[by.Revision] {
			for j := range by.Changes {
				d.Make(&by.Changes[j], by)
			}
		}
	}
	return d
}

// Apply returns an analysis as a log leaves it.
func Apply(analysis *intel.Report, log Log) *intel.Report {
	if len(log) == 0 {
		return analysis
	}
	return Replay(analysis, log).Report()
}

// Document returns the text that the findings point into.
func (d *Draft) Document() *intel.Document { return d.doc }

// Get returns the finding with an id, or the zero Item. The caller must not change it.
func (d *Draft) Get(id string) Item {
	if i, ok := d.places[id]; ok {
		return d.slots[i].Item
	}
	return Item{}
}

// All yields the findings. Those that are added meanwhile are left out.
func (d *Draft) All() iter.Seq[Item] {
	return func(yield func(Item) bool) {
		for i := range len(d.slots) {
			if it := d.slots[i].Item; it != (Item{}) && !yield(it) {
				return
			}
		}
	}
}

// set puts a finding in the place of the one with an id, or at the end if there is none. No other may have its id.
func (d *Draft) set(id string, it Item) *slot {
	i, ok := d.places[id]
	if !ok {
		i, d.slots = len(d.slots), append(d.slots, slot{})
	}
	delete(d.places, id)
	d.slots[i].Item, d.places[it.ID()] = it, i
	return &d.slots[i]
}

func (d *Draft) remove(id string) {
	if i, ok := d.places[id]; ok {
		d.slots[i] = slot{}
		delete(d.places, id)
	}
}

// own returns a copy of a finding that has taken its place, and may be changed in all but its id.
func (d *Draft) own(it Item) Item { return d.set(it.ID(), it.Clone()).Item }
