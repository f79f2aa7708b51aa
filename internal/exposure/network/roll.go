package network

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

// A roll joins what several files say of the same assets. Two that one file lists apart are never joined by an address alone.
type roll struct {
	assets []*estate.Asset
	// byName finds assets by their own names, and byAddress by any name.
	byName    map[string]*estate.Asset
	byAddress map[string][]*estate.Asset
	// shared are the addresses that several assets have, and whose findings went to them all.
	shared []string
}

func (r *roll) add(file []*estate.Asset) {
	if r.byName == nil {
		r.byName, r.byAddress = map[string]*estate.Asset{}, map[string][]*estate.Asset{}
	}
	var touched []*estate.Asset
	for _, a := range file {
		same := r.same(a)
		if len(same) == 0 {
			r.assets, r.byName[spelling(a.Name)], touched = append(r.assets, a), a, append(touched, a)
		}
		if len(same) > 1 {
			r.shared = append(r.shared, a.Name)
		}
		for _, known := range same {
			known.Absorb(a)
			touched = append(touched, known)
		}
	}
	for _, a := range touched {
		for _, name := range namesOf(a) {
			if !isLocal(name) && !slices.Contains(r.byAddress[name], a) && len(r.byAddress[name]) < maxSharing {
				r.byAddress[name] = append(r.byAddress[name], a)
			}
		}
	}
}

// maxSharing is how many assets are remembered for one address. An address that thousands have, as a container bridge's, names none.
const maxSharing = 64

// same returns the assets of earlier files that are this one: by its name if that tells, and else by an address.
func (r *roll) same(a *estate.Asset) []*estate.Asset {
	if known := r.byName[spelling(a.Name)]; known != nil {
		return []*estate.Asset{known}
	}
	var several []*estate.Asset
	for _, name := range namesOf(a) {
		switch known := r.byAddress[name]; {
		case len(known) == 1:
			return known
		case several == nil && len(known) < maxSharing:
			several = known
		}
	}
	return several
}

// isLocal reports whether a name is one by which every host knows itself.
func isLocal(name string) bool {
	address, ok := parseAddress(name)
	return ok && (address.IsLoopback() || address.IsUnspecified()) || name == "localhost"
}

// finish joins short host names with their full ones, and returns the assets with what was assumed.
func (r *roll) finish() (assets []*estate.Asset, assumed []string) {
	full := map[string][]*estate.Asset{}
	for _, a := range r.assets {
		for _, name := range namesOf(a) {
			if short, _, dotted := strings.Cut(name, "."); dotted && isHostName(name) && !slices.Contains(full[short], a) && len(full[short]) < 2 {
				full[short] = append(full[short], a)
			}
		}
	}
	var joined []string
	absorbed := map[*estate.Asset]bool{}
	for _, a := range r.assets {
		// With an IP address each, they would have been joined if they were one.
		if long := full[spelling(a.Name)]; len(long) == 1 && long[0] != a && !absorbed[a] && !absorbed[long[0]] && (!hasIP(a) || !hasIP(long[0])) {
			joined = append(joined, a.Name+" is "+long[0].Name)
			a.Absorb(long[0])
			absorbed[long[0]] = true
		}
	}
	if len(joined) > 0 {
		assumed = append(assumed, fmt.Sprintf("A short host name is taken for the one full name that starts with it: %s.", few(joined)))
	}
	if len(r.shared) > 0 {
		assumed = append(assumed, fmt.Sprintf("Several assets share the address of %s, so what was found there counts for each.", few(r.shared)))
	}
	return slices.DeleteFunc(r.assets, func(a *estate.Asset) bool { return absorbed[a] }), assumed
}

func hasIP(a *estate.Asset) bool {
	return slices.ContainsFunc(namesOf(a), func(name string) bool {
		_, ok := parseAddress(name)
		return ok
	})
}
