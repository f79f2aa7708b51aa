package attack

import "github.com/dossier-cti/dossier/internal/exposure/estate"

// A place is an asset, by its index in the network, or a zone. Zones are numbered after the assets.
type place int32

type places struct {
	index map[estate.Place]place
	names []string
	// around lists the places that hold each asset: itself, and then its zones.
	around [][]place
}

func placesOf(n *estate.Network) places {
	p := places{index: make(map[estate.Place]place, len(n.Assets)), around: make([][]place, len(n.Assets))}
	for i, a := range n.Assets {
		p.index[estate.Place{Asset: a.Name}], p.names = place(i), append(p.names, a.Name)
	}
	for _, zone := range n.Zones {
		p.add(estate.Place{Zone: zone})
	}
	for i, a := range n.Assets {
		p.around[i] = append(make([]place, 0, 1+len(a.Zones)), place(i))
		for _, zone := range a.Zones {
			p.around[i] = append(p.around[i], p.add(estate.Place{Zone: zone}))
		}
	}
	return p
}

// add returns the place's number, which is new if the place is. Nothing stands in a place that is not listed.
func (p *places) add(at estate.Place) place {
	id, known := p.index[at]
	if !known {
		id = place(len(p.names))
		p.index[at], p.names = id, append(p.names, at.Zone+at.Asset)
	}
	return id
}

func (p *places) asset(name string) place { return p.index[estate.Place{Asset: name}] }

func (p *places) isAsset(at place) bool { return int(at) < len(p.around) }

func (p *places) zonesOf(asset place) []place { return p.around[asset][1:] }

// holding returns a place and the zones around it.
func (p *places) holding(at place) []place {
	if p.isAsset(at) {
		return p.around[at]
	}
	return []place{at}
}
