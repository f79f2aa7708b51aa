package mention

import "slices"

// Introduces reports whether the words before a token lead up to a name: "dubbed", "tracked as".
func (t *Text) Introduces(i int) bool {
	before := t.Near(i, -1)
	return before.Class == NamingVerb || before.Text == "as" && (t.Near(i, -2).Class == NamingVerb || t.Near(i, -3).Class == NamingVerb)
}

// definition returns the class of the noun by which the sentence says what a name is, if it does:
// "a backdoor dubbed X", "the function named X", "X, a threat actor", "X is a new loader" and "X and Y are groups".
func (t *Text) definition(r Range) Class {
	const reach = 8
	if t.Introduces(r.First) {
		for n := 2; n <= reach; n++ {
			if class := t.Near(r.First, -n).Class; class.isNoun() {
				return class
			}
		}
	}
	at := t.pastOtherNames(r)
	switch verb := t.Near(r.End-1, at).Text; {
	case verb == "is" || verb == "was":
		at++
	case verb == "and" && t.Near(r.End-1, at+2).Text == "are":
		return t.headNoun(r.End+at+1, reach/2)
	case verb == "are" && t.Near(r.First, -1).Text == "and":
		return t.headNoun(r.End+at-1, reach/2)
	case at > 1 || t.Gap(r.End) == " " || t.Gap(r.End) == "|":
		return ""
	}
	if article := t.Near(r.End-1, at).Text; article != "a" && article != "an" {
		return ""
	}
	return t.headNoun(r.End-1+at, reach-2)
}

// pastOtherNames returns how far after a name its sentence goes on: at the next word, or at the "is" of "X, also known as Y, is".
func (t *Text) pastOtherNames(r Range) int {
	const reach = 12
	if t.Gap(r.End) == " " || t.Near(r.End-1, 1).Class != NamingVerb && t.Near(r.End-1, 2).Class != NamingVerb {
		return 1
	}
	for at := 3; at <= reach; at++ {
		if w := t.Near(r.End-1, at).Text; (w == "is" || w == "was") && t.Gap(r.End-1+at) != " " {
			return at
		}
	}
	return 1
}

// headNoun returns the class of the noun that heads the words after a token.
func (t *Text) headNoun(i, reach int) Class {
	head := Class("")
	for at := 1; at <= reach && t.Near(i, at).Class != Function; at++ {
		if class := t.Near(i, at).Class; class.isNoun() {
			head = class
		} else if word := t.Near(i, at).Text; head == ActorNoun && (word == "simulation" || word == "emulation") {
			return ToolNoun
		} else if head != "" {
			break
		}
	}
	return head
}

func (c Class) isNoun() bool {
	return c == MalwareNoun || c == ToolNoun || c == ActorNoun || c == CampaignNoun || c == variantNoun || c == organisationNoun || c == partNoun
}

// namesPart reports whether the report gives an unknown name to nothing but a file, function or the like.
func (t *Text) namesPart(n *Name) bool {
	return n.Entries == nil && !slices.ContainsFunc(n.Mentions, func(m Mention) bool {
		return t.Near(m.First, -1).Class != NamingVerb || t.Near(m.First, -2).Class != partNoun
	})
}

// namesPlace reports whether what reads as an organisation is a country or its people, which are victims of another kind.
func (t *Text) namesPlace(n *Name, kind Kind) bool {
	_, isPlace := t.Catalog.Places().Get(t.Written(n.Mentions[0].Range))
	return isPlace && kind == Organisation
}
