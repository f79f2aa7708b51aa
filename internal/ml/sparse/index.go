package sparse

import "math/bits"

// An Index finds a feature's place in a list of them. Features are hashes already,
// so a plain open table beats a map, to build and to search.
type Index struct{ slots []slot }

// A slot holds one more than the place, so that an empty one is zero.
type slot struct {
	id   uint32
	next int32
}

// NewIndex returns the index of some features.
func NewIndex(ids []uint32) Index {
	x := Index{make([]slot, 2<<bits.Len(uint(len(ids))))}
	for place, id := range ids {
		*x.slot(id) = slot{id, int32(place + 1)}
	}
	return x
}

// home is where the search for a feature starts.
func home(id uint32) uint32 { return id ^ id>>15 }

func (x Index) slot(id uint32) *slot {
	for at := home(id); ; at++ {
		if s := &x.slots[at&uint32(len(x.slots)-1)]; s.id == id || s.next == 0 {
			return s
		}
	}
}

// Place returns that of a feature, or -1.
func (x Index) Place(id uint32) int { return int(x.slot(id).next) - 1 }

// Places returns the [Index.Place] of each feature, faster than one by one.
func (x Index) Places(ids []uint32) []int32 {
	// Without branches, this pass lets many slots come from memory at once. Most features are in their first slot.
	homes := make([]slot, len(ids))
	for i, id := range ids {
		homes[i] = x.slots[home(id)&uint32(len(x.slots)-1)]
	}
	places := make([]int32, len(ids))
	for i, s := range homes {
		if s.id != ids[i] {
			s = *x.slot(ids[i])
		}
		places[i] = s.next - 1
	}
	return places
}
