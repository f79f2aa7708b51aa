package edit

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/store/review"
)

func (e editor) split(it review.Item, edit intel.Edit) ([]review.Change, string, error) {
	if it.Entity == nil {
		return nil, "", errors.New("only an entity can be split")
	}
	moved, err := e.parted(it.Entity, edit)
	if err != nil {
		return nil, "", err
	}
	name := cmp.Or(edit.Name, e.draft.Document().Slice(moved[0].Match))
	part, err := e.entity(cmp.Or(intel.EntityKind(edit.Kind), it.Entity.Kind), name, nil)
	if err != nil {
		return nil, "", err
	}
	rest := it.Clone()
	rest.Entity.Aliases = slices.DeleteFunc(slices.Clone(it.Entity.Aliases), func(alias string) bool { return prose.Key(alias) == prose.Key(name) })
	rest.Entity.Evidence = slices.DeleteFunc(slices.Clone(it.Entity.Evidence), func(e intel.Evidence) bool { return matchesAny(moved, e.Match.Overlaps) })
	if part.ID == it.ID() || len(rest.Entity.Evidence) == 0 {
		return nil, "", errors.New("the part needs a name or kind of its own, and must leave some mentions; else rename the entity")
	}
	if rest.Entity.Kind.IsThreat() {
		rest.Entity.Attack = e.attackRef(rest.Entity)
	}
	part.Evidence = moved
	now := e.joinedWithTwin(review.Item{Entity: part}, it)
	changes := slices.Concat(e.change(review.Change{Operation: review.Cut, Was: it, Evidence: moved}), e.put(intel.Changed, rest, review.Item{}))
	// What stays was there before, and some mentions of a name are no lesson on the name.
	changes[1].OnlyHere = true
	added := e.put(intel.Changed, review.Item{}, now)
	added[0].OnlyHere = edit.Mentions != nil
	changes = slices.Concat(changes, added, e.handOver(rest.Entity, now))
	return changes, "split " + e.label(now) + " off " + e.label(it), nil
}

func matchesAny(evidence []intel.Evidence, test func(intel.Span) bool) bool {
	return slices.ContainsFunc(evidence, func(e intel.Evidence) bool { return test(e.Match) })
}

// parted returns the mentions that a split takes: those that it lists, or those of an alias.
func (e editor) parted(entity *intel.Entity, edit intel.Edit) (moved []intel.Evidence, err error) {
	for _, evidence := range entity.Evidence {
		byName := edit.Mentions == nil && prose.Key(e.draft.Document().Slice(evidence.Match)) == prose.Key(edit.Name)
		if byName || slices.Contains(edit.Mentions, evidence.Match) {
			moved = append(moved, evidence)
		}
	}
	// An entity keeps only some of its mentions, which may all be of other names.
	if i := slices.IndexFunc(entity.Aliases, func(alias string) bool { return prose.Key(alias) == prose.Key(edit.Name) }); i >= 0 && edit.Mentions == nil {
		moved = e.withMentions(moved, entity.Aliases[i])
	}
	if len(moved) == 0 || len(moved) < len(edit.Mentions) {
		return nil, fmt.Errorf("name an alias of %s that the text has, or give matches of its evidence as mentions", entity.Name)
	}
	return moved, nil
}

// handOver moves to a part the relations whose passages have its mentions, and none of those that stay.
func (e editor) handOver(rest *intel.Entity, part review.Item) (changes []review.Change) {
	for it := range e.draft.All() {
		if it.Relation == nil || !it.Kept() || it.Relation.Source != rest.ID && it.Relation.Target != rest.ID {
			continue
		}
		theirs := !slices.ContainsFunc(it.Relation.Evidence, func(passage intel.Evidence) bool {
			named := prose.Key(rest.Name) != prose.Key(part.Entity.Name) && !strings.Contains(part.Entity.Name, rest.Name) && strings.Contains(passage.Quote, rest.Name)
			return named || matchesAny(rest.Evidence, passage.Contains) || !matchesAny(part.Entity.Evidence, passage.Contains)
		})
		now, source, target := it.Clone(), e.draft.Get(it.Relation.Source), e.draft.Get(it.Relation.Target)
		if source.ID() == rest.ID {
			source = part
		} else {
			target = part
		}
		if theirs && source.Kept() && target.Kept() && slices.Contains(review.Verbs(source, target), it.Relation.Type) {
			now.Relation.Source, now.Relation.Target = source.ID(), target.ID()
			review.Identify(now.Relation)
			c := e.change(review.Change{Operation: review.Put, State: intel.Changed, Was: it})[0]
			c.Now, c.Ends = now, append(c.Ends, part)
			changes = append(changes, c)
		}
	}
	return changes
}
