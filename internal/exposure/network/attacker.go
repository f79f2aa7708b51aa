package network

import (
	"cmp"
	"slices"
	"strconv"

	"go.yaml.in/yaml/v3"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// maxWeight keeps sums of weights far from overflow.
const maxWeight = 1000

// users marks the assets whose people can be brought to open something.
func (b *builder) users(n *yaml.Node) {
	if n != nil {
		for _, a := range b.assetsAt(b.list(n)) {
			a.HasUsers = true
		}
		return
	}
	assumed, where := false, "every asset"
	for _, a := range b.Assets {
		if a.Unattended {
			where = "every asset, unless its inventory says otherwise,"
		} else if !a.HasUsers {
			a.HasUsers, assumed = true, true
		}
	}
	if assumed {
		b.assume(`"users" is not given, so on ` + where + " someone can be brought to open a file or a link.")
	}
}

func (b *builder) entries(n *yaml.Node) {
	for _, entry := range b.items(n) {
		var at []word
		var hold word
		if entry.Kind == yaml.MappingNode {
			f := b.fields(entry, "asset", "hold")
			at, hold = b.required(entry, f, "asset"), b.word(f["hold"])
		} else {
			at = b.list(entry)
		}
		places := b.places(at)
		if hold.text != "" {
			places = placesOf(b.assetsAt(at))
		}
		for _, p := range places {
			e := estate.Entry{Place: p}
			if p.Asset != "" {
				e.Hold = b.hold(hold, exposure.RunsCode)
			}
			b.Entries = append(b.Entries, e)
		}
	}
	if len(b.Entries) == 0 {
		b.assume("No entry point is given, so the attacker starts on the internet.")
		b.Entries = []estate.Entry{{Place: estate.Place{Zone: b.zone(internet)}}}
	}
	for _, e := range b.Entries {
		leaves := func(c estate.Connection) bool { return c.From == e.Place }
		if e.Zone != "" && len(b.at[e.Place]) == 0 && !slices.ContainsFunc(b.Connections, leaves) {
			b.assume("No connection leads from " + e.Zone + ", so from there the attacker can only send users a file or a link.")
		}
	}
}

func placesOf(assets []*estate.Asset) []estate.Place {
	places := make([]estate.Place, len(assets))
	for i, a := range assets {
		places[i].Asset = a.Name
	}
	return places
}

func (b *builder) goals(n *yaml.Node) {
	listed := map[estate.Goal]int{}
	add := func(a *estate.Asset, hold exposure.Hold, weight int) {
		goal := estate.Goal{Asset: a.Name, Hold: hold}
		if _, ok := listed[goal]; !ok {
			listed[goal] = len(b.Goals)
			b.Goals = append(b.Goals, goal)
		}
		b.Goals[listed[goal]].Weight = max(b.Goals[listed[goal]].Weight, weight)
	}
	for _, entry := range b.items(n) {
		f := map[string]*yaml.Node{"asset": entry}
		if entry.Kind == yaml.MappingNode {
			f = b.fields(entry, "asset", "hold", "weight")
		}
		hold, given := b.harm(b.word(f["hold"])), b.word(f["weight"])
		weight, err := strconv.Atoi(cmp.Or(given.text, "1"))
		if err != nil || weight < 1 || weight > maxWeight {
			b.fault(given.line, "%q is no weight: give a whole number from 1 to %d", given.text, maxWeight)
		}
		faults := len(b.faults)
		assets := b.assetsAt(b.required(entry, f, "asset"))
		if len(assets) == 0 && len(b.faults) == faults {
			b.fault(entry.Line, "this goal's zone holds no asset")
		}
		for _, a := range assets {
			add(a, hold, weight)
		}
	}
	if len(b.Goals) > 0 {
		return
	}
	for _, a := range b.Assets {
		if a.Weight > 0 {
			add(a, exposure.Compromise, a.Weight)
		}
	}
	if len(b.Goals) > 0 {
		b.assume("No goals are given, so they are the assets that the inventory says matter.")
		return
	}
	b.assume("No goals are given, so every asset is one.")
	for _, a := range b.Assets {
		add(a, exposure.Compromise, 1)
	}
}
