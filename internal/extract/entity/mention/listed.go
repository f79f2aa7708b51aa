package mention

import "slices"

// heedCatalogue gives a name the one kind that the catalogue knows it as, and reports whether that is settled.
// The models go by the words nearby, in which software and its users look alike, so only the report's own word overrules the catalogue.
func (t *Text) heedCatalogue(n *Name) bool {
	software, actor := n.entryOf(Malware), n.entryOf(Actor)
	switch kind := n.Kind.Family(); {
	case kind != Malware && kind != Actor:
		return false
	case software != nil && !software.Obscure && actor == nil && !slices.ContainsFunc(n.Mentions, func(m Mention) bool { return t.namesGroup(n, m.Range) }):
		if kind == Actor {
			n.Kind = Malware
		}
		return true
	case actor != nil && software == nil && kind == Malware:
		if called := t.callings(n); called[Malware] == unsaid && (called[Actor] != unsaid || isClusterID(n.Key)) {
			n.Kind = Actor
			return true
		}
	}
	return false
}

// namesGroup reports whether a mention makes a name a group's own. "Foo operators" are whoever runs Foo,
// unless that is ransomware, whose crews go by its name.
func (t *Text) namesGroup(n *Name, r Range) bool {
	const reach = 8
	if n.Kind == Actor && t.Before(r.First, reach).Has("also known as|aka|a k a|tracked as") {
		return true
	}
	kind, how := t.calling(n, r)
	extorts := func(m Mention) bool { return t.Near(m.End-1, 1).Text == "ransomware" }
	return kind == Actor && (how == stated || slices.ContainsFunc(Sample(n.Mentions), extorts) || !t.After(r.End, 2).StartsWith("operators|affiliate*|attacker*|actor*|threat actor*|hackers|cluster|team server*"))
}
