package frame

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// things gives each name and victim its part in the frame.
func (s *sentence) things() bool {
	groups := map[string]int{}
	for i, t := range s.tokens {
		if t.class != name && t.class != victim {
			continue
		}
		c := Condition{Thing: t.thing}
		c.Verb, c.Role = s.governor(i)
		switch {
		case slices.ContainsFunc(s.tokens[:i], isExclusion):
			if !s.exclude(i, c) {
				return false
			}
		case t.class == name && t.thing.Senses[0].Kind == Tactic && s.hasOtherName(i):
			for _, sense := range t.thing.only(graph.Attack).Senses {
				s.Tactics = append(s.Tactics, sense.AttackID)
			}
		case t.class == name && t.thing.Senses[0].Kind == Tactic && s.Want.Has(Technique):
			s.Conditions = append(s.Conditions, Condition{Thing: t.thing.only(graph.Attack)})
		case t.class == name && c.Verb == Deliver && c.settle().Is(graph.Attack):
			// To use a technique is not to drop it.
			return false
		case t.class == name || s.Intent == Reports:
			// Everyone uses a tool, and none of them is behind it.
			if c.Thing = c.settle(); c.Verb == Behind && c.Role == Patient && c.Senses[0].Kind == string(intel.Tool) {
				return false
			}
			s.Conditions = append(s.Conditions, c)
		case s.isDoer(i) && c.Role == Agent && (c.Verb != Behind || s.Want != nil && !s.Want.Has(string(intel.Actor))):
			c.Nation = true
			s.Conditions = append(s.Conditions, c)
		case s.isOrigin(i, c):
			s.Conditions = append(s.Conditions, Condition{Thing: t.thing, Verb: Originate, Role: Patient})
		case s.Want.Has(string(intel.Country)) && t.thing.Is(string(intel.Region)):
			s.Among = append(s.Among, t.thing.Keys()...)
		case !s.isVictim(i, c):
			return false
		default:
			// "Poland and Germany" are alternatives, but "Polish banks" must both hold.
			family := t.thing.Senses[0].Keys[0].Family()
			if _, ok := groups[family]; !ok || (s.Closed || s.both) && !s.Either {
				groups[family], s.Victims = len(s.Victims), append(s.Victims, nil)
			}
			s.Victims[groups[family]] = append(s.Victims[groups[family]], t.thing.Keys()...)
		}
	}
	return s.alternatives()
}

// exclude adds a condition on a name that follows "but not". Without a verb of its own, it has the role of the name before.
func (s *sentence) exclude(at int, c Condition) bool {
	if s.at(at).class != name || s.Intent != Links || s.Closed || len(s.Conditions)+len(s.Victims) == 0 {
		return false
	}
	if n := len(s.Conditions); n > 0 && !slices.ContainsFunc(s.tokens[slices.IndexFunc(s.tokens, isExclusion):], func(t token) bool { return t.class == verb }) {
		c.Verb, c.Role = s.Conditions[n-1].Verb, s.Conditions[n-1].Role
	} else if !s.at(at-1).words.Is("or|and") && s.at(at-1).class != verb {
		return false
	}
	c.Thing, c.Excludes = c.settle(), true
	s.Conditions = append(s.Conditions, c)
	return true
}

func isExclusion(t token) bool { return t.class == exclusion }

// alternatives checks that each "or" stands between two of a sort, and reports whether the names are all alternatives or none are.
// A frame has no room for "Mimikatz and PsExec or AdFind", nor for "targets Ukraine or uses Mimikatz".
func (s *sentence) alternatives() bool {
	var or, and bool
	for i, t := range s.tokens {
		if isExclusion(t) {
			// Any of the names from here on excludes.
			break
		} else if t.class != conjunction {
			continue
		}
		next := i + 1
		for next < len(s.tokens) && s.at(next).class < noun {
			next++
		}
		switch a, b, either := s.at(i-1), s.at(next), t.words.Is("or|and or"); {
		case a.class < name || b.class < name:
		case a.class == name && b.class == name, s.Intent == Reports:
			or, and = or || either, and || !either
		case either && (a.class != b.class || !a.thing.Is(b.thing.Keys()[0].Family())):
			return false
		}
	}
	// The "or" of "Poland or Germany" does not reach the names.
	s.Either = or
	return !or || !and
}

func (s *sentence) hasOtherName(own int) bool {
	for i, t := range s.tokens {
		if i != own && t.class == name && t.thing.Senses[0].Kind != Tactic {
			return true
		}
	}
	return false
}

