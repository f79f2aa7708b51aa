package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/review"
)

func (e editor) accept(it review.Item, edit intel.Edit) (changes []review.Change, summary string, err error) {
	var now review.Item
	switch o := it.Observable; {
	case o != nil && (!o.Kept() || o.Unverified || edit.Role != ""):
		role := o.Role
		if isHarmless(role) {
			role = intel.RoleAttacker
		}
		if now = it.Clone(); !o.Kept() && o.Review == "" {
			now.Observable.Method = intel.MethodAnalyst
		}
		err = e.assign(now.Observable, cmp.Or(edit.Role, role))
	case it.Relation != nil:
		err = e.checkRelation(it.Relation, !it.Kept() || e.draft.Unfit(it.Relation))
	case it.Step != nil && e.draft.Groundless(it.Step):
		err = fmt.Errorf("the step's technique, %s, was rejected; restore that first", it.Step.Technique.ID)
	case it.Technique != nil && it.Technique.Attack.STIXID == "":
		err = fmt.Errorf("ATT&CK has retired %s; retype it as a present technique", it.Technique.Attack.ID)
	}
	if summary = "accepted "; !it.Kept() {
		summary = "restored "
	}
	return e.put(intel.Accepted, it, now), summary + e.label(it), err
}

func (e editor) reject(it review.Item, edit intel.Edit) ([]review.Change, string, error) {
	const longest = 500
	reason, err := words(edit.Reason, "reason", longest)
	return e.change(review.Change{Operation: review.Drop, Was: it, Reason: reason}), review.WithReason("rejected "+e.label(it), reason), err
}

func (e editor) uncite(it review.Item, edit intel.Edit) ([]review.Change, string, error) {
	all := it.Finding().Evidence
	i := slices.IndexFunc(all, func(e intel.Evidence) bool { return edit.Span != nil && e.Match == *edit.Span })
	switch {
	case i < 0:
		return nil, "", errors.New("the span is not the match of any of the finding's evidence")
	case !slices.ContainsFunc(all, func(e intel.Evidence) bool { return !e.Match.Overlaps(all[i].Match) }):
		return nil, "", errors.New("that is its only evidence; reject the finding instead")
	}
	return e.change(review.Change{Operation: review.Cut, Was: it, Evidence: all[i : i+1]}), "removed a passage from " + e.label(it), nil
}

// checkRelation refuses a relation whose ends are not kept, and if it is new one that they cannot have.
func (e editor) checkRelation(r *intel.Relation, isNew bool) error {
	for _, id := range []string{r.Source, r.Target} {
		end, err := e.get(id)
		if err != nil {
			return err
		} else if !end.Kept() {
			return fmt.Errorf("%s is set aside; restore it first", e.label(end))
		}
	}
	source, target := e.draft.Get(r.Source), e.draft.Get(r.Target)
	switch verbs := review.Verbs(source, target); {
	case !isNew || slices.Contains(verbs, r.Type):
		return nil
	case verbs == nil:
		return fmt.Errorf("there can be no relation from %s to %s", e.label(source), e.label(target))
	default:
		return fmt.Errorf("the relation from %s to %s must be one of %q", e.label(source), e.label(target), verbs)
	}
}
