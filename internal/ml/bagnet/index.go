package bagnet

import "github.com/dossier-cti/dossier/internal/ml/sparse"

// maxRows bounds the features that a network knows.
const maxRows = 1 << 18

// An index gives each known feature a row.
type index struct {
	ids  []uint32
	rows sparse.Index
}

func newIndex(ids []uint32) index { return index{ids, sparse.NewIndex(ids)} }

// find returns the rows of the known features, each once, and where among the features each first stood.
func (x index) find(features []uint32) (rows, places []int32) {
	var seen [maxRows / 64]uint64
	all := x.rows.Places(features)
	rows, places = all[:0], make([]int32, 0, len(features))
	for place, row := range all {
		if row >= 0 && seen[row/64]&(1<<(row%64)) == 0 {
			seen[row/64] |= 1 << (row % 64)
			rows, places = append(rows, row), append(places, int32(place))
		}
	}
	return rows, places
}
