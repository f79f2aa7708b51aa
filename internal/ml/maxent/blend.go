package maxent

import "slices"

// Towards returns the model whose weights lie a share of the way, from 0 to 1, to those of another of the same classes.
func (m *Model) Towards(other *Model, share float32) *Model {
	ids := slices.Clone(m.ids)
	for _, id := range other.ids {
		if m.row(id) == 0 {
			ids = append(ids, id)
		}
	}
	blend := NewModel(m.classes, ids, make([]float32, (len(ids)+1)*m.classes))
	for i, w := range m.weights {
		blend.weights[i] = (1 - share) * w
	}
	for i, w := range other.weights {
		row := 0
		if i >= m.classes {
			row = blend.row(other.ids[i/m.classes-1])
		}
		blend.weights[row*m.classes+i%m.classes] += float32(share * w)
	}
	return blend
}
