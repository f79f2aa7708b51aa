package frame

import (
	"context"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/answer/words"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/nickname"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// A lexer divides a question into tokens.
type lexer struct {
	Parser
	text string
	// words leaves out the signs.
	words      []words.Word
	vocabulary []entry
	// attackNames holds the folded names of ATT&CK's tactics, techniques and mitigations.
	attackNames map[string]bool
}

// lex returns nothing if a word is neither in the vocabulary nor part of a name or a date.
func (p Parser) lex(ctx context.Context, q *question.Question) (tokens []token, err error) {
	l := lexer{Parser: p, text: q.Text, vocabulary: vocabulary(), attackNames: map[string]bool{}}
	l.words = slices.DeleteFunc(slices.Clone(q.Words), func(w words.Word) bool { return w.Stem == "" })
	for _, ref := range p.Catalog.Attack().Refs() {
		l.attackNames[graph.Fold(ref.Name)] = true
	}
	for name := range p.Catalog.Attack().OldNames() {
		l.attackNames[graph.Fold(name)] = true
	}
	for at := 0; at < len(l.words); {
		t, n := l.period(at)
		if n == 0 {
			t, n = l.known(at)
		}
		// "Who is" must not be taken for the technique WHOIS.
		if t.class != period && t.class != asker {
			if named, length, err := l.name(ctx, at, n); err != nil {
				return nil, err
			} else if length > 0 {
				t, n = named, length
			}
		}
		if n == 0 {
			return nil, nil
		}
		t.words = prose.NewPhrase(l.slice(at, n))
		if at += n; t.class != filler || t.words.Is("s|its|their|both") {
			tokens = append(tokens, t)
		}
	}
	return tokens, nil
}

// slice returns some words as they were typed, or "" if there are not so many.
func (l lexer) slice(at, n int) string {
	if at+n > len(l.words) {
		return ""
	}
	return l.text[l.words[at].Start:l.words[at+n-1].End]
}

// known returns the longest phrase of the vocabulary at a word.
func (l lexer) known(at int) (token, int) {
	const longest = 5
	for n := min(longest, len(l.words)-at); n > 0 && l.words[at].Value == nil; n-- {
		phrase := prose.NewPhrase(l.slice(at, n))
		for _, e := range l.vocabulary {
			if l.words[at+n-1].Value == nil && phrase.Is(e.cues) {
				return e.token, n
			}
		}
	}
	return token{}, 0
}

// name returns the longest name at a word, if it is longer than some words.
func (l lexer) name(ctx context.Context, at, beyond int) (token, int, error) {
	if l.words[at].Value != nil {
		return l.value(ctx, at)
	}
	const longest = 9
	for n := min(longest, len(l.words)-at); n > beyond; n-- {
		text := l.slice(at, n)
		// "Who hit us?" is not about a country.
		if t, ok := l.victim(text); ok && (text != "us" || at == 0 || at+1 < len(l.words) && !l.is(at+1, "in|since|last|this|and") || l.is(at-1, "the")) {
			return t, n, nil
		}
		if at+n == len(l.words) && prose.NewPhrase(text).Is("get in|break in") {
			text = "Initial Access"
		}
		if !l.attackNames[graph.Fold(text)] && !l.mayBeName(at, n) {
			continue
		}
		senses, err := l.Names.Senses(ctx, text)
		if err != nil {
			return token{}, 0, err
		}
		if ids := nickname.CVEs(text); ids != nil {
			senses = vulnerability(ids, Thing{Senses: senses}.Keys())
		}
		if t := (token{class: name, thing: Thing{Name: text, Senses: senses}}); len(senses) > 0 {
			if senses[0].Kind == string(intel.Organisation) {
				t.class = victim
			}
			return t, n, nil
		}
	}
	return token{}, 0, nil
}

// mayBeName reports whether some words are worth looking up. Some minor malware bears
// almost any name, so one that the catalogue lists must still not be plain grammar.
func (l lexer) mayBeName(at, n int) bool {
	const longestUnlisted = 4
	_, listed := l.Catalog.Names().Get(l.slice(at, n))
	if !listed && n > longestUnlisted {
		return false
	}
	unknown := false
	for i := at; i < at+n; i++ {
		switch t, length := l.known(i); {
		case length == 0:
			unknown = true
		case !listed && t.class != noun && t.class != label, i == at && t.class != filler && t.class < verb:
			return false
		}
	}
	return unknown
}

// value returns an address, hash, file or CVE, which is a thing even if no report has it.
func (l lexer) value(ctx context.Context, at int) (token, int, error) {
	m, n := l.words[at].Value, 1
	for at+n < len(l.words) && l.words[at+n].Start < m.End {
		n++
	}
	// A log gives a host with its port.
	if port := l.slice(at+n, 1); m.Host != "" && port != "" && strings.Trim(port, "0123456789") == "" && strings.Trim(l.text[m.End:l.words[at+n].Start], "[]") == ":" {
		n++
	}
	thing := Thing{Name: l.text[m.Start:m.End]}
	senses, err := l.Names.Senses(ctx, thing.Name)
	if m.Kind == scan.CVE {
		senses = vulnerability([]string{m.Value}, nil)
	} else if len(senses) == 0 {
		senses = []profile.Sense{{Node: intel.Node{Name: m.Value}, Keys: []graph.Key{graph.Observed(m.Value)}}}
	}
	if thing.Senses = senses; len(senses) == 1 && thing.Is(graph.Value) {
		thing.Value = m
	}
	return token{class: name, thing: thing}, n, err
}

// vulnerability returns the one sense of some CVEs, and of other nodes that reports have for them.
func vulnerability(ids []string, others []graph.Key) []profile.Sense {
	sense := profile.Sense{Node: intel.Node{Kind: string(intel.Vulnerability), Name: ids[0]}}
	for _, id := range ids {
		sense.Keys = append(sense.Keys, graph.Named(intel.Vulnerability, id))
	}
	sense.Keys = append(sense.Keys, others...)
	return []profile.Sense{sense}
}

// victim returns the country, region, sector or system that a text is.
func (l lexer) victim(text string) (token, bool) {
	t := token{class: victim, thing: Thing{Name: text}}
	add := func(kind intel.EntityKind, names ...string) {
		for _, name := range names {
			t.thing.Senses = append(t.thing.Senses, profile.Sense{Node: intel.Node{Kind: string(kind), Name: name}, Keys: []graph.Key{graph.Named(kind, name)}})
		}
	}
	if place, ok := l.Catalog.Places().Get(text); ok {
		add(intel.Country, place.Name)
	} else if _, ok := l.Catalog.Regions().Get(text); ok || graph.Fold(text) == "nato" {
		regions, countries := l.Catalog.Within(text)
		add(intel.Country, countries...)
		add(intel.Region, regions...)
	} else if sector, ok := l.Catalog.Sectors().Get(text); ok {
		add(intel.Sector, sector.Name)
	} else if system, ok := l.Catalog.Systems().Get(text); ok && !l.attackNames[graph.Fold(text)] {
		add(intel.System, system)
	}
	return t, len(t.thing.Senses) > 0
}
