package entities

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation"
	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
	"github.com/dossier-cti/dossier/internal/llm/ground"
	"github.com/dossier-cti/dossier/internal/llm/quiz"
)

// sameAs is the answer that confirms an alias.
const sameAs = "same-as"

// A link joins a member to another, or to another name for it.
type link struct {
	source, target *member
	alias          string
}

// checkLinks asks about each relation on which the model and Dossier differ, and each new alias.
func (r *reading) checkLinks(ctx context.Context, statements []statement) error {
	if !r.Relations {
		return nil
	}
	var questions, tests []question
	said := map[link]bool{}
	for _, s := range statements {
		l := link{source: r.called(s.Source), target: r.called(s.Target)}
		claim := fmt.Sprintf("%s %s %s", s.Source, s.Type, s.Target)
		switch {
		case l.source == nil || l.target == nil || l.source == l.target:
			r.session.SetAside("relation", claim, "it does not join two findings")
		case !slices.Contains(pair.Types(l.source.Kind, l.target.Kind), s.Type):
			r.session.SetAside("relation", claim, "STIX has no such relation between their types")
		case !said[l] && !slices.ContainsFunc(r.Report.Relations, l.is):
			questions = append(questions, r.aboutLink(l, s, claim)...)
			fallthrough
		default:
			said[l] = true
		}
	}
	for _, l := range r.aliases {
		if folded := (link{source: l.source, alias: ground.Fold(l.alias)}); !said[folded] && l.source.Kept() && !l.source.isCalled(l.alias) {
			questions, said[folded] = append(questions, r.aboutAlias(l)...), true
		}
	}
	for _, own := range r.Report.Relations {
		l := link{source: r.withID(own.Source), target: r.withID(own.Target)}
		if l.source == nil || l.target == nil || !l.target.Kind.IsThreat() {
			continue
		}
		passage, both := r.passage(l.source.Mentions, l.target.Mentions)
		q := question{Item: r.about(passage, r.written(l.source, passage), r.written(l.target, passage)), right: quiz.Picks{{}}}
		if !said[l] && own.Confidence < doubtful {
			q.settle = func(reply quiz.Reply) {
				if reply.Doubt == "" && len(reply.Picks) == 0 {
					own.SetAside = reasonDenied
					r.relations = append(r.relations, own)
				}
			}
			questions = append(questions, q)
		} else if both && own.Confidence >= doubtful {
			q.Expected = l.verbs()
			tests = append(tests, q)
		}
	}
	options := []string{sameAs}
	for _, verb := range verbs() {
		options = append(options, string(verb))
	}
	return r.check(ctx, quiz.Kind{Name: "check-relations", Options: options, Quoted: 1, Slips: 1, Odds: odds}, questions, tests)
}

func (l link) is(r intel.Relation) bool { return r.Source == l.source.ID && r.Target == l.target.ID }

// verbs returns the relations that the two kinds allow.
func (l link) verbs() (allowed []string) {
	for _, verb := range pair.Types(l.source.Kind, l.target.Kind) {
		allowed = append(allowed, string(verb))
	}
	return allowed
}

// called returns the kept member with a name, or nil.
func (r *reading) called(name string) *member {
	mentions := r.Narrative.Mentions(name)
	return cmp.Or(r.kept(func(m *member) bool { return m.isCalled(name) }), r.kept(func(m *member) bool { return m.standsAt(mentions) }))
}

func (r *reading) withID(id string) *member {
	return r.kept(func(m *member) bool { return m.ID == id })
}

func (r *reading) kept(matches func(*member) bool) *member {
	if i := slices.IndexFunc(r.members, func(m *member) bool { return m.Kept() && matches(m) }); i >= 0 {
		return r.members[i]
	}
	return nil
}

// passage returns the lines that have two things closest together, and whether that is one line. Where they are
// far apart it takes the second's line and the one before, as the first may be "the group" there.
func (r *reading) passage(first, second []intel.Span) (lines []intel.Span, both bool) {
	const near = 2
	from, to := -1, -1
	for _, b := range second {
		j, ok := r.Narrative.LineAt(b)
		if ok && to < 0 {
			from, to = j-near-1, j
		}
		for _, a := range first {
			// The title says less than any later sentence with both.
			if i, told := r.Narrative.LineAt(a); ok && told && (max(i-j, j-i) < to-from || i == j && to == 0) {
				from, to = min(i, j), max(i, j)
			}
		}
	}
	if to-from > near {
		from = max(to-1, 0)
		return r.Narrative.Lines[from : to+1], false
	}
	return r.Narrative.Lines[max(from, 0) : to+1], to >= 0 && from == to
}

