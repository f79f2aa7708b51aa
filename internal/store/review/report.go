package review

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

// Report returns the findings as they now stand, with all that follows from the changes. Later changes leave it as it is.
func (d *Draft) Report() *intel.Report {
	r := intel.NewReport(d.doc)
	r.Format, r.Analysed, r.Versions, r.Reviewed = d.analysis.Format, d.analysis.Analysed, d.analysis.Versions, d.reviewed
	r.LLM, r.Meanings = d.analysis.LLM, d.analysis.Meanings
	f, steps := gather(slices.Collect(d.All()))
	r.Observables, r.Rules, r.Entities = append(r.Observables, f.Observables...), append(r.Rules, f.Rules...), append(r.Entities, f.Entities...)
	r.Tactics, r.Techniques, r.Relations = append(r.Tactics, f.Tactics...), append(r.Techniques, f.Techniques...), append(r.Relations, f.Relations...)
	if slices.ContainsFunc(r.Techniques, func(t intel.Technique) bool { return t.Method == intel.MethodAnalyst }) {
		slices.SortStableFunc(r.Techniques, compareTechniques)
		slices.SortStableFunc(r.Tactics, compareTactics)
	}
	for i := range r.Observables {
		o := &r.Observables[i]
		o.Indicator = o.Indicator && o.Kept()
	}
	d.follow(r.Relations)
	d.dropUnserved(r)
	r.Flow = d.flow(steps)
	return r
}

// dropUnserved sets aside the tactics that have lost all their techniques.
func (d *Draft) dropUnserved(r *intel.Report) {
	for i := range r.Tactics {
		tactic := &r.Tactics[i]
		serves := func(t intel.Technique) bool {
			return t.Kept() && t.Attack.Domain == tactic.Attack.Domain && slices.Contains(t.Tactics, tactic.ShortName)
		}
		had := tactic.Method == intel.MethodAnalyst || slices.ContainsFunc(d.analysis.Techniques, serves)
		if had && tactic.Kept() && tactic.Review == "" && !slices.ContainsFunc(r.Techniques, serves) {
			tactic.SetAside = "its techniques were rejected or changed"
		}
	}
}

// Touched returns the ids of the findings and steps in which two states of a report differ.
func Touched(before, after *intel.Report) (ids []string) {
	left := map[string]Item{}
	for _, it := range Items(before) {
		left[it.ID()] = it
	}
	for _, it := range Items(after) {
		if !reflect.DeepEqual(it, left[it.ID()]) {
			ids = append(ids, it.ID())
		}
		delete(left, it.ID())
	}
	for id := range left {
		ids = append(ids, id)
	}
	slices.Sort(ids)
	return ids
}

// Update tells what has changed since a revision, in a report that is at the present one.
func (l Log) Update(reviewed *intel.Report, seen, present int64) intel.ReviewUpdate {
	since := l.Since(seen)
	update := intel.ReviewUpdate{Revision: present, Steps: since.History(), Reload: seen < l.Base(present) || seen > present, Reviewed: reviewed.Reviewed}
	touched := map[string]bool{}
	for _, d := range since {
		for _, id := range d.Touched {
			touched[id] = true
		}
	}
	changed := slices.DeleteFunc(Items(reviewed), func(it Item) bool { return !touched[it.ID()] })
	update.Changed, _ = gather(changed)
	for id := range touched {
		if strings.HasPrefix(id, "step-") {
			update.Changed.Flow = &reviewed.Flow
		}
	}
	for _, it := range changed {
		delete(touched, it.ID())
	}
	update.Removed = slices.Sorted(maps.Keys(touched))
	return update
}
