package frame

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// A sentence is a question's tokens, and the frame so far. Each step reports whether the question can still have one.
type sentence struct {
	tokens []token
	Frame
	asks prose.Phrase
	// both says that victims of one sort are no alternatives.
	both bool
}

func (s *sentence) read() bool {
	s.opening()
	if !s.remarks() || !s.nouns() {
		return false
	}
	s.sightings()
	return s.things() && s.complete()
}

// at returns a token, or a filler past either end.
func (s *sentence) at(i int) token {
	if i < 0 || i >= len(s.tokens) {
		return token{words: " "}
	}
	return s.tokens[i]
}

func (s *sentence) hasVerb() bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return t.class == verb })
}

func (s *sentence) says(v Verb) bool {
	return slices.ContainsFunc(s.tokens, func(t token) bool { return t.class == verb && t.verb == v })
}

// opening finds the word that asks. Of "list who uses…", that is the second.
func (s *sentence) opening() {
	s.asks = " "
	for _, t := range s.tokens {
		if t.class == asker && (s.asks == " " || s.asks.Is("list|show|name|give|find")) {
			s.asks = t.words
		}
	}
	s.Counted = s.asks.Is("how many|number of|count")
	s.Closed = s.asks == " " && s.at(0).class == auxiliary
}

// remarks takes out what may stand anywhere: the period, the topic and "and how".
func (s *sentence) remarks() bool {
	if i := slices.IndexFunc(s.tokens, func(t token) bool { return t.words.Is("and how") }); i >= 0 {
		if s.How = true; i < len(s.tokens)-1 {
			return false
		}
		s.tokens = s.tokens[:i]
	}
	for _, t := range s.tokens {
		switch {
		case t.class == period && !s.Period.IsZero(), t.class == topic && s.Intent != Links && s.Intent != t.intent:
			return false
		case t.class == period:
			s.Period = t.period
		case t.class == topic:
			s.Intent, s.Single = t.intent, t.words.Is("report")
		case t.words.Is("or|and or"):
			s.Either = true
		case t.words.Is("both"):
			s.both = true
		}
	}
	s.tokens = slices.DeleteFunc(s.tokens, func(t token) bool { return t.class == period || t.words.Is("both") })
	return true
}

// sightings tells "have we seen Emotet?" from "has it been seen using…", in which "seen" says nothing.
func (s *sentence) sightings() {
	if s.Want != nil || slices.ContainsFunc(s.tokens, func(t token) bool { return t.class == verb && t.verb != mention }) {
		s.tokens = slices.DeleteFunc(s.tokens, func(t token) bool { return t.class == verb && t.verb == mention })
	} else if s.says(mention) && s.Intent == Links {
		s.Intent = Reports
	}
}

// nouns finds what is wanted, and takes out the nouns that only describe a name.
func (s *sentence) nouns() bool {
	for i := 0; i < len(s.tokens); i++ {
		if c := s.at(i).class; c != noun && c != label {
			continue
		}
		if s.describes(i) {
			s.tokens = slices.Delete(s.tokens, i, i+1)
			i--
			continue
		}
		t, before := s.at(i), s.at(i-1)
		switch {
		case t.class == label:
			return false
		case s.Want == nil:
			s.Want = t.want
		case before.class == noun && t.words.Is("family|families|strain|strains|address|addresses|server|servers|infrastructure|hash|hashes"):
			// The first of "IP addresses" says more.
		case before.class == noun && before.words.Is("c2|c c|cnc|apt|malware|threat"):
			s.Want = t.want
		case before.class == noun, before.class == conjunction && s.at(i-2).class == noun:
			s.Want, s.Single = slices.Concat(s.Want, t.want), false
			continue
		default:
			return false
		}
		s.Single = !t.words.EndsWith("malware|software|tooling|toolset|toolkit|arsenal|tradecraft|infrastructure|c2|c c|cnc") && t.words[len(t.words)-2] != 's'
	}
	return true
}

