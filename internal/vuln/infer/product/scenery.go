package product

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// withoutScenery drops the names that only say what the product is, or what it is made for. They stand between
// it and its versions, and would take those. The mentions are in their order.
func withoutScenery(text string, tokens []token.Token, mentions []Mention) []Mention {
	return withoutHosts(tokens, withoutTagline(tokens, withoutDefinition(text, tokens, mentions)))
}

// withoutDefinition reads "Quillpost is a mail plugin for Ledger.", with which many advisories open.
func withoutDefinition(text string, tokens []token.Token, mentions []Mention) []Mention {
	const longest = 6
	verb := slices.IndexFunc(tokens, func(t token.Token) bool { return t.Lower == "is" })
	if verb < 1 || !is(tokens, verb+1, "a", "an", "the") || is(tokens, 0, "there", "this", "it", "in", "a", "an") {
		return mentions
	}
	end, opening := sentenceEnd(tokens), spanOf(tokens, run{0, verb})
	if end < verb || len(strings.Fields(text[:opening.End])) > longest || slices.ContainsFunc(tokens[:end], isDotted) {
		return mentions
	}
	if len(mentions) == 0 || mentions[0].Start >= opening.End {
		name := trim(tokens, run{int(bit(is(tokens, 0, "the"))), verb})
		if name.first == name.end {
			return mentions
		}
		mentions = slices.Insert(mentions, 0, Mention{Span: spanOf(tokens, name), Confidence: unsure})
	}
	// "Ledger Core is the heart of Ledger" names one product.
	own := prose.Key(text[:opening.End])
	return slices.DeleteFunc(mentions, func(m Mention) bool {
		return m.Start >= opening.End && m.End <= tokens[end-1].End && !strings.Contains(own, prose.Key(text[m.Start:m.End]))
	})
}

// withoutTagline keeps one name of "The Tidy Gallery – Photo Album and Slider plugin for WordPress".
func withoutTagline(tokens []token.Token, mentions []Mention) []Mention {
	for i, t := range tokens {
		if isDotted(t) || !is(tokens, 0, "the") {
			break
		}
		if is(tokens, i, "plugin", "theme") && (is(tokens, i-1, "wordpress") || is(tokens, i+1, "for") && is(tokens, i+2, "wordpress")) {
			named := len(mentions)
			for named > 0 && mentions[named-1].Start >= t.Start {
				named--
			}
			if named > 1 {
				return slices.Replace(mentions, 0, named, slices.MaxFunc(mentions[:named], func(a, b Mention) int { return cmp.Compare(a.Confidence, b.Confidence) }))
			}
		}
	}
	return mentions
}

// withoutHosts keeps the first name of "Quillpost add-on for Ledger, Relay and Gateway before 2.1".
func withoutHosts(tokens []token.Token, mentions []Mention) (kept []Mention) {
	const reach = 16
	for _, m := range mentions {
		if n := len(kept); n > 0 {
			between := run{runOf(tokens, kept[n-1].Span).end, runOf(tokens, m.Span).first}
			if between.end-between.first <= reach && namesHost(tokens, between) {
				continue
			}
		}
		kept = append(kept, m)
	}
	return kept
}

// namesHost reports whether the tokens between two names say that the first is made for the second.
func namesHost(tokens []token.Token, between run) bool {
	const reach = 5
	words := tokens[between.first:max(between.first, between.end)]
	at := slices.IndexFunc(words, func(t token.Token) bool { return t.Lower == "for" })
	if at < 0 || at > reach || is(tokens, between.end+1, "for") {
		return false
	}
	kind, hosts := words[:at], words[at+1:]
	// A second "for", a version or the end of a clause shows that another product has begun.
	return has(kind, "plugin", "extension", "module", "theme", "addon", "add", "app", "component", "package") && !has(kind, ",", "and") &&
		!has(hosts, "for") && !has(words, ";", ".", ":") && !slices.ContainsFunc(words, isDotted)
}

func has(tokens []token.Token, words ...string) bool {
	return slices.ContainsFunc(tokens, func(t token.Token) bool { return slices.Contains(words, t.Lower) })
}

func sentenceEnd(tokens []token.Token) int {
	for i := range tokens {
		if isFullStop(tokens[i:]) {
			return i
		}
	}
	return len(tokens)
}

func isDotted(t token.Token) bool { return t.Kind == token.Number && strings.Contains(t.Lower, ".") }
