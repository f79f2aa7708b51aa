package tfidf

import (
	"cmp"
	"slices"
)

// Select returns the vocabulary of the given share of terms that say most about
// the classes, by the chi-squared test. Each class lists the indexes of its
// texts. A term is ranked by its best class, so that a rare class keeps its words.
func (v *Vocabulary) Select(texts [][]Term, classes [][]int, share float64) *Vocabulary {
	overall := make([]float64, v.Len())
	for _, text := range texts {
		v.count(overall, text)
	}
	best, inClass := make([]float64, v.Len()), make([]float64, v.Len())
	for _, class := range classes {
		clear(inClass)
		for _, i := range class {
			v.count(inClass, texts[i])
		}
		for i, both := range inClass {
			// One text proves nothing, and would give any rare term of a rare class the highest rank.
			if both > 1 {
				best[i] = max(best[i], chiSquared(both, overall[i], float64(len(class)), float64(len(texts))))
			}
		}
	}
	order := make([]int, v.Len())
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int {
		return cmp.Or(cmp.Compare(best[b], best[a]), cmp.Compare(overall[b], overall[a]))
	})
	order = order[:int(share*float64(len(order)))]
	slices.Sort(order)
	selected := &Vocabulary{}
	for _, i := range order {
		selected.terms, selected.weights = append(selected.terms, v.terms[i]), append(selected.weights, v.weights[i])
	}
	return selected.indexed()
}

func (v *Vocabulary) count(counts []float64, text []Term) {
	for _, term := range text {
		if i, ok := v.find(term); ok {
			counts[i]++
		}
	}
}

// chiSquared tests the two-by-two table of a term and a class among total texts.
func chiSquared(both, withTerm, inClass, total float64) float64 {
	margins := withTerm * (total - withTerm) * inClass * (total - inClass)
	if margins == 0 {
		return 0
	}
	excess := both*total - withTerm*inClass
	return total * excess * excess / margins
}
