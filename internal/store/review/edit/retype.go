package edit

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// retype also renames.
func (e editor) retype(it review.Item, edit intel.Edit) (changes []review.Change, summary string, err error) {
	var now review.Item
	switch named := edit.Kind != "" || edit.Name != ""; {
	case it.Entity != nil && named:
		now.Entity, err = e.entity(cmp.Or(intel.EntityKind(edit.Kind), it.Entity.Kind), cmp.Or(edit.Name, it.Entity.Name), formerNames(it.Entity, edit.Name))
	case it.Observable != nil && isHarmless(edit.Role):
		edit.Reason = cmp.Or(edit.Reason, string(edit.Role))
		return e.reject(it, edit)
	case it.Observable != nil && (named || edit.Role != ""):
		now.Observable, err = e.corrected(it.Observable, edit)
	case it.Technique != nil && edit.Technique != "":
		now.Technique, err = e.technique(edit.Technique)
	case it.Relation != nil && edit.Relation != "":
		now = it.Clone()
		now.Relation.Type = edit.Relation
		review.Identify(now.Relation)
		err = e.checkRelation(now.Relation, true)
	default:
		err = errors.New("give an entity's kind or name, an observable's kind, role or name, a technique or a relation")
	}
	if err != nil {
		return nil, "", err
	}
	f := now.Finding()
	f.Evidence, f.Review = it.Finding().Evidence, it.Finding().Review
	if summary = "changed " + e.label(it) + " to " + e.label(now); now.ID() == it.ID() && edit.Role != "" {
		summary = "gave " + e.label(it) + " the role " + string(edit.Role)
	}
	return e.put(intel.Changed, it, e.joinedWithTwin(now, it)), summary, nil
}

// formerNames returns an entity's aliases under a new name. The old one is among them, unless it was only cut short or ran on.
func formerNames(entity *intel.Entity, name string) []string {
	if old, now := prose.Key(entity.Name), prose.Key(name); strings.Contains(old, now) || strings.Contains(now, old) {
		return entity.Aliases
	}
	return append([]string{entity.Name}, entity.Aliases...)
}

// joinedWithTwin keeps what the report knows already of the finding that another becomes.
func (e editor) joinedWithTwin(now, was review.Item) review.Item {
	switch twin := e.draft.Get(now.ID()); {
	case twin == was:
	case twin.Entity != nil:
		now.Entity.Aliases = aliases(now.Entity.Name, twin.Entity.Aliases, now.Entity.Aliases)
	case twin.Technique != nil:
		now.Technique.StatedAs = twin.Technique.StatedAs
	case twin.Observable != nil:
		now.Observable.File = cmp.Or(twin.Observable.File, now.Observable.File)
	}
	return now
}

func (e editor) merge(it review.Item, edit intel.Edit) ([]review.Change, string, error) {
	into, err := e.get(edit.Into)
	if err != nil {
		return nil, "", err
	} else if it.Entity == nil || into.Entity == nil || it == into {
		return nil, "", errors.New("only two entities can be merged")
	}
	now := into.Clone()
	if merged := now.Entity; hasAliases(merged.Kind) {
		merged.Aliases = aliases(merged.Name, merged.Aliases, []string{it.Entity.Name}, it.Entity.Aliases)
		merged.Attack = cmp.Or(merged.Attack, e.attackRef(merged))
	}
	absorbed := now.Clone()
	absorbed.Entity.Evidence = it.Entity.Evidence
	return slices.Concat(e.put(intel.Changed, into, now), e.put(intel.Changed, it, absorbed)), "merged " + e.label(it) + " into " + e.label(into), nil
}
