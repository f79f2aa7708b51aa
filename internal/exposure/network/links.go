package network

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// maxConnections bounds what lists of sources and targets multiply out to.
const maxConnections = 1_000_000

// places returns the zones and assets that some words name.
func (b *builder) places(words []word) (all []estate.Place) {
	for _, w := range words {
		if isEverything(w.text) {
			all = append(all, b.everywhere()...)
			continue
		}
		found, err := b.find.places(w.text)
		if err != nil {
			b.fault(w.line, "%v", err)
		}
		all = append(all, found...)
	}
	return estate.Distinct(all)
}

func (b *builder) everywhere() []estate.Place {
	places := make([]estate.Place, len(b.Zones))
	for i, zone := range b.Zones {
		places[i].Zone = zone
	}
	return places
}

// assetsAt is like places, with each zone's assets in its place.
func (b *builder) assetsAt(words []word) (all []*estate.Asset) {
	for _, p := range b.places(words) {
		all = append(all, b.at[p]...)
	}
	return estate.Distinct(all)
}

func (b *builder) connections(n *yaml.Node) {
	for _, entry := range b.items(n) {
		var from, to, ports []word
		if entry.Kind == yaml.ScalarNode {
			from, to, ports = b.arrow(b.word(entry))
		} else {
			f := b.fields(entry, "from", "to", "ports")
			from, to, ports = b.required(entry, f, "from"), b.required(entry, f, "to"), b.list(f["ports"])
		}
		ranges, bad, err := parsePorts(ports)
		if err != nil {
			b.fault(bad.line, "%v", err)
		}
		if !connect(b.Network, b.places(from), b.places(to), ranges) {
			b.fault(entry.Line, "this makes more than %d connections: join zones, and not assets", maxConnections)
		}
	}
	switch {
	case n == nil && len(b.strays) == len(b.Assets):
		b.assume("No zones or connections are given, so the internet and every asset can reach every asset.")
		connect(b.Network, b.everywhere(), b.everywhere(), nil)
	case n == nil:
		b.assume("No connections are given, so every zone, the internet too, can reach every other on all ports.")
		if !connect(b.Network, b.everywhere(), b.everywhere(), nil) {
			b.fault(1, "with %d zones, the connections between them must be given", len(b.Zones))
		}
	case len(b.strays) > 0:
		b.assume(fmt.Sprintf("No zone holds %s, so all connections to and from there are allowed.", few(b.strays)))
		strays := []estate.Place{{Zone: b.zone(estate.Unzoned)}}
		connect(b.Network, strays, b.everywhere(), nil)
		connect(b.Network, b.everywhere(), strays, nil)
	}
}

// arrow reads a connection on one line: "office -> dmz, servers on 22, 443".
func (b *builder) arrow(w word) (from, to, ports []word) {
	source, rest, ok := strings.Cut(strings.ReplaceAll(w.text, "→", "->"), "->")
	target, numbers, _ := strings.Cut(rest, " on ")
	from, to, ports = word{source, w.line}.split(), word{target, w.line}.split(), word{numbers, w.line}.split()
	if !ok || len(from) == 0 || len(to) == 0 {
		b.fault(w.line, `%q is no connection: write it as "office -> servers on 22, 443"`, w.text)
	}
	return from, to, ports
}

// connect reports false, and adds nothing, if the connections would be too many.
func connect(n *estate.Network, from, to []estate.Place, ports []estate.Ports) bool {
	if len(n.Connections)+len(from)*len(to) > maxConnections {
		return false
	}
	for _, source := range from {
		for _, target := range to {
			if source != target {
				n.Connections = append(n.Connections, estate.Connection{From: source, To: target, Ports: ports})
			}
		}
	}
	return true
}

func (b *builder) trusts(n *yaml.Node) {
	for _, entry := range b.items(n) {
		f := b.fields(entry, "from", "to", "needs", "gives")
		to := b.places(b.required(entry, f, "to"))
		needs, gives := b.hold(b.word(f["needs"]), exposure.RunsCode), b.hold(b.word(f["gives"]), exposure.RunsAsRoot)
		from := b.assetsAt(b.required(entry, f, "from"))
		if len(from)*len(to) > maxConnections {
			b.fault(entry.Line, "this makes more than %d trusts: name a zone to trust, and not its assets", maxConnections)
			continue
		}
		for _, a := range from {
			b.Trusts = append(b.Trusts, estate.Trust{From: a.Name, Needs: needs, To: to, Gives: gives})
		}
	}
}

func (b *builder) credentials(n *yaml.Node) {
	for i, entry := range b.items(n) {
		f := b.fields(entry, "name", "on", "needs", "opens", "gives")
		name := cmp.Or(b.word(f["name"]).text, fmt.Sprint("credential ", i+1))
		if slices.ContainsFunc(b.Credentials, func(c estate.Credential) bool { return strings.EqualFold(c.Name, name) }) {
			b.fault(entry.Line, "another credential is called %q", name)
		}
		b.Credentials = append(b.Credentials, estate.Credential{
			Name: name, StoredOn: b.places(b.required(entry, f, "on")), Opens: b.places(b.required(entry, f, "opens")),
			Needs: b.hold(b.word(f["needs"]), exposure.RunsCode), Gives: b.hold(b.word(f["gives"]), exposure.RunsCode),
		})
	}
}

// few names the first of many.
func few(names []string) string {
	const most = 3
	return caption.Some(names, most)
}
