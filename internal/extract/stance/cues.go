package stance

import "github.com/dossier-cti/dossier/internal/prose"

// The cues that the judges of threats, victims and relations share.
const (
	// Posing leads up to whom an attacker only pretends to be.
	Posing prose.Cues = "pose as|poses as|posed as|posing as|impersonat*|masquerad*|pretend*|purport*|disguised as|to come from|mimic*"
	// Likening leads up to a threat that is only a comparison.
	Likening prose.Cues = "unlike|similar to|similarly to|compared to|compared with|as with|resembl*|reminiscent of|much like|just like|confused with|akin to"
	// Helping follows an organisation that only investigated.
	Helping prose.Cues = "helped|assisted|contributed|analysed|analyzed"
)
