package bagnet

import "math/bits"

// maxRows bounds the features that a network knows.
const maxRows = 1 << 18

// An index gives each known feature a row. Features are hashes already, so a plain open table beats a map, to build and to search.
type index struct {
	ids   []uint32
	slots []slot
}

// A slot holds one more than the row, so that an empty one is zero.
type slot struct {
	id   uint32
	next int32
}

func newIndex(ids []uint32) index {
	x := index{ids, make([]slot, 2<<bits.Len(uint(len(ids))))}
	for row, id := range ids {
		*x.slot(id) = slot{id, int32(row + 1)}
	}
	return x
}

// home is where the search for a feature starts.
func home(id uint32) uint32 { return id ^ id>>15 }

func (x index) slot(id uint32) *slot {
	for at := home(id); ; at++ {
		if s := &x.slots[at&uint32(len(x.slots)-1)]; s.id == id || s.next == 0 {
			return s
		}
	}
}

// find returns the rows of the known features, each once, and where among the features each first stood.
func (x index) find(features []uint32) (rows, places []int32) {
	var seen [maxRows / 64]uint64
	both := make([]int32, 2*len(features))
	rows, places = both[:0:len(features)], both[len(features):len(features)]
	// Without branches, this pass lets many slots come from memory at once. Most features are in their first slot.
	homes := make([]slot, len(features))
	for place, id := range features {
		homes[place] = x.slots[home(id)&uint32(len(x.slots)-1)]
	}
	for place, s := range homes {
		if s.id != features[place] {
			s = *x.slot(features[place])
		}
		if row := s.next - 1; row >= 0 && seen[row/64]&(1<<(row%64)) == 0 {
			seen[row/64] |= 1 << (row % 64)
			rows, places = append(rows, row), append(places, int32(place))
		}
	}
	return rows, places
}