// describes reports whether a noun only says what the name beside it is. If so, it settles which thing the name means.
func (s *sentence) describes(i int) bool {
	t, before := s.at(i), s.at(i-1)
	if before.class == victim && t.want.Has(string(intel.Actor)) {
		return s.isDoer(i - 1)
	} else if before.class == victim {
		// "Energy companies" are victims, but "European countries" are what is wanted.
		return t.class == label || t.want.Has(string(intel.Organisation)) || t.want.Has(string(intel.System)) || t.words.Is("infrastructure|servers") ||
			t.want.Has(string(intel.Sector)) && before.thing.Is(string(intel.Sector)) || s.Want != nil && t.want.Has(string(intel.Country))
	}
	for _, beside := range []int{i - 1, i + 1} {
		if s.at(beside).class != name || before.class == asker {
			continue
		}
		thing := &s.tokens[beside].thing
		if fitting := thing.only(t.want.Families()...); fitting.Senses != nil {
			*thing = fitting
			return true
		}
		// Gangs and their malware go by one name.
		if thing.Is(Threats().Families()...) && (t.class == label || beside < i && t.words.Is("group|gang|crew|actor|actors|campaign")) {
			return true
		}
	}
	return false
}

// complete fills in what the question leaves unsaid.
func (s *sentence) complete() bool {
	if slices.ContainsFunc(s.tokens, isExclusion) != slices.ContainsFunc(s.Conditions, func(c Condition) bool { return c.Excludes }) {
		return false
	}
	if s.asksOfValues() {
		s.Closed, s.Intent = s.Closed && s.Intent == Reports && len(s.Conditions) == 1, Values
		return true
	}
	bare := !s.hasVerb() && s.Want == nil && len(s.Conditions) == 1 && len(s.Victims)+len(s.Tactics) == 0
	if s.Intent == Links && bare && !s.Closed && (s.asks == " " || s.asks.Is("what|whats|who")) && s.at(len(s.tokens)-1).class != preposition {
		s.Intent = Definition
	}
	// With "is" for its only verb, a question asks what a thing is, and not what it is linked to.
	if last := len(s.tokens) - 1; s.Intent == Links && !s.hasVerb() && s.at(last).class == name {
		switch {
		case s.Closed && last == 2 && len(s.Conditions) == 2:
			s.Intent = Names
		case !s.at(last-1).words.Is("is|was") || s.Want.Has(Tactic):
		case s.Want.Has(Technique) && s.at(last).thing.Is(graph.Attack):
			s.Intent, s.Want = Definition, nil
		default:
			return false
		}
	}
	// "Which group is also known as Nobelium?"
	if s.Intent == Names && s.Want != nil && s.Single {
		s.Intent, s.Want = Definition, nil
	}
	switch s.Intent {
	case Links:
		return s.completeLinks()
	case Reports:
		return s.Want == nil && len(s.Conditions) > 0 && !s.How && !s.asks.Is("who|how") && (!s.asks.Is("what") || s.at(1).class == topic) &&
			!slices.ContainsFunc(s.Conditions, func(c Condition) bool { return c.Verb != mention && c.Verb != Link })
	}
	if len(s.Conditions) == 0 || len(s.Victims)+len(s.Tactics) > 0 || !s.Period.IsZero() || s.How {
		return false
	}
	s.Subject, s.Conditions = &s.Conditions[0].Thing, s.Conditions[1:]
	switch s.Intent {
	case Names:
		s.Closed = s.Closed && len(s.Conditions) == 1
		return !s.hasVerb() && s.Want == nil && (s.Closed || len(s.Conditions) == 0)
	case Definition:
		s.Single, s.Closed = true, false
		return len(s.Conditions) == 0 && !s.hasVerb() && s.Want == nil && !s.Counted
	}
	s.Single, s.Closed = s.Intent == Severity, false
	return len(s.Conditions) == 0 && s.Subject.Is(string(intel.Vulnerability)) && !s.Counted && !s.Want.Has(string(intel.Actor))
}

