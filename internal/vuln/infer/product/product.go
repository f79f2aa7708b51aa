// Package product finds the affected products and their vendors in a CVE's description, with a conditional random field.
package product

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/crf"
	"github.com/dossier-cti/dossier/internal/ml/wire"
	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// The labels of tokens. That of a name's later tokens follows that of its first.
const (
	outside = iota
	productFirst
	productLater
	vendorFirst
	vendorLater
	labelCount
)

// maxTagged bounds the tokens that are tagged.
const maxTagged = 400

// leastChance is that of the weakest mention, and below unsure one is more likely wrong than right.
const leastChance, unsure = 0.05, 0.5

// A Model is safe for concurrent use.
type Model struct {
	known  names
	tagger *crf.Model
}

// A Mention is one place where a product is named.
type Mention struct {
	intel.Span
	// Vendor is where its vendor is named, or empty.
	Vendor     intel.Span
	Confidence float64
}

// Find returns the mentions in a text, in their order.
func (m *Model) Find(text string, tokens []token.Token) []Mention {
	all := tokens
	tokens = tokens[:min(len(tokens), maxTagged)]
	path, chances := m.tagger.Decode(features(text, tokens, m.known))
	products, vendors := named(path, productFirst), named(path, vendorFirst)
	if len(products) == 0 {
		products = likeliest(tokens, chances)
	}
	var mentions []Mention
	for _, r := range products {
		mention := Mention{Confidence: chanceOf(r, chances)}
		owner, r := splitRepository(tokens, trim(tokens, r))
		if r.first == r.end {
			continue
		}
		mention.Span = spanOf(tokens, r)
		// The vendor is the last one named before the product, or else the first after it.
		for i, v := range vendors {
			if v = trim(tokens, v); v.first < v.end && (i == 0 || v.end <= r.first) {
				mention.Vendor = spanOf(tokens, v)
			}
		}
		if owner.first < owner.end {
			mention.Vendor = spanOf(tokens, owner)
		}
		mentions = append(mentions, mention)
	}
	if mentions = withoutParts(tokens, mentions); len(mentions) > 0 {
		mentions = append(mentions, siblings(text, tokens, path, mentions)...)
	}
	return mended(text, all, mentions)
}

// mended adds and drops mentions by rule, so that the last name before some versions is the product that has them.
func mended(text string, tokens []token.Token, mentions []Mention) []Mention {
	if len(mentions) > 0 {
		mentions = append(mentions, newList(text, tokens, mentions).rest()...)
		mentions = withRepeats(text, tokens, append(mentions, headings(text, tokens, mentions)...))
		slices.SortFunc(mentions, func(a, b Mention) int { return a.Start - b.Start })
	}
	return withoutScenery(text, tokens, mentions)
}

// named returns the runs of a path that are names of one kind.
func named(path []int, first int) (found []run) {
	for i, label := range path {
		switch n := len(found); {
		case label == first+1 && n > 0 && found[n-1].end == i:
			found[n-1].end++
		case label == first || label == first+1:
			found = append(found, run{i, i + 1})
		}
	}
	return found
}

// splitRepository divides "owner/name" where it follows the word "repository".
func splitRepository(tokens []token.Token, r run) (owner, name run) {
	slash := r.first + slices.IndexFunc(tokens[r.first:r.end], func(t token.Token) bool { return t.Lower == "/" })
	if slash <= r.first || r.first == 0 || tokens[r.first-1].Lower != "repository" {
		return run{}, r
	}
	return run{r.first, slash}, run{slash + 1, r.end}
}

// trim drops a bracket that the run leaves open, and marks and versions at its ends.
func trim(tokens []token.Token, r run) run {
	for i := r.end - 1; i > r.first && (tokens[i].Lower != ")" || i == r.end-1); i-- {
		if tokens[i].Lower == "(" {
			r.end = i
		}
	}
	for r.first < r.end && (tokens[r.end-1].Kind == token.Mark || isVersion(tokens[r.end-1])) {
		r.end--
	}
	for r.first < r.end && tokens[r.first].Kind == token.Mark {
		r.first++
	}
	return r
}

func isVersion(t token.Token) bool {
	return t.Kind == token.Number && t.Lower[0] == 'v' && (strings.Contains(t.Lower, ".") || len(t.Lower) == len("v2302") && strings.HasPrefix(t.Lower, "v2"))
}

// chanceOf is the chance of the least likely thing that must hold for a run to be exactly a product's name.
func chanceOf(r run, chances [][]float64) float64 {
	chance := chances[r.first][productFirst]
	for _, p := range chances[r.first+1 : r.end] {
		chance = min(chance, p[productLater])
	}
	if r.end < len(chances) {
		chance = min(chance, 1-chances[r.end][productLater])
	}
	return chance
}

// likeliest returns the best candidate, if there is a fair one. Rivals can keep each other off the best path.
func likeliest(tokens []token.Token, chances [][]float64) (found []run) {
	best := leastChance
	for r := range runs(tokens) {
		if chance := chanceOf(r, chances); chance > best && !continues(tokens[r.end:]) {
			best, found = chance, append(found[:0], r)
		}
	}
	return found
}

// continues reports whether the tokens go on with an identifier, as "_wsgi" does after "mod".
func continues(rest []token.Token) bool {
	return len(rest) > 1 && rest[0].Joined && rest[1].Joined && rest[1].Kind == token.Word && rest[0].IsMark("-_.")
}

// Append adds the model to a weights file.
func (m *Model) Append(data []byte) []byte { return m.tagger.Append(m.known.append(data)) }

// Read reads what [Model.Append] wrote. The result is of use only if r closes without error.
func Read(r *wire.Reader) *Model { return &Model{readNames(r), crf.Read(r, labelCount)} }
