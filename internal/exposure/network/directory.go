package network

import (
	"cmp"
	"fmt"
	"net/netip"
	"path"
	"slices"
	"sort"
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// A directory finds assets and zones by what a user calls them.
type directory struct {
	zones map[string]string
	// names and addresses are sorted, so that a pattern or a range costs no more than what it finds.
	names     []named
	addresses []addressed
}

type named struct {
	name  string
	asset *estate.Asset
}

type addressed struct {
	address netip.Addr
	asset   *estate.Asset
}

func newDirectory(n *estate.Network) *directory {
	d := &directory{zones: map[string]string{}}
	for _, zone := range n.Zones {
		d.zones[strings.ToLower(zone)] = zone
	}
	for _, a := range n.Assets {
		for _, name := range namesOf(a) {
			if address, ok := parseAddress(name); ok {
				d.addresses = append(d.addresses, addressed{address, a})
			}
			d.names = append(d.names, named{name, a})
		}
	}
	slices.SortStableFunc(d.names, func(a, b named) int { return cmp.Compare(a.name, b.name) })
	slices.SortStableFunc(d.addresses, func(a, b addressed) int { return a.address.Compare(b.address) })
	return d
}

// namesOf returns an asset's name and addresses in the spelling in which they are compared.
func namesOf(a *estate.Asset) []string {
	names := []string{spelling(a.Name)}
	for _, address := range a.Addresses {
		if name := spelling(address); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func spelling(name string) string {
	if address, ok := parseAddress(name); ok {
		return address.String()
	}
	return strings.ToLower(name)
}

// places returns what a zone's name, or any text that assets takes, stands for.
func (d *directory) places(text string) ([]estate.Place, error) {
	if zone, ok := d.zones[strings.ToLower(text)]; ok {
		return []estate.Place{{Zone: zone}}, nil
	}
	assets, err := d.assets(text)
	if err == nil && len(assets) == 0 {
		err = fmt.Errorf("%q is no zone, and no inventory lists such an asset", text)
	}
	places := make([]estate.Place, len(assets))
	for i, a := range assets {
		places[i].Asset = a.Name
	}
	return places, err
}

// assets returns those with a name, with an address in a range, or with a name that fits a pattern such as "web-*".
func (d *directory) assets(text string) (found []*estate.Asset, err error) {
	name := spelling(text)
	exact := d.namedLike(name, func(other string) bool { return other == name })
	if own := slices.IndexFunc(exact, func(a *estate.Asset) bool { return spelling(a.Name) == name }); own >= 0 {
		return exact[own : own+1], nil
	} else if len(exact) > 0 {
		return exact, nil
	}
	if wild := strings.IndexAny(name, "*?"); wild >= 0 {
		// The slash in an image's name is no boundary, nor are brackets a class.
		plain := strings.NewReplacer("/", "\x00", "[", `\[`, `\`, `\\`)
		pattern := plain.Replace(name)
		return d.namedLike(name[:wild], func(other string) bool {
			fits, _ := path.Match(pattern, strings.ReplaceAll(other, "/", "\x00")) // The pattern is escaped.
			return fits
		}), nil
	}
	s, err := parseSpan(name)
	if err != nil || s != (span{}) {
		for _, entry := range d.within(s) {
			found = append(found, entry.asset)
		}
		return estate.Distinct(found), err
	}
	// A host's short name stands for its full one.
	found = d.namedLike(name+".", isHostName)
	if len(found) > 1 {
		return nil, fmt.Errorf("%q may be %s or %s: write the name in full", text, found[0].Name, found[1].Name)
	}
	return found, nil
}

func isHostName(name string) bool {
	_, isAddress := parseAddress(name)
	return !isAddress && !strings.ContainsAny(name, "/: ")
}

func (d *directory) namedLike(prefix string, fits func(string) bool) (found []*estate.Asset) {
	start := sort.Search(len(d.names), func(i int) bool { return d.names[i].name >= prefix })
	for _, entry := range d.names[start:] {
		if !strings.HasPrefix(entry.name, prefix) {
			break
		}
		if fits(entry.name) {
			found = append(found, entry.asset)
		}
	}
	return estate.Distinct(found)
}

func (d *directory) within(s span) []addressed {
	start := sort.Search(len(d.addresses), func(i int) bool { return !d.addresses[i].address.Less(s.first) })
	end := sort.Search(len(d.addresses), func(i int) bool { return s.last.Less(d.addresses[i].address) })
	return d.addresses[start:end]
}
