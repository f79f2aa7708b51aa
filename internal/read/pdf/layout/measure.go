package layout

import (
	"maps"
	"math"
	"slices"
)

// A measure holds the habits of a document, against which a line stands out.
type measure struct {
	// body is the size of most text, and boldBody says that most text is bold.
	body     float32
	boldBody bool
	// pitches holds, for each size, the usual distance between the lines of a paragraph as a share of it.
	pitches map[float32]float32
}

// step rounds a size to half a point.
func step(size float32) float32 { return float32(math.Round(float64(size)*2) / 2) }

func newMeasure(stream []line) measure {
	sizes := map[float32]int{}
	seen := map[float32]map[float32]int{}
	bold, chars := 0, 0
	for i := range stream {
		l := &stream[i]
		// Appendices of hashes may outweigh the prose, in a smaller size.
		if l.cells == nil && !l.code && firstWord(l.text) != l.text {
			sizes[step(l.size)] += 10 * l.chars
		}
		sizes[step(l.size)] += l.chars
		bold, chars = bold+l.bold, chars+l.chars
		if i == 0 {
			continue
		}
		above := &stream[i-1]
		pitch := (l.baseline - above.baseline) / l.size
		wrapped := l.code && above.code || above.isFull(l) && !endsSentence(above.text) && firstWord(above.text) != above.text
		if l.cells == nil && above.cells == nil && sameSize(above, l) && wrapped && pitch > 0.8 && pitch < 2.6 {
			if seen[step(l.size)] == nil {
				seen[step(l.size)] = map[float32]int{}
			}
			seen[step(l.size)][step(pitch*10)/10]++
		}
	}
	m := measure{body: commonest(sizes), boldBody: 2*bold > chars, pitches: map[float32]float32{}}
	for size, pitches := range seen {
		m.pitches[size] = leastCommon(pitches)
	}
	return m
}

// pitch returns the usual distance between baselines for a line's size.
func (m measure) pitch(l *line) float32 {
	if pitch, ok := m.pitches[step(l.size)]; ok {
		return pitch * l.size
	}
	return max(m.pitches[m.body], 1.3) * l.size
}

func sameSize(a, b *line) bool { return abs(a.size-b.size) <= 0.07*max(a.size, b.size) }

func commonest(counts map[float32]int) float32 {
	var best float32
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		if counts[key] > counts[best] {
			best = key
		}
	}
	return best
}

// leastCommon returns the least key among those that are nearly the commonest.
func leastCommon(counts map[float32]int) float32 {
	best := commonest(counts)
	for key, n := range counts {
		if 2*n > counts[commonest(counts)] {
			best = min(best, key)
		}
	}
	return best
}
