package attack

import (
	"math"
	"slices"
)

// closed is the toll of a rule that cannot be used.
const closed = -1

// A search finds a cheap way to each fact, in Dijkstra's order. A step costs its own cost and that of every step
// behind it, each counted once. That is the least possible where steps need one thing each; otherwise finding the
// least is NP-hard, and this is an upper bound. What it reaches is always exact.
type search struct {
	*Graph
	// tolls are added to the rules' costs.
	tolls []int32
	// only, if it is not nil, holds the sole steps that may be taken.
	only  []int32
	state []state
	// touched are the facts whose state the next run must clear.
	touched []fact
	// taken are the steps in the order in which they were reached. The first stands for the start.
	taken []taken
	queue queue
	// pending are the facts whose users have yet to be looked at.
	pending  []fact
	frontier []branch
	// trial finds out which steps a plan can do without.
	trial *search
}

type state struct {
	// offer is the best entry in the queue that gives the fact, or held.
	offer offer
	// by is the rule that gave it, and after the index of the last step that was taken for it.
	by, after int32
}

const (
	held      offer = 0
	unoffered offer = math.MaxUint64
)

type taken struct {
	rule int32
	// cost is its own, and total includes the steps behind it.
	cost, total int32
	after       [2]int32
}

func newSearch(g *Graph) *search {
	return &search{Graph: g, tolls: make([]int32, len(g.rules)), state: blank(g)}
}

func blank(g *Graph) []state { return slices.Repeat([]state{{offer: unoffered}}, len(g.users)) }

// run searches afresh until all the wanted facts hold or, without any, to the end.
func (s *search) run(wanted []fact) {
	for _, f := range s.touched {
		s.state[f].offer = unoffered
	}
	s.taken, s.queue, s.touched = append(s.taken[:0], taken{}), s.queue[:0], s.touched[:0]
	s.state[start], s.pending = state{offer: held}, append(s.pending[:0], start)
	s.spread()
	for len(s.queue) > 0 {
		for len(wanted) > 0 && s.has(wanted[0]) {
			if wanted = wanted[1:]; len(wanted) == 0 {
				return
			}
		}
		total, id := s.queue.pop().split()
		if r := &s.rules[id]; s.give(id, int32(len(s.taken))) {
			after := [2]int32{s.state[r.needs[0]].after, s.state[r.needs[1]].after}
			s.taken = append(s.taken, taken{rule: id, cost: r.cost + s.tolls[id], total: total, after: after})
			s.spread()
		}
	}
}

// lift takes the tolls off some rules.
func (s *search) lift(ids []int32) {
	for _, id := range ids {
		s.tolls[id] = 0
	}
}

func (s *search) has(f fact) bool { return s.state[f].offer == held }

func (s *search) meets(r *rule) bool { return s.has(r.needs[0]) && s.has(r.needs[1]) }

func (s *search) set(f fact, to state) {
	if s.state[f].offer == unoffered {
		s.touched = append(s.touched, f)
	}
	s.state[f] = to
}

// give makes a rule's facts hold, and reports whether any is new.
func (s *search) give(id, after int32) bool {
	r, before := &s.rules[id], len(s.pending)
	for _, f := range s.given[r.first:r.last] {
		if !s.has(f) {
			s.set(f, state{offer: held, by: id, after: after})
			s.pending = append(s.pending, f)
		}
	}
	return len(s.pending) > before
}

// spread follows the links from the new facts, and queues the steps that these allow.
func (s *search) spread() {
	for i := 0; i < len(s.pending); i++ {
		f := s.pending[i]
		for _, id := range s.users[f] {
			switch r := &s.rules[id]; {
			case s.tolls[id] == closed:
			case !r.kind.isStep():
				s.give(id, s.state[f].after)
			case s.meets(r) && (s.only == nil || slices.Contains(s.only, id)):
				s.offer(id)
			}
		}
	}
	s.pending = s.pending[:0]
}

// offer queues a step, unless all that it gives comes sooner by others.
func (s *search) offer(id int32) {
	r := &s.rules[id]
	a, b := s.state[r.needs[0]].after, s.state[r.needs[1]].after
	a, b = max(a, b), min(a, b)
	gives, total := s.given[r.first:r.last], s.taken[a].total+r.cost+s.tolls[id]
	improves := func(f fact) bool { return newOffer(total, id) < s.state[f].offer }
	if !slices.ContainsFunc(gives, improves) {
		return
	}
	total += s.beyond(a, b)
	for _, f := range gives {
		if improves(f) {
			s.set(f, state{offer: newOffer(total, id)})
		}
	}
	s.queue.push(newOffer(total, id))
}

// A branch is a step on the way back from two others.
type branch struct {
	step int32
	// paid says that it lies behind the first of them.
	paid bool
}

// beyond returns the cost of the steps that lead to b and not to a. It walks back from both, the latest step first,
// until their ways have met.
func (s *search) beyond(a, b int32) (cost int32) {
	if b == 0 || a == b {
		return 0
	}
	s.frontier = append(s.frontier[:0], branch{b, false}, branch{a, true})
	for slices.ContainsFunc(s.frontier, func(b branch) bool { return !b.paid }) {
		latest := s.frontier[len(s.frontier)-1]
		s.frontier = s.frontier[:len(s.frontier)-1]
		if !latest.paid {
			cost += s.taken[latest.step].cost
		}
		for _, step := range s.taken[latest.step].after {
			i, found := slices.BinarySearchFunc(s.frontier, step, func(b branch, step int32) int { return int(b.step - step) })
			if found {
				s.frontier[i].paid = s.frontier[i].paid || latest.paid
			} else if step != 0 {
				s.frontier = slices.Insert(s.frontier, i, branch{step, latest.paid})
			}
		}
	}
	return cost
}
