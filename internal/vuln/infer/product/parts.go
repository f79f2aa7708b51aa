package product

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// withoutParts drops what the tagger took for a product for want of one: a component, or a common word.
func withoutParts(tokens []token.Token, mentions []Mention) []Mention {
	versioned := slices.ContainsFunc(tokens, isDotted)
	surest := 0.0
	for _, m := range mentions {
		surest = max(surest, m.Confidence)
	}
	opening := openingPart(tokens)
	return slices.DeleteFunc(mentions, func(m Mention) bool {
		r := runOf(tokens, m.Span)
		switch {
		case r.end <= opening:
			return true
		case r.end == r.first+1 && is(tokens, r.first, "on", "in", "the", "attacker", "vulnerability", "product", "affected"):
			return true
		case is(tokens, r.end, "module", "component", "subsystem", "function", "daemon"), is(tokens, r.first-1, "the") && is(tokens, r.end+1, "module"):
			return m.Confidence < unsure && (!versioned || m.Confidence < surest)
		}
		return false
	})
}

// openingPart returns where the place ends in "In the camera driver, there is a possible overflow", which is how phones' makers name a part.
func openingPart(tokens []token.Token) int {
	comma := slices.IndexFunc(tokens, func(t token.Token) bool { return t.Lower == "," || t.Kind == token.Number })
	if is(tokens, 0, "in") && is(tokens, comma, ",") && is(tokens, comma+1, "there") && is(tokens, comma+4, "possible") {
		return comma
	}
	return 0
}
