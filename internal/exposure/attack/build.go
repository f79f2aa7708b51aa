package attack

import (
	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/domain"
)

// A builder makes the rules. What is said of a zone becomes one fact that its assets share, which keeps the graph linear.
//
// Steps are made in an order that depends only on the order of assets, flaws and credentials. Ties are broken by it, so
// a search with some rules closed finds the same costs as one in the network without them.
type builder struct {
	*Graph
	facts map[meaning]fact
	// sites holds what is known of each place.
	sites    []site
	exploits map[estate.Flaw]prepared
	foothold holds
}

// A meaning names a fact by the kind of rule that gives it. Its detail is a port or a hold.
type meaning struct {
	by     kind
	place  place
	detail int
}

type site struct {
	// needed are the holds on an asset that have a fact, since a rule or a goal needs them.
	needed []neededHold
	// foothold is start if traffic from the place leads nowhere.
	foothold fact
	incoming []int32
	// trusts and credentials give these holds on the place's assets. Credentials are read there with the stored ones.
	trusted, opened, stored holds
	entered                 holds
}

type neededHold struct {
	hold holds
	fact fact
}

type prepared struct {
	terms
	subject int32
}

func build(g *Graph) {
	n := g.network
	b := &builder{Graph: g, facts: map[meaning]fact{}, exploits: map[estate.Flaw]prepared{}}
	b.foothold, b.sites = holdsOf(domain.Foothold), make([]site, len(g.names))
	size := 0
	for _, a := range n.Assets {
		size += len(a.Flaws)
	}
	g.rules = make([]rule, 0, size+4*len(n.Assets))
	for zone := len(n.Assets); zone < len(b.sites); zone++ {
		b.sites[zone].foothold = b.newFact()
	}
	for i, c := range n.Connections {
		from, to := b.at(c.From), b.at(c.To)
		b.sites[to].incoming = append(b.sites[to].incoming, int32(i))
		if b.sites[from].foothold == start {
			b.sites[from].foothold = b.newFact()
		}
	}
	for _, e := range n.Entries {
		if at := b.at(e.Place); b.isAsset(at) {
			b.sites[at].entered |= holdsOf(e.Hold).implied()
		} else {
			b.link(rule{kind: enter, place: at}, start, b.sites[at].foothold)
		}
	}
	for _, goal := range n.Goals {
		g.goals = append(g.goals, b.hold(b.at(estate.Place{Asset: goal.Asset}), holdsOf(goal.Hold)))
	}
	for i := range n.Trusts {
		b.addTrust(int32(i))
	}
	for i := range n.Credentials {
		b.addCredential(int32(i))
	}
	for asset := range n.Assets {
		g.assetRules = append(g.assetRules, int32(len(g.rules)))
		b.addAsset(place(asset))
	}
	g.assetRules = append(g.assetRules, int32(len(g.rules)))
}

func (b *builder) at(p estate.Place) place {
	at := b.add(p)
	if int(at) == len(b.sites) {
		b.sites = append(b.sites, site{foothold: b.newFact()})
	}
	return at
}

func (b *builder) addTrust(index int32) {
	t := &b.network.Trusts[index]
	from, gives := b.at(estate.Place{Asset: t.From}), holdsOf(t.Gives)
	for _, p := range t.To {
		to := b.at(p)
		b.sites[to].trusted |= gives
		r := rule{kind: trusted, place: to, ref: index, subject: b.subject(subject{remedy: exposure.Distrust, from: from, to: to})}
		b.link(r, b.hold(from, holdsOf(t.Needs)), b.fact(meaning{trusted, to, int(gives)}))
	}
}

func (b *builder) addCredential(index int32) {
	c := &b.network.Credentials[index]
	readable, taken, gives := b.newFact(), b.newFact(), holdsOf(c.Gives)
	for _, p := range c.StoredOn {
		at := b.at(p)
		for needs := range readsCredential(c).each() {
			b.sites[at].stored |= needs
			b.link(rule{kind: stored, place: at, ref: index}, b.fact(meaning{member, at, int(needs)}), readable)
		}
	}
	rotate := b.subject(subject{remedy: exposure.Rotate, name: c.Name})
	b.link(rule{kind: takeCredential, cost: moveCost, ref: index, subject: rotate}, readable, taken)
	for _, p := range c.Opens {
		at := b.at(p)
		b.sites[at].opened |= gives
		b.link(rule{kind: opened, place: at, ref: index}, taken, b.fact(meaning{opened, at, int(gives)}))
	}
}

// readsCredential returns the holds of which any one yields the credential where it is stored.
func readsCredential(c *estate.Credential) holds {
	return holdsOf(c.Needs, exposure.Hold(vuln.CredentialTheft))
}

func (b *builder) addAsset(asset place) {
	var trusts, credentials holds
	for _, at := range b.around[asset] {
		trusts, credentials = trusts|b.sites[at].trusted, credentials|b.sites[at].opened
		for needs := range b.sites[at].stored.each() {
			b.link(rule{kind: member, place: asset, ref: int32(needs)}, b.hold(asset, needs), b.fact(meaning{member, at, int(needs)}))
		}
	}
	steps := b.exploitsOn(asset)
	for gives := range trusts.each() {
		needs := [2]fact{b.granted(trusted, asset, gives)}
		steps = append(steps, rule{kind: useTrust, needs: needs, holds: gives.implied(), cost: moveCost})
	}
	for gives := range credentials.each() {
		needs := [2]fact{b.reach(asset, anyPort), b.granted(opened, asset, gives)}
		steps = append(steps, rule{kind: logIn, needs: needs, holds: gives.implied(), cost: moveCost})
	}
	if entered := b.sites[asset].entered; entered != 0 {
		steps = append(steps, rule{kind: enter, holds: entered})
	}
	b.addWants(asset, steps)
	var gives []fact
	for _, r := range steps {
		r.place, gives = asset, b.appendHolds(gives[:0], asset, r.adds())
		b.addRule(r, gives...)
	}
}

