package entities

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/llm/ground"
	"github.com/dossier-cti/dossier/internal/llm/quiz"
)

// roles returns the answers that confirm an entity of a kind, or nil if the model is not asked about that kind.
func roles(kind intel.EntityKind) []string {
	switch kind {
	case intel.Malware, intel.Tool:
		return []string{"malware", "tool"}
	case intel.Actor, intel.Campaign:
		return []string{string(kind)}
	case intel.Country, intel.Sector, intel.Organisation:
		return []string{"victim"}
	}
	return nil
}

// unconfirmed marks a new member until the check has passed it.
const unconfirmed = "unconfirmed"

// place finds the member that a name means, or makes one, and marks it as named.
func (r *reading) place(n name) {
	e, mentions, reason := r.identify(n)
	if reason != "" {
		r.session.SetAside(string(n.Kind), n.Name, reason)
		return
	}
	m := r.known(e, mentions)
	for _, alias := range n.Aliases {
		if other := r.known(intel.Entity{Kind: e.Kind, Name: alias}, nil); m == nil && e.Kind.IsThreat() && other != nil && other.Kept() && other.Kind == e.Kind {
			m = other
		}
	}
	if m == nil {
		e.SetAside = unconfirmed
		m = &member{Found: entity.Mentioned(r.Doc, e, mentions)}
		r.members = append(r.members, m)
	}
	if m.named = true; m.Kind.IsThreat() {
		for _, alias := range slices.Concat([]string{n.Name}, n.Aliases[:min(len(n.Aliases), mostItems)]) {
			r.aliases = append(r.aliases, link{source: m, alias: alias})
		}
	}
}

// mentions returns where a name stands in the narrative, other than in an address or a path.
func (r *reading) mentions(name string) []intel.Span {
	return slices.DeleteFunc(r.Narrative.Mentions(name), r.InValue)
}

// identify makes an entity of a name as the text and the catalogue spell it, or gives the reason why it is none.
func (r *reading) identify(n name) (e intel.Entity, mentions []intel.Span, reason string) {
	if roles(n.Kind) == nil {
		return e, nil, "the type was not asked for"
	}
	mentions = r.mentions(n.Name)
	if e.Kind = n.Kind; n.Kind == intel.Country || n.Kind == intel.Sector {
		e.Name, e.Code = r.term(n)
		switch {
		case len(mentions) == 0 && r.known(e, nil) == nil:
			reason = ground.NoName
		case e.Code == "":
			reason = "it is no known " + string(n.Kind)
		}
		return e, mentions, reason
	}
	if len(mentions) == 0 {
		return e, nil, ground.NoName
	}
	e.Name = r.spelling(mentions[0])
	entries, _ := r.Catalog.Names().Get(e.Name)
	i := slices.IndexFunc(entries, func(entry *catalog.Entry) bool { return slices.Equal(roles(entry.Kind), roles(n.Kind)) })
	switch {
	case i >= 0 && entries[i].Own:
		e.Name, e.Kind = entries[i].Names[0], entries[i].Kind
	case isFragment(e.Name):
		return e, nil, "it is a number, a path or a piece of text, not a name"
	case r.ordinary(mentions):
		return e, nil, "it is an ordinary word, not a name"
	case i >= 0:
		if ref, ok := r.Catalog.Attack().Ref(entries[i].AttackID); ok {
			e.Attack, e.Kind = &ref, entries[i].Kind
		}
	}
	return e, mentions, ""
}

func (r *reading) spelling(mention intel.Span) string {
	return strings.Join(strings.Fields(r.Doc.Slice(mention)), " ")
}

