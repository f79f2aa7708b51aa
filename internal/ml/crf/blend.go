package crf

// Towards returns the model whose weights lie a share of the way, from 0 to 1, to those of another of the same labels.
func (m *Model) Towards(other *Model, share float32) *Model {
	transitions := make([]float32, len(m.transitions))
	for i, w := range m.transitions {
		transitions[i] = w + float32(share*(other.transitions[i]-w))
	}
	ids, weights := m.emissions.Towards(other.emissions, share).Weights()
	return compact(m.emissions.Classes(), ids, weights, transitions)
}
