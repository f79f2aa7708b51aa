package attack

import (
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/exposure"
)

// A plan is the steps to one fact, in an order in which they can be taken.
type plan []planned

// A planned step knows how its needs were met.
type planned struct {
	*rule
	id int32
	// links lead to its needs from what earlier steps gave.
	links []*rule
	after []int
}

// plan returns the way to a fact that holds, with no step to spare. The search meets each need in its own cheapest way,
// although the way to a step's other need may meet it too.
func (s *search) plan(to fact) plan {
	p := s.trace(to)
	if !slices.ContainsFunc(p, func(step planned) bool { return len(step.after) > 1 }) {
		return p
	}
	if s.trial == nil {
		s.trial = &search{Graph: s.Graph, tolls: s.tolls, state: blank(s.Graph)}
	}
	for _, spare := range p[:len(p)-1] {
		s.trial.only = s.trial.only[:0]
		for _, step := range p {
			if step.id != spare.id {
				s.trial.only = append(s.trial.only, step.id)
			}
		}
		if s.trial.run([]fact{to}); s.trial.has(to) {
			p = s.trial.trace(to)
		}
	}
	return p
}

// trace returns the steps by which the search came to a fact.
func (s *search) trace(to fact) plan {
	behind := map[int32]bool{}
	for todo := []int32{s.state[to].after}; len(todo) > 0; todo = todo[1:] {
		if step := todo[0]; step != 0 && !behind[step] {
			behind[step], todo = true, append(todo, s.taken[step].after[:]...)
		}
	}
	order := slices.Sorted(maps.Keys(behind))
	p := make(plan, len(order))
	for i, step := range order {
		id := s.taken[step].rule
		p[i] = planned{rule: &s.rules[id], id: id, after: []int{}}
		for _, f := range p[i].needs {
			if earlier, found := slices.BinarySearch(order, s.state[f].after); found {
				p[i].after = append(p[i].after, earlier)
			}
			for f != start && !s.rules[s.state[f].by].kind.isStep() {
				link := &s.rules[s.state[f].by]
				p[i].links, f = append(p[i].links, link), link.needs[0]
			}
		}
		slices.Sort(p[i].after)
		p[i].after = slices.Compact(p[i].after)
	}
	return p
}

func (p plan) cost() (total int) {
	for _, step := range p {
		total += int(step.cost)
	}
	return total
}

// link returns the one of that kind, or nil.
func (p *planned) link(k kind) *rule {
	for _, link := range p.links {
		if link.kind == k {
			return link
		}
	}
	return nil
}

func (p *planned) asset() place {
	if p.kind == takeCredential {
		return p.link(member).place
	}
	return p.place
}

// traffic returns where a remote step's traffic starts, and the place that lets it in.
func (g *Graph) traffic(p *planned) (from, to place, remote bool) {
	if link := p.link(connect); link != nil {
		return g.index[g.network.Connections[link.ref].From], link.place, true
	}
	if link := p.link(inside); link != nil {
		return link.place, link.place, true
	}
	return 0, 0, false
}

func (g *Graph) path(p plan) exposure.Path {
	path := exposure.Path{Cost: p.cost(), Certain: true, Steps: make([]exposure.Step, len(p))}
	for i, step := range p {
		s := exposure.Step{
			Move: step.kind.move(), Asset: g.names[step.asset()], Gives: step.holds.strongest(), Cost: int(step.cost), After: step.after,
		}
		if from, _, remote := g.traffic(&step); remote {
			s.From = g.names[from]
		}
		switch step.kind {
		case exploit:
			f := g.flaw(step.rule)
			s.Verdict, s.UserAction = f.Verdict, f.Operator.UserAction
			path.Certain = path.Certain && f.Status == exposure.Affected && !f.GainAssumed
		case useTrust:
			s.From = g.network.Trusts[step.link(trusted).ref].From
		case takeCredential:
			s.Credential = g.network.Credentials[step.ref].Name
		case logIn:
			s.Credential = g.network.Credentials[step.link(opened).ref].Name
		}
		path.Steps[i] = s
	}
	return path
}