// written returns a member's name as a passage has it, or else as the report first does. Its usual
// name may mean nothing to the model there, and may be the user's own, which is not the report's to send.
func (r *reading) written(m *member, passage []intel.Span) string {
	inPassage := func(mention intel.Span) bool {
		return slices.ContainsFunc(passage, func(line intel.Span) bool { return line.Contains(mention) })
	}
	return r.spelling(m.Mentions[max(slices.IndexFunc(m.Mentions, inPassage), 0)])
}

func (r *reading) about(passage []intel.Span, first, second string) (item quiz.Item) {
	for _, line := range passage {
		item.Passage += r.Doc.Slice(line) + " "
	}
	item.Question = fmt.Sprintf(`First: "%s". Second: "%s".`, first, second)
	return item
}

// claimed returns the question on a claim, if a passage could show it. A reply that is believed, is
// among the right ones and quotes the passage is accepted. Any other sets the claim aside.
func (r *reading) claimed(kind, claim string, passage []intel.Span, item quiz.Item, right []string, accept func(answer string, quote intel.Span)) []question {
	if len(passage) == 0 {
		r.session.SetAside(kind, claim, "no passage of the narrative joins the two names")
		return nil
	}
	item.Expected = right
	return []question{{Item: item, right: quiz.Picks{{Answer: right[0], Quote: item.Passage}}, settle: func(reply quiz.Reply) {
		if reply.Doubt != "" || !reply.Is(right...) {
			r.session.SetAside(kind, claim, cmp.Or(reply.Doubt, reasonUnconfirmed))
		} else if quote, ok := ground.New(r.Doc.Text, passage...).Quotation(reply.Picks[0].Quote); ok {
			accept(reply.Picks[0].Answer, quote)
		} else {
			r.session.SetAside(kind, claim, ground.NoQuote)
		}
	}}}
}

func (r *reading) aboutLink(l link, s statement, claim string) []question {
	passage, both := r.passage(l.source.Mentions, l.target.Mentions)
	// A lineage is another claim than a delivery, while the ways to deliver shade into each other.
	right := slices.DeleteFunc(l.verbs(), func(verb string) bool {
		return verb == string(s.Type) || (verb == string(intel.VariantOf)) != (s.Type == intel.VariantOf)
	})
	right = slices.Insert(right, 0, string(s.Type))
	return r.claimed("relation", claim, passage, r.about(passage, s.Source, s.Target), right, func(verb string, quote intel.Span) {
		firmness := intel.Implied
		if s.Firmness == intel.Likely || s.Firmness == intel.Possible {
			firmness = s.Firmness
		} else if both {
			firmness = intel.Stated
		}
		finding := intel.Finding{Method: intel.MethodLLM, Confidence: confidence, Evidence: []intel.Evidence{r.Doc.Cite(quote)}}
		r.relations = append(r.relations, relation.Link(l.source.ID, intel.RelationType(verb), l.target.ID, finding, firmness))
	})
}

// aboutAlias needs both names in one sentence, as a wrong alias merges two threats in other tools for good.
func (r *reading) aboutAlias(l link) []question {
	m, mentions, claim := l.source, r.mentions(l.alias), l.alias+" for "+l.source.Name
	switch {
	case len(mentions) == 0:
		r.session.SetAside("alias", claim, ground.NoName)
		return nil
	case r.called(l.alias) != nil || isFragment(l.alias) || r.ordinary(mentions):
		return nil
	}
	passage, both := r.passage(m.Mentions, mentions)
	if !both {
		passage = nil
	}
	return r.claimed("alias", claim, passage, r.about(passage, r.written(m, passage), l.alias), []string{sameAs}, func(string, intel.Span) {
		m.Aliases, m.changed = append(slices.Clip(m.Aliases), r.spelling(mentions[0])), true
	})
}
