package mention

import "slices"

// Introduces reports whether the words before a token lead up to a name: "dubbed", "tracked as".
func (t *Text) Introduces(i int) bool {
	before := t.Near(i, -1)
	return before.Class == NamingVerb || before.Text == "as" && (t.Near(i, -2).Class == NamingVerb || t.Near(i, -3).Class == NamingVerb)
}

// definition returns the class of the noun by which the sentence says what a name is, if it does:
// "a backdoor dubbed X", "the function named X", "X, a threat actor" and "X is a new loader".
func (t *Text) definition(r Range) Class {
	const reach = 8
	if t.Introduces(r.First) {
		for n := 2; n <= reach; n++ {
			if class := t.Near(r.First, -n).Class; class.isNoun() {
				return class
			}
		}
	}
	at := 1
	if verb := t.Near(r.End-1, 1).Text; verb == "is" || verb == "was" {
		at++
	} else if gap := t.Gap(r.End); gap == " " || gap == "|" {
		return ""
	}
	if article := t.Near(r.End-1, at).Text; article != "a" && article != "an" {
		return ""
	}
	head := Class("")
	for at++; at <= reach && t.Near(r.End-1, at).Class != Function; at++ {
		if class := t.Near(r.End-1, at).Class; class.isNoun() {
			head = class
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
