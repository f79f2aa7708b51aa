// Package estate is the model of the user's own network: what stands where, what may connect to what, and which CVEs apply.
package estate

import (
	"slices"

	"github.com/dossier-cti/dossier/exposure"
)

// A Network is what a network file and its inventories say. Assets and zones are named as the user spells them.
type Network struct {
	Name   string
	Zones  []string
	Assets []*Asset
	// Connections are those allowed between zones. Inside a zone, all are.
	Connections []Connection
	Trusts      []Trust
	Credentials []Credential
	Entries     []Entry
	Goals       []Goal
	// Assumptions say what was taken to hold where the files are silent.
	Assumptions []string
	Inventories []exposure.Inventory
}

// Clone returns a copy whose lists and assets can be changed. What those hold in turn is shared.
func (n *Network) Clone() *Network {
	c := *n
	c.Connections, c.Trusts, c.Credentials = slices.Clone(n.Connections), slices.Clone(n.Trusts), slices.Clone(n.Credentials)
	c.Entries, c.Assumptions, c.Assets = slices.Clone(n.Entries), slices.Clone(n.Assumptions), make([]*Asset, len(n.Assets))
	for i, a := range n.Assets {
		c.Assets[i] = new(*a)
	}
	return &c
}

// Unzoned is the zone of the assets that no file gives one.
const Unzoned = "unzoned"

// A Place is a whole zone or one asset. Just one of the two is set.
type Place struct{ Zone, Asset string }

// A Connection lets traffic from one place reach another.
type Connection struct {
	From, To Place
	// Ports are those allowed. Without any, all are.
	Ports []Ports
}

// Ports is a range of port numbers, with both its ends.
type Ports struct{ First, Last int }

// A Trust gives whoever controls one asset a hold on other assets, with no exploit:
// a domain controller over its members, or a build server over what it deploys to.
type Trust struct {
	From string
	// Needs is what they must have on From.
	Needs exposure.Hold
	To    []Place
	Gives exposure.Hold
}

// A Credential is a password or key that can be taken from some assets, and logs in to others where they can be reached.
type Credential struct {
	Name     string
	StoredOn []Place
	// Needs is what it takes to read it there.
	Needs exposure.Hold
	Opens []Place
	Gives exposure.Hold
}

// An Entry is where the attacker starts: with a foothold in a zone, or with a hold on an asset.
type Entry struct {
	Place
	Hold exposure.Hold
}

// A Goal is an asset that matters, and the hold on it that would hurt.
type Goal struct {
	Asset string
	Hold  exposure.Hold
	// Weight is how much it matters beside the others, from 1.
	Weight int
}