func isFragment(name string) bool {
	return utf8.RuneCountInString(name) > longestName || !strings.ContainsFunc(name, unicode.IsLetter) || strings.ContainsAny(name, `[]\`) || strings.Contains(name, "://")
}

// ordinary reports whether a name is a common product's, or the text has it mostly as everyday words. A heading gives any word a capital.
func (r *reading) ordinary(mentions []intel.Span) bool {
	balance := 0
	for _, mention := range mentions {
		words := strings.Fields(r.Doc.Slice(mention))
		// A capital at the start of a sentence tells nothing either way.
		line, _ := r.Narrative.LineAt(mention)
		opens := r.Narrative.Lines[line].Start == mention.Start
		if opens {
			words[0] = strings.ToLower(words[0])
		}
		if slices.ContainsFunc(words, func(word string) bool { return !r.Catalog.OrdinaryWord(word) }) {
			balance++
		} else if !opens {
			balance--
		}
	}
	return balance <= 0 || r.Catalog.Commonplace(ground.Fold(r.Doc.Slice(mentions[0])))
}

// term returns the name and code of a country or sector. The text's own word counts before the model's translation.
func (r *reading) term(n name) (name, code string) {
	for _, word := range []string{n.Name, n.English} {
		if place, ok := r.Catalog.Places().Get(word); ok && n.Kind == intel.Country {
			return place.Name, place.Code
		} else if sector, ok := r.Catalog.Sector(word); ok && n.Kind == intel.Sector {
			return sector.Name, sector.Code
		}
	}
	return "", ""
}

// known returns the member that is an entity already: by its code, by a name, or by standing in the same place.
// Where Dossier keeps that name as another kind of threat, its own verdict stands.
func (r *reading) known(e intel.Entity, mentions []intel.Span) *member {
	coded := e.Kind == intel.Country || e.Kind == intel.Sector
	var rival *member
	for _, m := range r.members {
		switch {
		case coded || m.Code != "" || roles(m.Kind) == nil:
			if coded && m.Kind == e.Kind && m.Code == e.Code {
				return m
			}
		case !m.isCalled(e.Name) && !m.standsAt(mentions):
		case slices.Equal(roles(m.Kind), roles(e.Kind)):
			return m
		case m.Kept():
			rival = m
		}
	}
	return rival
}

func (m *member) isCalled(name string) bool {
	return slices.ContainsFunc(append([]string{m.Name}, m.Aliases...), func(own string) bool { return ground.Fold(own) == ground.Fold(name) })
}

// standsAt takes "the Heron backdoor" for "Heron". A longer name that was set aside may just be cut wrongly, and is not taken.
func (m *member) standsAt(mentions []intel.Span) bool {
	return len(mentions) > 0 && slices.ContainsFunc(m.Mentions, func(own intel.Span) bool {
		return mentions[0].Contains(own) || m.Kept() && mentions[0].Overlaps(own)
	})
}

// checkNames asks about each entity on which the model and Dossier differ.
func (r *reading) checkNames(ctx context.Context) error {
	var questions, tests []question
	for _, m := range r.members {
		right := roles(m.Kind)
		q := question{Item: r.aboutName(m)}
		if right == nil || q.Passage == "" {
			continue
		}
		q.right = quiz.Picks{{Answer: right[0]}}
		switch {
		case m.named && !m.Kept():
			q.Expected, q.settle = right, func(reply quiz.Reply) { r.confirm(m, reply) }
			questions = append(questions, q)
		case !m.named && m.Kept() && m.Confidence < doubtful && m.Method != "own-name":
			q.settle = func(reply quiz.Reply) {
				if reply.Doubt == "" && reply.Is("background", "other") {
					m.SetAside, m.changed = reasonDenied, true
				}
			}
			questions = append(questions, q)
		case m.Kept() && m.Confidence >= sure:
			q.Expected = right
			tests = append(tests, q)
		}
	}
	options := []string{"malware", "tool", "actor", "campaign", "victim", "background", "other"}
	return r.check(ctx, quiz.Kind{Name: "check-names", Options: options, Slips: 1, Odds: odds}, questions, tests)
}

func (r *reading) confirm(m *member, reply quiz.Reply) {
	if reply.Doubt != "" || !reply.Is(roles(m.Kind)...) {
		r.session.SetAside(string(m.Kind), m.Name, cmp.Or(reply.Doubt, reasonUnconfirmed))
		return
	}
	m.SetAside, m.Method, m.Confidence, m.changed = "", intel.MethodLLM, confidence, true
}

// aboutName shows a member's first passages. It has none if the narrative does not name it.
func (r *reading) aboutName(m *member) (item quiz.Item) {
	const most = 2
	var quotes []string
	for _, e := range m.Evidence {
		if _, told := r.Narrative.LineAt(e.Match); !told || len(quotes) == most || slices.Contains(quotes, e.Quote) {
			continue
		}
		if quotes = append(quotes, e.Quote); item.Question != "" {
			continue
		}
		item.Question = fmt.Sprintf(`What is "%s"?`, r.spelling(e.Match))
		if m.Code != "" && !m.isCalled(r.spelling(e.Match)) {
			item.Question = fmt.Sprintf(`What is "%s" (%s)?`, r.spelling(e.Match), m.Name)
		}
	}
	item.Passage = strings.Join(quotes, " … ")
	return item
}
