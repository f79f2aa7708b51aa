package network

import (
	"net/netip"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// internet is a zone of every network.
const internet = "internet"

// zone returns a zone's name as it was first spelt, and adds it if it is new.
func (b *builder) zone(name string) string {
	if known, ok := b.find.zones[strings.ToLower(name)]; ok {
		return known
	}
	b.find.zones[strings.ToLower(name)] = name
	b.Zones = append(b.Zones, name)
	return name
}

// zones puts each asset in those that name it, and in that of the narrowest range around each of its addresses.
func (b *builder) zones(n *yaml.Node) {
	type claim struct {
		span
		zone string
		line int
	}
	claims := map[netip.Addr]claim{}
	for _, p := range b.pairs(n) {
		if same := b.find.namedLike(spelling(p.key.text), func(name string) bool { return name == spelling(p.key.text) }); len(same) > 0 {
			b.fault(p.key.line, "%q is an asset's name too: call the zone something else", p.key.text)
		}
		zone := b.zone(p.key.text)
		for _, member := range b.list(p.value) {
			s, err := parseSpan(member.text)
			if err == nil && s.first != s.last {
				for _, entry := range b.find.within(s) {
					if other, taken := claims[entry.address]; !taken || s.inside(other.span) {
						claims[entry.address] = claim{s, zone, member.line}
					} else if other.zone != zone && !other.inside(s) {
						b.fault(member.line, "%s is in the zone %q on line %d too: an address has one zone", entry.address, other.zone, other.line)
						break
					}
				}
				continue
			}
			for _, a := range b.members(member) {
				a.Zones = append(a.Zones, zone)
			}
		}
	}
	addresses, ranged := map[*estate.Asset]int{}, map[*estate.Asset][]string{}
	for _, entry := range b.find.addresses {
		addresses[entry.asset]++
		if c, ok := claims[entry.address]; ok {
			ranged[entry.asset] = append(ranged[entry.asset], c.zone)
		}
	}
	var strays []string
	for _, a := range b.Assets {
		// A zone that names an asset overrules the range around it, unless that may be another of its interfaces.
		if len(a.Zones) == 0 || addresses[a] > 1 {
			a.Zones = append(a.Zones, ranged[a]...)
		}
		if len(a.Zones) == 0 {
			a.Zones, strays = []string{estate.Unzoned}, append(strays, a.Name)
		}
		for i, zone := range a.Zones {
			a.Zones[i] = b.zone(zone)
		}
		a.Zones = slices.Clip(estate.Distinct(a.Zones))
	}
	b.zone(internet)
	b.strays = strays
}

// members returns the assets that a word names. A pattern or a range may find none yet; a name that finds none is a slip.
func (b *builder) members(w word) []*estate.Asset {
	found, err := b.find.assets(w.text)
	if err != nil {
		b.fault(w.line, "%v", err)
	} else if len(found) == 0 && !strings.ContainsAny(w.text, "*?") {
		b.fault(w.line, `no inventory lists %q: mend the name, or add it under "assets"`, w.text)
	}
	return found
}