// governor returns the verb that a name goes with, which is the last before it or else the next, and its role there.
func (s *sentence) governor(at int) (Verb, Role) {
	if s.at(at-1).words.Is("with|via") && s.says(Target) && s.at(at-2).class != verb {
		return Use, Patient
	}
	last := s.at(len(s.tokens) - 1)
	if !s.hasVerb() && (last.words.Is("from") || s.at(0).words.Is("from")) {
		return Originate, Agent
	}
	v := at
	for v >= 0 && s.at(v).class != verb {
		v--
	}
	// A name after an auxiliary is the subject of what follows: "which victims did APT28 hit?".
	if next := slices.IndexFunc(s.tokens[at:], func(t token) bool { return t.class == verb }); next >= 0 && (v < 0 || s.at(at-1).class == auxiliary) {
		v = at + next
	}
	switch t := s.at(v); {
	case v < 0:
		return Link, AnyRole
	case t.verb == Link:
		return Link, AnyRole
	case t.role != AnyRole:
		return t.verb, t.role
	case at < v != s.passive(v):
		return t.verb, Agent
	default:
		return t.verb, Patient
	}
}

func (s *sentence) passive(v int) bool {
	t := s.at(v)
	if t.verb == Originate || t.verb == Vary || !t.words.EndsWith("hit|run|struck|carried out") && t.words[max(len(t.words)-3, 0):] != "ed " {
		return false
	}
	if s.at(v+1).words.Is("by") || t.words.Is("attributed") || t.verb == Use && s.at(v+1).words.Is("in|during|against") && s.at(v-1).class == noun {
		return true
	}
	for i := v - 1; i >= 0 && s.at(i).class != verb; i-- {
		if s.at(i).class == auxiliary {
			return s.at(i).words.Is("is|are|was|were|be|been|being|gets|got")
		}
	}
	return false
}

// isDoer reports whether a place stands for its attackers, who are not what is wanted: "what malware do Russian groups use?".
func (s *sentence) isDoer(at int) bool {
	before := s.at(at - 1).words
	return !s.Closed && s.hasVerb() && s.at(at).thing.Is(string(intel.Country)) && before.Is("do|does|did|has|have|by")
}

// isOrigin reports whether a place is where attackers are from: "Iranian groups", "China-linked actors", "groups from Russia".
func (s *sentence) isOrigin(at int, c Condition) bool {
	next := at + 1
	if s.at(next).words.Is("linked|nexus|aligned|affiliated|backed|sponsored|based") {
		next++
	}
	said := s.at(next).class == noun && s.at(next).want.Has(string(intel.Actor)) || s.at(at-1).words.Is("from")
	implied := c.Verb == Originate || c.Verb == Behind && c.Role == Agent || c.Verb == Link && (s.says(Link) || s.Closed || s.at(at-1).class == auxiliary) && !s.at(at-1).words.Is("in|against")
	return c.Is(string(intel.Country)) && (said || implied)
}

// isVictim reports whether a place, sector or system is said to be attacked.
func (s *sentence) isVictim(at int, c Condition) bool {
	for s.at(at-1).class == victim || s.at(at-1).class == conjunction {
		at--
	}
	return s.at(at-1).words.Is("against|in|on|across|within|throughout") || (c.Verb == Target || c.Verb == Exploit) && c.Role == Patient
}

// only returns the thing with its senses of some families alone.
func (t Thing) only(families ...string) Thing {
	var senses []profile.Sense
	for _, s := range t.Senses {
		if slices.Contains(families, s.Keys[0].Family()) {
			senses = append(senses, s)
		}
	}
	t.Senses = senses
	return t
}

// settle drops the senses that are not meant. "Cozy Bear" is an actor, though some also call its malware so.
func (c Condition) settle() Thing {
	t := c.Thing
	if used := t.only(graph.Software, graph.Attack, graph.Value); c.Role == Patient && c.Verb != Behind && used.Senses != nil {
		t = used
	} else if run := t.only(string(intel.Campaign), graph.Software); c.Role == Patient && run.Senses != nil {
		t = run
	}
	own := func(s profile.Sense) bool { return graph.Fold(s.Name) == graph.Fold(t.Name) }
	best := max(slices.IndexFunc(t.Senses, func(s profile.Sense) bool { return own(s) && s.AttackID != "" }), 0)
	senses := []profile.Sense{t.Senses[best]}
	for i, s := range t.Senses {
		if i != best && own(s) {
			senses = append(senses, s)
		}
	}
	t.Senses = senses
	return t
}
