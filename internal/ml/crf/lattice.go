package crf

import (
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A lattice holds the score of each label at each item of one sequence.
type lattice struct {
	labels      int
	scores      [][]float64
	transitions []float32
}

func newLattice(items, labels int, transitions []float32) lattice {
	return lattice{labels, grid(items, labels), transitions}
}

func grid(rows, columns int) [][]float64 {
	cells, g := make([]float64, rows*columns), make([][]float64, rows)
	for i := range g {
		g[i] = cells[i*columns:][:columns:columns]
	}
	return g
}

// start stands for the label before the first.
func (l lattice) start() int { return l.labels }

func (l lattice) transition(from, to int) float64 { return float64(l.transitions[from*l.labels+to]) }

// viterbi returns the path with the highest sum of scores.
func (l lattice) viterbi() []int {
	n := len(l.scores)
	if n == 0 {
		return nil
	}
	best, came := grid(n, l.labels), make([]int, n*l.labels)
	for to, score := range l.scores[0] {
		best[0][to] = score + l.transition(l.start(), to)
	}
	for i := 1; i < n; i++ {
		for to, score := range l.scores[i] {
			best[i][to] = math.Inf(-1)
			for from, before := range best[i-1] {
				if sum := before + l.transition(from, to) + score; sum > best[i][to] {
					best[i][to], came[i*l.labels+to] = sum, from
				}
			}
		}
	}
	path := make([]int, n)
	path[n-1] = maxent.Best(best[n-1])
	for i := n - 1; i > 0; i-- {
		path[i-1] = came[i*l.labels+path[i]]
	}
	return path
}

// marginals returns each label's probability at each item, by the forward-backward algorithm,
// among the paths that keep to allowed, if that is set. If counts is set, it adds weight times
// the expected number of each transition to it.
func (l lattice) marginals(allowed []Set, counts []float64, weight float64) [][]float64 {
	n := len(l.scores)
	if n == 0 {
		return nil
	}
	own, forward := l.potentials(allowed), grid(n, l.labels)
	var moves []float64
	if n > 1 {
		moves = make([]float64, l.labels*l.labels)
		for k := range moves {
			moves[k] = math.Exp(float64(l.transitions[k]))
		}
	}
	copy(forward[0], own[0])
	normalise(forward[0])
	for i := 1; i < n; i++ {
		for from, before := range forward[i-1] {
			for to, move := range moves[from*l.labels:][:l.labels] {
				forward[i][to] += before * move * own[i][to]
			}
		}
		normalise(forward[i])
	}
	// Going back, each row of forward becomes that item's marginals.
	pairs := make([]float64, l.labels)
	for i := n - 1; i > 0; i-- {
		earlier := make([]float64, l.labels)
		for to, p := range forward[i] {
			for from, before := range forward[i-1] {
				pairs[from] = before * moves[from*l.labels+to]
			}
			normalise(pairs)
			for from, share := range pairs {
				if earlier[from] += p * share; counts != nil {
					counts[from*l.labels+to] += weight * p * share
				}
			}
		}
		forward[i-1] = earlier
	}
	if counts != nil {
		for to, p := range forward[0] {
			counts[l.start()*l.labels+to] += weight * p
		}
	}
	return forward
}

// potentials returns the exponentials of the scores, scaled to stay in range, and zero for labels that are not allowed.
func (l lattice) potentials(allowed []Set) [][]float64 {
	own := grid(len(l.scores), l.labels)
	for i, row := range own {
		for label, score := range l.scores[i] {
			if row[label] = score; i == 0 {
				row[label] += l.transition(l.start(), label)
			}
			if allowed != nil && !allowed[i].Has(label) {
				row[label] = math.Inf(-1)
			}
		}
		top := slices.Max(row)
		for label, score := range row {
			row[label] = math.Exp(score - top)
		}
	}
	return own
}

func normalise(values []float64) {
	sum := 0.0
	for _, v := range values {
		sum += v
	}
	for i := range values {
		values[i] /= sum
	}
}
