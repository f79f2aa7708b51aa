package relation

import "github.com/dossier-cti/dossier/internal/extract/victim"

// Towards returns the model whose weights lie a share of the way, from 0 to 1, to another's.
func (m *Model) Towards(other *Model, share float32) *Model {
	return &Model{
		victim.Model{Mention: m.Victims.Mention.Towards(other.Victims.Mention, share), Verdict: m.Victims.Verdict.Towards(other.Victims.Verdict, share)},
		m.Statement.Towards(other.Statement, share), m.Pair.Towards(other.Pair, share), m.Verb.Towards(other.Verb, share),
		m.Hedge.Towards(other.Hedge, share), m.Owner.Towards(other.Owner, share),
	}
}
