package network

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// ends returns the places before and after "to".
func (t trial) ends(p phrase) (from, to []estate.Place, err error) {
	from, err = t.places(p.parts[""])
	if err == nil {
		to, err = t.places(p.parts["to"])
	}
	return from, to, err
}

func portsOf(p phrase) ([]estate.Ports, error) {
	words := make([]word, len(p.parts["on"]))
	for i, text := range p.parts["on"] {
		words[i].text = text
	}
	ports, _, err := parsePorts(words)
	return ports, err
}

func (t trial) allow(p phrase) error {
	from, to, err := t.ends(p)
	ports, portErr := portsOf(p)
	if err = cmp.Or(err, portErr); err != nil {
		return err
	}
	if !connect(t.Network, from, to, ports) {
		return fmt.Errorf("this makes more than %d connections", maxConnections)
	}
	return nil
}

func (t trial) block(p phrase) error {
	from, to, err := t.ends(p)
	closed, portErr := portsOf(p)
	if err = cmp.Or(err, portErr); err != nil {
		return err
	}
	var left []estate.Connection
	changed := false
	for _, c := range t.Connections {
		rest, hit := t.without(c.To, to)
		if !hit || !slices.ContainsFunc(from, func(source estate.Place) bool { return t.holds(source, c.From) }) {
			left = append(left, c)
			continue
		}
		open := withoutPorts(c.Ports, closed)
		changed = changed || open == nil || !slices.Equal(open, c.Ports)
		for _, place := range rest {
			left = append(left, estate.Connection{From: c.From, To: place, Ports: c.Ports})
		}
		if open != nil {
			left = append(left, estate.Connection{From: c.From, To: c.To, Ports: open})
		}
	}
	if !changed {
		return errors.New("no connection allows that; a zone's connections cannot be closed for some of its assets only, nor those inside it")
	}
	t.Connections = left
	return nil
}

// holds reports whether one place is another, or a zone around it.
func (t trial) holds(outer, inner estate.Place) bool {
	return outer == inner || outer.Zone != "" && inner.Asset != "" && slices.Contains(t.at[inner][0].Zones, outer.Zone)
}

// without returns what is left of a place once others are taken from it, and whether any was.
func (t trial) without(place estate.Place, taken []estate.Place) (rest []estate.Place, hit bool) {
	gone := map[estate.Place]bool{}
	for _, other := range taken {
		if t.holds(other, place) {
			return nil, true
		}
		if t.holds(place, other) {
			gone[other] = true
		}
	}
	if len(gone) == 0 {
		return []estate.Place{place}, false
	}
	return slices.DeleteFunc(placesOf(t.at[place]), func(p estate.Place) bool { return gone[p] }), true
}
