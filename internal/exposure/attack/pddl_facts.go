package attack

import (
	"maps"
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/pddl"
	"github.com/dossier-cti/dossier/internal/vuln/domain"
)

// stateNetwork states the initial facts, and makes the actions that they call for.
func (t *task) stateNetwork() {
	n := t.network
	t.stateTrusts()
	t.stateCredentials()
	// ports holds those that matter in each place.
	ports := map[place]map[int]bool{}
	for i := range n.Assets {
		for _, port := range t.stateFlaws(place(i)) {
			for _, at := range t.around[i] {
				if ports[at] == nil {
					ports[at] = map[int]bool{}
				}
				ports[at][port] = true
			}
		}
	}
	connect := func(c *estate.Connection, from, to place) {
		t.state(pddl.Atom(connects, t.zone(from), t.zone(to), portTerm(anyPort)))
		for _, port := range slices.Sorted(maps.Keys(ports[to])) {
			if port != anyPort && allows(c, port) {
				t.state(pddl.Atom(connects, t.zone(from), t.zone(to), t.object(portTerm(port))))
			}
		}
	}
	for zone := place(len(n.Assets)); int(zone) < len(t.names); zone++ {
		connect(&estate.Connection{}, zone, zone)
	}
	for i, c := range n.Connections {
		from := t.index[c.From]
		connect(&n.Connections[i], from, t.index[c.To])
		if t.isAsset(from) {
			t.bridged[from] = []place{from}
		}
	}
	for i := range n.Assets {
		t.stateAsset(place(i))
	}
	t.stateEntries()
}

func (t *task) stateTrusts() {
	for _, trust := range t.network.Trusts {
		needs, gives := holdsOf(trust.Needs), holdsOf(trust.Gives)
		t.action(schema{move: exposure.UseTrust, terms: terms{needs: needs, gives: gives}})
		for _, to := range trust.To {
			t.state(pddl.Atom(trusts, t.zone(t.index[to]), t.host(t.asset(trust.From)), holdTerm(needs), holdTerm(gives)))
		}
	}
}

func (t *task) stateCredentials() {
	for i, c := range t.network.Credentials {
		credential := t.object(pddl.Term{Name: t.credentials[i], Type: typeCredential})
		for needs := range readsCredential(&c).each() {
			t.action(schema{move: exposure.TakeCredential, terms: terms{needs: needs}})
			for _, at := range c.StoredOn {
				t.state(pddl.Atom(storedOn, credential, t.zone(t.index[at]), holdTerm(needs)))
			}
		}
		t.action(schema{move: exposure.LogIn, terms: terms{gives: holdsOf(c.Gives)}})
		for _, at := range c.Opens {
			t.state(pddl.Atom(opens, credential, t.zone(t.index[at]), holdTerm(holdsOf(c.Gives))))
		}
	}
}

// stateFlaws returns the ports on which they are reached.
func (t *task) stateFlaws(asset place) (ports []int) {
	for _, f := range t.network.Assets[asset].Flaws {
		if f.Status == exposure.NotAffected {
			continue
		}
		s, port := exploitSchema(f)
		cve := cveOf(t.action(s).Name)
		t.state(pddl.Atom(domain.Vulnerable, t.host(asset), cve))
		if s.remote && port != sameZone {
			t.state(pddl.Atom(listens, t.host(asset), cve, t.object(portTerm(port))))
			ports = append(ports, port)
		}
	}
	return ports
}

func (t *task) stateAsset(asset place) {
	a, h := t.network.Assets[asset], t.host(asset)
	for _, at := range t.around[asset] {
		if at != asset {
			t.state(pddl.Atom(domain.InZone, h, t.zone(at)))
		}
		if t.declared[t.zones[at]] {
			t.state(pddl.Atom(within, h, t.zone(at)))
		}
	}
	if zones := t.zonesOf(asset); len(zones) > 1 {
		t.bridged[asset] = append(t.bridged[asset], zones...)
	}
	for _, zone := range t.bridged[asset] {
		t.state(pddl.Atom(bridges, h, t.zone(zone)))
	}
	if a.HasUsers {
		t.state(pddl.Atom(domain.UserActs, h))
	}
}

func (t *task) stateEntries() {
	for _, e := range t.network.Entries {
		at := t.index[e.Place]
		if !t.isAsset(at) {
			t.state(pddl.Atom(domain.Foothold, t.zone(at)))
			continue
		}
		for hold := range holdsOf(e.Hold).implied().each() {
			if hold.name() != domain.Foothold {
				t.state(holdAtom(hold, t.host(at)))
				continue
			}
			for _, zone := range t.around[at] {
				t.state(pddl.Atom(domain.Foothold, t.zone(zone)))
			}
		}
	}
}

func (t *task) state(atom pddl.Expr) {
	t.facts.WriteString("\n  ")
	t.facts.WriteString(atom.String())
}

// object declares a term, unless the domain or an earlier call has.
func (t *task) object(term pddl.Term) pddl.Term {
	if !t.declared[term.Name] && term != portTerm(anyPort) {
		t.declared[term.Name], t.objects = true, append(t.objects, term)
	}
	return term
}

func (t *task) host(asset place) pddl.Term {
	return t.object(pddl.Term{Name: t.hosts[asset], Type: domain.TypeHost})
}

func (t *task) zone(at place) pddl.Term {
	return t.object(pddl.Term{Name: t.zones[at], Type: domain.TypeZone})
}

func portTerm(port int) pddl.Term {
	if port == anyPort {
		return pddl.Term{Name: "any-port", Type: typePort}
	}
	return pddl.Term{Name: "port-" + strconv.Itoa(port), Type: typePort}
}
