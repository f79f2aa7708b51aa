// Package attack finds what an attacker can reach in a network, by which paths, and which fixes cut them.
//
// Attackers lose nothing, so the network is a graph of facts and of rules that give some facts once others hold.
// Start with [New]. docs/paths.md explains the method.
package attack

import (
	"slices"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// A Graph holds every step that could be taken in a network. It never changes, and is safe for concurrent use.
type Graph struct {
	network *estate.Network
	places
	rules []rule
	// users lists the rules that need each fact. After the first search, only those that can lead to a goal.
	users [][]int32
	// given holds what the rules give, back to back.
	given []fact
	// goals holds the fact of each of the network's goals.
	goals        []fact
	subjects     []subject
	subjectIndex map[subject]int32
	// assetRules[a] is the first rule that was made for asset a. One more ends the last asset's.
	assetRules []int32
	// open is the whole search with nothing changed.
	open *search
}

// A fact is something that the attacker has, such as a hold on an asset or reach to a zone's port.
type fact int32

// start always holds. It fills the needs that a rule does not have.
const start fact = 0

// A rule gives facts once its needs hold. It is a step, which has a cost, or a free link with one need.
type rule struct {
	needs [2]fact
	// first and last bound its part of [Graph.given].
	first, last int32
	cost        int32
	// place is the asset on which a step is made, or the place to which a link leads.
	place place
	// ref is the index of the flaw on its asset, or of the connection, trust or credential in the network. For a member, it is the hold.
	ref int32
	// subject is the index of what a fix would remove to end the rule, or 0.
	subject int32
	// holds are those that a step gives on its asset, and wants is the one that an exploit needs there, if any.
	holds, wants holds
	kind         kind
}

type kind uint8

// The steps, and then the links.
const (
	exploit kind = iota
	useTrust
	takeCredential
	logIn

	enter
	// A foothold reaches its own zone, or connects to another place.
	inside
	connect
	// A trust covers a place, and a credential opens one or is stored on one.
	trusted
	opened
	stored
	// member says that a hold on an asset is one on some asset of its place.
	member
	// join says that what is true of a place is true of an asset in it.
	join
)

func (k kind) isStep() bool { return k <= logIn }

func (k kind) move() exposure.Move {
	return [...]exposure.Move{exposure.Exploit, exposure.UseTrust, exposure.TakeCredential, exposure.LogIn}[k]
}

// New builds the graph and finds all that the attacker can reach. The network must not change afterwards.
func New(n *estate.Network) *Graph {
	g := &Graph{network: n, places: placesOf(n), users: [][]int32{start: nil}, subjects: []subject{{}}, subjectIndex: map[subject]int32{}}
	build(g)
	g.open = newSearch(g)
	g.open.run(nil)
	g.focus()
	return g
}

// Network returns what the graph was built from.
func (g *Graph) Network() *estate.Network { return g.network }

// Reached reports whether the attacker can compromise the asset with that index in the network.
func (g *Graph) Reached(asset int) bool { return g.gettable(asset)&holdsOf(exposure.Compromise) != 0 }

// gettable returns all the holds on an asset that the attacker can get. The search knows only of those that lead on.
func (g *Graph) gettable(asset int) (got holds) {
	for before := ^got; got != before; {
		before = got
		for _, r := range g.rulesOf(asset) {
			if g.open.meets(&r) && r.wants&^got == 0 {
				got |= r.holds
			}
		}
	}
	return got
}

// Moves returns those besides exploits that the network has for the asset with that index.
func (g *Graph) Moves(asset int) []exposure.Move {
	var moves []exposure.Move
	for _, r := range g.rulesOf(asset) {
		switch r.kind {
		case useTrust, logIn:
			moves = append(moves, r.kind.move())
		case member:
			moves = append(moves, exposure.TakeCredential)
		}
	}
	slices.Sort(moves)
	return slices.Compact(moves)
}

func (g *Graph) rulesOf(asset int) []rule {
	return g.rules[g.assetRules[asset]:g.assetRules[asset+1]]
}

func (g *Graph) flaw(r *rule) estate.Flaw { return g.network.Assets[r.place].Flaws[r.ref] }
