package catalog

import (
	"iter"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// An Index finds phrases in text, whatever their letter case, spacing and hyphens.
type Index[T any] struct {
	values map[string]T
	// openings holds the keys' first bytes, which rule out most words at once.
	openings map[string]bool
	// hidden holds the keys that this view of a shared index does not show.
	hidden map[string]bool
}

const (
	openingBytes = 4
	maxWords     = 6
)

// NewIndex returns an empty index with room for size phrases.
func NewIndex[T any](size int) *Index[T] {
	return &Index[T]{values: make(map[string]T, size), openings: make(map[string]bool, size)}
}

// Set adds a phrase, or replaces its value.
func (x *Index[T]) Set(phrase string, value T) {
	key := prose.Key(phrase)
	x.values[key] = value
	x.openings[key[:min(len(key), openingBytes)]] = true
}

// Get returns the value of a phrase.
func (x *Index[T]) Get(phrase string) (value T, ok bool) {
	key := prose.Key(phrase)
	if x.hidden[key] {
		return value, false
	}
	value, ok = x.values[key]
	return value, ok
}

// Find yields the phrases in a span of text, taking the longest at each place.
func (x *Index[T]) Find(text string, within intel.Span) iter.Seq2[intel.Span, T] {
	return func(yield func(intel.Span, T) bool) {
		if len(x.values) == 0 {
			return
		}
		words := slices.Collect(prose.Words(text, within))
		for len(words) > 0 {
			n, value := x.longest(text, words)
			if n > 0 && !yield(intel.Span{Start: words[0].Start, End: words[n-1].End}, value) {
				return
			}
			words = words[max(n, 1):]
		}
	}
}

// longest returns how many of the words make the longest phrase that starts with the first.
func (x *Index[T]) longest(text string, words []intel.Span) (n int, value T) {
	key := make([]byte, 0, 64)
	for i, word := range words[:min(len(words), maxWords)] {
		if i > 0 && !joins(text[words[i-1].End:word.Start]) {
			break
		}
		key = append(key, strings.ToLower(text[word.Start:word.End])...)
		if len(key) >= openingBytes && !x.openings[string(key[:openingBytes])] {
			break
		}
		if v, ok := x.values[string(key)]; ok && !x.hidden[string(key)] {
			n, value = i+1, v
		}
	}
	return n, value
}

// joins reports whether what stands between two words can be part of one name.
func joins(gap string) bool {
	switch gap {
	case " ", "\n", "\u00a0", "-", "-\n", "‑", ".", "_", "'", "’", "&", " & ", "@", "$":
		return true
	}
	return false
}