// addWants makes facts of the holds that an asset's exploits need, if those lead anywhere. Most do not: root matters
// only where a goal, a trust or a credential asks for it. Leaving them out makes a search several times as fast.
func (b *builder) addWants(asset place, steps []rule) {
	useful := b.foothold
	for _, needed := range b.sites[asset].needed {
		useful |= needed.hold
	}
	for before := holds(0); useful != before; {
		before = useful
		for i := range steps {
			if r := &steps[i]; r.wants != 0 && r.adds()&useful != 0 {
				r.needs[1], useful = b.hold(asset, r.wants), useful|r.wants
			}
		}
	}
}

// adds returns the holds that a step gives and that do not come with the one that it needs.
func (r *rule) adds() holds { return r.holds &^ r.wants.implied() }

func (b *builder) exploitsOn(asset place) []rule {
	a := b.network.Assets[asset]
	steps := make([]rule, 0, len(a.Flaws)+2)
	for i, f := range a.Flaws {
		if f.Status == exposure.NotAffected {
			continue
		}
		p, known := b.exploits[f]
		if !known {
			p = prepared{termsOf(f), b.subject(patchOf(f.Verdict))}
			b.exploits[f] = p
		}
		if p.users && !a.HasUsers || p.touch {
			continue
		}
		r := rule{kind: exploit, ref: int32(i), subject: p.subject, holds: p.gives, wants: p.needs, cost: p.cost}
		if p.remote {
			r.needs[0] = b.reach(asset, p.port)
		}
		steps = append(steps, r)
	}
	return steps
}

func (b *builder) appendHolds(facts []fact, asset place, gives holds) []fact {
	for _, needed := range b.sites[asset].needed {
		if gives&needed.hold != 0 {
			facts = append(facts, needed.fact)
		}
	}
	if gives&b.foothold != 0 {
		for _, at := range b.around[asset] {
			if f := b.sites[at].foothold; f != start {
				facts = append(facts, f)
			}
		}
	}
	return facts
}

// hold returns the fact that the attacker has one hold on an asset.
func (b *builder) hold(asset place, hold holds) fact {
	s := &b.sites[asset]
	for _, needed := range s.needed {
		if needed.hold == hold {
			return needed.fact
		}
	}
	f := b.newFact()
	s.needed = append(s.needed, neededHold{hold, f})
	return f
}

// reach returns the fact that the attacker's traffic gets to a port of an asset.
func (b *builder) reach(asset place, port int) fact {
	var ways []fact
	for _, at := range b.around[asset] {
		if at != asset || len(b.sites[at].incoming) > 0 {
			ways = append(ways, b.reachPlace(at, port))
		}
	}
	return b.anyOf(ways)
}

func (b *builder) reachPlace(to place, port int) fact {
	key := meaning{connect, to, port}
	if f, known := b.facts[key]; known {
		return f
	}
	f := b.fact(key)
	if !b.isAsset(to) {
		b.link(rule{kind: inside, place: to}, b.sites[to].foothold, f)
	}
	for _, i := range b.sites[to].incoming {
		if c := &b.network.Connections[i]; allows(c, port) {
			from := b.index[c.From]
			block := b.subject(subject{remedy: exposure.Block, from: from, to: to})
			b.link(rule{kind: connect, place: to, ref: i, subject: block}, b.sites[from].foothold, f)
		}
	}
	return f
}

// granted returns the fact that some trust, or some credential, that the attacker has would give a hold on an asset.
func (b *builder) granted(by kind, asset place, hold holds) fact {
	var ways []fact
	for _, at := range b.around[asset] {
		if f, known := b.facts[meaning{by, at, int(hold)}]; known {
			ways = append(ways, f)
		}
	}
	return b.anyOf(ways)
}

func (b *builder) anyOf(ways []fact) fact {
	if len(ways) == 1 {
		return ways[0]
	}
	f := b.newFact()
	for _, way := range ways {
		b.link(rule{kind: join}, way, f)
	}
	return f
}

func (b *builder) fact(m meaning) fact {
	f, known := b.facts[m]
	if !known {
		f = b.newFact()
		b.facts[m] = f
	}
	return f
}

func (b *builder) newFact() fact {
	b.users = append(b.users, nil)
	return fact(len(b.users) - 1)
}

func (b *builder) subject(s subject) int32 {
	i, known := b.subjectIndex[s]
	if !known {
		i = int32(len(b.subjects))
		b.subjectIndex[s], b.subjects = i, append(b.subjects, s)
	}
	return i
}

func (b *builder) link(r rule, from, to fact) {
	r.needs[0] = from
	b.addRule(r, to)
}

func (b *builder) addRule(r rule, gives ...fact) {
	r.first, b.given = int32(len(b.given)), append(b.given, gives...)
	r.last = int32(len(b.given))
	for i, need := range r.needs {
		// No search need look at a rule that gives nothing that is needed.
		if len(gives) > 0 && (need != start || i == 0 && r.needs[1] == start) {
			b.users[need] = append(b.users[need], int32(len(b.rules)))
		}
	}
	b.rules = append(b.rules, r)
}
