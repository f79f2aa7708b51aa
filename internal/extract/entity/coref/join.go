package coref

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A ground is the best reason for which two names could be one thing's.
type ground int

const (
	// unstated means that they only share a catalogue entry or a sentence.
	unstated ground = iota
	// suggested means that one is introduced as a name near the other, or that they look alike.
	suggested
	// equated means that the report says so, or that they are forms of one name.
	equated
)

// A partition holds the sets of names that are joined so far.
type partition struct {
	leader []int
	// contrasts and attackIDs hold, under each leader, those of its whole set.
	contrasts []map[contrast]bool
	attackIDs []string
}

// join returns the sets of names that the model takes for one thing's. Platforms merge entities on an alias for good,
// so whatever the model says, only the report's own word joins names that it contrasts or that ATT&CK keeps apart.
func join(t *mention.Text, names []*mention.Name, model *maxent.Model) *partition {
	const likely = 0.5
	p := &partition{make([]int, len(names)), contrasts(t, names), make([]string, len(names))}
	alone := make([]bool, len(names))
	for i, n := range names {
		alone[i] = standsAlone(t, n)
		if p.leader[i] = i; n.Entry() != nil {
			p.attackIDs[i] = n.Entry().AttackID
		}
	}
	p.joinOwn(names)
	pairs := slices.DeleteFunc(Pairs(t, names), func(pair Pair) bool {
		a, b := names[pair.A], names[pair.B]
		if a.IsClass() || b.IsClass() {
			return true
		}
		// Vendors divide actors differently, so a report that does not equate two names must at least use them in turn.
		doubtful := alone[pair.A] || alone[pair.B] || standing(a, b) == "different" || a.Kind == mention.Actor && !inTurn(t, a, b)
		return pair.ground == unstated && doubtful || model.Probability(pair.Features) < likely
	})
	slices.SortStableFunc(pairs, func(a, b Pair) int { return cmp.Compare(b.ground, a.ground) })
	for _, pair := range pairs {
		p.unite(p.find(pair.A), p.find(pair.B), pair.ground)
	}
	return p
}

// joinOwn joins the names that the user equates. The user's entries are kept apart as ATT&CK's are.
func (p *partition) joinOwn(names []*mention.Name) {
	first := map[*catalog.Entry]int{}
	for i, n := range names {
		own := n.Own()
		if own == nil {
			continue
		}
		p.attackIDs[i] = cmp.Or(own.AttackID, own.Names[0])
		if j, seen := first[own]; seen {
			p.unite(p.find(j), i, equated)
		} else {
			first[own] = i
		}
	}
}

func (p *partition) find(i int) int {
	for p.leader[i] != i {
		p.leader[i] = p.leader[p.leader[i]]
		i = p.leader[i]
	}
	return i
}

// unite joins two leaders' sets, unless they are kept apart.
func (p *partition) unite(a, b int, why ground) {
	if len(p.contrasts[a]) < len(p.contrasts[b]) {
		a, b = b, a
	}
	if a == b || why != equated && p.apart(a, b) {
		return
	}
	maps.Copy(p.contrasts[a], p.contrasts[b])
	p.leader[b], p.contrasts[b], p.attackIDs[a] = a, nil, cmp.Or(p.attackIDs[a], p.attackIDs[b])
}

func (p *partition) apart(a, b int) bool {
	for c := range p.contrasts[b] {
		if p.contrasts[a][c] {
			return true
		}
	}
	return p.attackIDs[a] != "" && p.attackIDs[b] != "" && p.attackIDs[a] != p.attackIDs[b]
}
