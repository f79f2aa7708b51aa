package entity

// Towards returns the model whose weights lie a share of the way, from 0 to 1, to another's.
func (m *Model) Towards(other *Model, share float32) *Model {
	return &Model{
		m.Tagger.Towards(other.Tagger, share), m.Kinds.Towards(other.Kinds, share), m.Pairs.Towards(other.Pairs, share),
		m.Relevance.Towards(other.Relevance, share), m.References.Towards(other.References, share),
	}
}
