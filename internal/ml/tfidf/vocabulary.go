// Package tfidf turns the terms of short texts into weighted vectors. Terms are
// hashes, so a vocabulary holds none of the text that it was fitted on.
package tfidf

import (
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/sparse"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// A Term is the hash of a word or other feature. Its high bits should be evenly spread.
type Term = uint32

const (
	// weightSteps is how many steps of a stored weight make 1.
	weightSteps = 16
	// padding is added to each vector's squared length before it is scaled to 1. It equals
	// about sixteen rare words, and stops one word of a very short text from counting as all of it.
	padding = 1024
	// bucketShift leaves the bits of a term that choose its bucket.
	bucketShift = 16
)

// A Vocabulary numbers terms and weighs them.
type Vocabulary struct {
	terms   []Term // in order
	weights []uint8
	// buckets holds where the terms with each value of the high bits start. It is far cheaper to build than a map.
	buckets []int32
}

// Fit returns the vocabulary of the terms that stand in at least minTexts texts,
// each weighed by its inverse document frequency times its gain. A text lists each term once.
func Fit(texts [][]Term, minTexts int, gain func(Term) float64) *Vocabulary {
	all := slices.Concat(texts...)
	slices.Sort(all)
	v := &Vocabulary{}
	for len(all) > 0 {
		n := 1
		for n < len(all) && all[n] == all[0] {
			n++
		}
		if n >= minTexts {
			weight := gain(all[0]) * (1 + math.Log(float64(len(texts))/float64(n)))
			v.terms = append(v.terms, all[0])
			v.weights = append(v.weights, uint8(min(math.Round(weight*weightSteps), math.MaxUint8)))
		}
		all = all[n:]
	}
	return v.indexed()
}

func (v *Vocabulary) indexed() *Vocabulary {
	v.buckets = make([]int32, 1<<(32-bucketShift)+1)
	for _, term := range v.terms {
		v.buckets[term>>bucketShift+1]++
	}
	for i := 1; i < len(v.buckets); i++ {
		v.buckets[i] += v.buckets[i-1]
	}
	return v
}

// Len returns the number of terms.
func (v *Vocabulary) Len() int { return len(v.terms) }

func (v *Vocabulary) find(term Term) (int32, bool) {
	bucket := term >> bucketShift
	for i := v.buckets[bucket]; i < v.buckets[bucket+1]; i++ {
		if v.terms[i] == term {
			return i, true
		}
	}
	return 0, false
}

// Vector weighs a text's distinct terms, and leaves out those it does not know.
// Term frequency is 0 or 1: in a sentence, a repeated word says no more.
func (v *Vocabulary) Vector(terms []Term) sparse.Vector {
	vector := make(sparse.Vector, 0, len(terms))
	var squares float32 = padding
	for _, term := range terms {
		if i, ok := v.find(term); ok {
			weight := float32(v.weights[i]) / weightSteps
			vector = append(vector, sparse.Entry{Index: i, Value: weight})
			squares += weight * weight
		}
	}
	scale := float32(1 / math.Sqrt(float64(squares)))
	for i := range vector {
		vector[i].Value *= scale
	}
	return vector
}

// Append adds the vocabulary to a weights file.
func (v *Vocabulary) Append(data []byte) []byte {
	return wire.Append(wire.Append(data, v.terms), v.weights)
}

// Read reads what [Vocabulary.Append] wrote. The result is of use only if r closes without error.
func Read(r *wire.Reader) *Vocabulary {
	v := &Vocabulary{terms: wire.Read[Term](r), weights: wire.Read[uint8](r)}
	r.Require(len(v.terms) == len(v.weights) && slices.IsSorted(v.terms))
	return v.indexed()
}
