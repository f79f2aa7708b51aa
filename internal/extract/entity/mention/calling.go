package mention

import "github.com/dossier-cti/dossier/internal/prose"

// A plainness says how plainly the words around a mention give it a kind.
type plainness int

const (
	unsaid plainness = iota
	// hinted is "the Foo backdoor" or "Foo operators", which writers also say of Foo's owner or of Foo's malware.
	hinted
	// stated is "Foo is a backdoor" or "a group called Foo".
	stated
)

// calling returns whether a mention calls a name malware or an actor, and how plainly.
func (t *Text) calling(n *Name, r Range) (Kind, plainness) {
	before, after := t.Near(r.First, -1), t.Near(r.End-1, 1)
	class, adjoins := t.definition(r), t.Gap(r.End) == " "
	switch {
	case class == ActorNoun:
		return Actor, stated
	case class == MalwareNoun:
		return Malware, stated
	case adjoins && (after.Class == ActorNoun || after.Text == "team" || after.Class == MalwareNoun && t.Near(r.End-1, 2).Class == ActorNoun),
		adjoins && after.Text == "threat" && t.Near(r.End-1, 2).Class == ActorNoun,
		t.Gap(r.First) == " " && before.Class == ActorNoun,
		t.After(r.End, 2).StartsWith(belongings), t.Before(r.First, 2).EndsWith("attributed to|operated by|members of"):
		return Actor, hinted
	case adjoins && (after.Class == MalwareNoun || after.Class == variantNoun), class == ToolNoun, class == variantNoun,
		t.Gap(r.First) == " " && before.Class == MalwareNoun:
		return Malware, hinted
	case before.Class == useVerb && t.Gap(r.First) == " " && (!adjoins || after.Class == Function):
		// Nobody installs a group, though the catalogue lists some malware among its owner's names.
		if n.entryOf(Malware) != nil {
			return Malware, stated
		}
		return Malware, hinted
	}
	return None, unsaid
}

const belongings prose.Cues = "s toolset*|s arsenal|s tradecraft|s members|s ttps|s tactics"

// callings returns how plainly the report calls a name malware, and an actor.
func (t *Text) callings(n *Name) (plainest [Kinds]plainness) {
	for _, m := range n.Mentions {
		kind, how := t.calling(n, m.Range)
		plainest[kind] = max(plainest[kind], how)
	}
	// "LockBit affiliates" does not deny that LockBit is the malware which the catalogue knows.
	if plainest[Actor] < stated && n.entryOf(Malware) != nil && n.entryOf(Actor) == nil {
		plainest[Malware] = max(plainest[Malware], hinted)
	}
	return plainest
}

// split settles a name that may stand for an actor, for its malware, or for both. A second entity needs
// a mention that calls it one, and each then takes the mentions that read as its kind.
func (t *Text) split(n *Name, p []float64) []*Name {
	const possible = 0.3
	own, other := n.Kind.Family(), Actor
	if own == Actor {
		other = Malware
	} else if own != Malware {
		return []*Name{n}
	}
	called, chances := t.callings(n), byFamily(p)
	if called[other] == unsaid || called[other] == hinted && chances[other] < possible {
		return []*Name{n}
	}
	if called[other] == stated {
		chances[other] = n.Chance
	}
	var mentions [Kinds][]Mention
	for _, m := range n.Mentions {
		kind := t.readAs(n, m)
		mentions[kind] = append(mentions[kind], m)
	}
	if mentions[other] == nil {
		return []*Name{n}
	}
	if mentions[own] == nil || called[other] == stated && called[own] == unsaid {
		n.Kind = other
		return []*Name{n}
	}
	return []*Name{
		{Key: n.Key, Entries: n.Entries, Mentions: mentions[Malware], Kind: Malware, Chance: chances[Malware], Shared: true},
		{Key: n.Key, Entries: n.Entries, Mentions: mentions[Actor], Kind: Actor, Chance: chances[Actor], Shared: true},
	}
}

// readAs returns which of the two a mention means, where an actor and its malware share a name.
func (t *Text) readAs(n *Name, m Mention) Kind {
	if kind, how := t.calling(n, m.Range); how != unsaid {
		return kind
	}
	if t.After(m.End, 2).StartsWith("deploy*|has deployed|developed|operates") || m.Chances[Actor] > m.Chances[Malware]+m.Chances[Tool] {
		return Actor
	}
	return Malware
}