// asksOfValues reports whether the question is "have we seen these?", "is this malicious?" or the values alone.
func (s *sentence) asksOfValues() bool {
	if len(s.Conditions) == 0 || slices.ContainsFunc(s.Conditions, func(c Condition) bool { return c.Value == nil }) {
		return false
	}
	if s.Want != nil || len(s.Victims) > 0 || !s.Period.IsZero() || s.How {
		return false
	} else if s.Intent == Reports {
		return s.asks == " " && (s.says(mention) || !s.hasVerb())
	}
	// Prose may say what a site or a file is, but has little to add to an address or a hash.
	kind := s.Conditions[0].Value.Kind
	told := s.Intent == Links && s.asks != " " && (kind == scan.Domain || kind == scan.FileName)
	return slices.Contains([]Intent{Links, Definition, Severity}, s.Intent) && !told && !s.hasVerb() && s.at(len(s.tokens)-1).class != preposition &&
		(s.asks == " " || s.asks.Is("what|whats|who")) && (!s.Closed || len(s.Conditions) == 1)
}

func (s *sentence) completeLinks() bool {
	if len(s.Conditions)+len(s.Victims) == 0 || s.at(len(s.tokens)-1).words.Is("for|as|on|about") {
		return false
	}
	if s.Closed = s.Closed && s.Want == nil; s.Closed {
		return s.completeClosed()
	}
	// Of "what does APT28 use Mimikatz for?", the graph has both ends and not the answer.
	for _, a := range s.Conditions {
		if a.Role == Agent && slices.ContainsFunc(s.Conditions, func(b Condition) bool { return b.Role == Patient && b.Verb == a.Verb }) {
			return false
		}
	}
	first := Condition{Verb: Target, Role: Patient}
	if len(s.Conditions) > 0 {
		first = s.Conditions[0]
	}
	switch {
	case s.Want != nil:
		if s.asks.Is("how|where") {
			return false
		}
	case s.Counted && first.Verb != Vary && first.Verb != Refine:
		return false
	case len(s.Tactics) > 0:
		s.Want = Want{Technique}
	case s.asks.Is("how") && first.Verb != Mitigate:
		return false
	case s.asks.Is("where") && (first.Role != Agent || first.Verb != Target && first.Verb != Originate):
		return false
	case s.asks.Is("where"):
		s.Want, s.Single = places(), first.Verb == Originate
	default:
		s.Want = usualWant(s.asks.Is("who|whom|whose"), first.Verb, first.Role)
		s.Anyone = s.asks.Is("who") && len(s.Conditions) == 0
		s.Single = first.Verb == Behind && first.Role == Patient
	}
	// A technique may serve several tactics, which are no rivals.
	s.Single = s.Single && !s.Want.Has(Tactic)
	// Reports count their victims in prose, and name few of them.
	return s.Want != nil && (len(s.Tactics) == 0 || s.Want.Has(Technique) || s.Want.Has(string(intel.Malware)) && !s.Single) && (!s.Counted || !s.Want.Has(string(intel.Organisation)))
}

// completeClosed makes the doer the only answer that is looked for. Any will do for "is CVE-2021-44228 exploited?".
func (s *sentence) completeClosed() bool {
	s.Want, s.Single = Threats(), true
	i := slices.IndexFunc(s.Conditions, func(c Condition) bool { return c.Role != Patient })
	if i < 0 && len(s.Conditions) == 2 && s.Conditions[0].Verb == Originate != (s.Conditions[1].Verb == Originate) {
		i = slices.IndexFunc(s.Conditions, func(c Condition) bool { return c.Verb != Originate })
	}
	if i >= 0 {
		subject := s.Conditions[i].Thing
		s.Conditions, s.Among, s.Want = slices.Delete(s.Conditions, i, i+1), subject.Keys(), nil
		for _, sense := range subject.Senses {
			s.Want = append(s.Want, sense.Kind)
		}
		if subject.Is(Software().Families()...) {
			s.Want = append(s.Want, Software()...)
		}
	}
	return len(s.Conditions)+len(s.Victims) > 0 && len(s.Tactics) == 0 && !s.How && (s.hasVerb() || s.Conditions != nil && len(s.Victims) == 0 && s.Conditions[0].Verb == Originate)
}
