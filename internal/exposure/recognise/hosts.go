package recognise

import (
	"net/netip"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/attack"
)

// An event that a plan causes shows one of its steps. Since the drawn plans are not all that there are, it may
// instead show another step on that asset, or on another asset in its zone.
const onStep, onAsset, inZone = 0.6, 0.25, 0.15

// hosts are the network's assets, by their index.
type hosts struct {
	graph *attack.Graph
	// named holds them by their exact names, and called by any name or address as folded.
	named, called map[string]int
	// short holds those that have a full name, by its first part.
	short     map[string]int
	zoneSizes map[string]int
}

func newHosts(g *attack.Graph) *hosts {
	h := &hosts{graph: g, named: map[string]int{}, called: map[string]int{}, zoneSizes: map[string]int{}}
	// Going backwards leaves an address that two assets share with the first, and a name wins over any address.
	for i, a := range slices.Backward(g.Network().Assets) {
		for _, address := range a.Addresses {
			h.called[fold(address)] = i
		}
		for _, zone := range a.Zones {
			h.zoneSizes[zone]++
		}
	}
	for i, a := range slices.Backward(g.Network().Assets) {
		h.named[a.Name], h.called[fold(a.Name)] = i, i
	}
	// One tool gives a host's full name, and another its short one.
	h.short = map[string]int{}
	for name, i := range h.called {
		if short, full := shortName(name); full {
			if other, taken := h.short[short]; taken && other != i {
				i = ambiguous
			}
			h.short[short] = i
		}
	}
	return h
}

const ambiguous = -1

// shortName returns a host's name less its domain, and whether it had one.
func shortName(name string) (short string, full bool) {
	if _, err := netip.ParseAddr(name); err == nil {
		return name, false
	}
	short, _, full = strings.Cut(name, ".")
	return short, full
}

func fold(host string) string {
	return strings.TrimSuffix(strings.ToLower(strings.TrimSpace(host)), ".")
}

func (h *hosts) find(host string) (asset int, known bool) {
	if asset, known = h.named[host]; known {
		return asset, true
	}
	if asset, known = h.called[fold(host)]; known {
		return asset, true
	}
	short, full := shortName(fold(host))
	asset, known = h.short[short]
	if full && !known {
		asset, known = h.called[short]
		return asset, known
	}
	return asset, known && !full && asset != ambiguous
}

// shareFitting returns the share of the steps on its asset that a clue fits.
func (h *hosts) shareFitting(c clue) float64 {
	var all []signs
	for _, f := range h.graph.Network().Assets[c.asset].Flaws {
		if f.Status != exposure.NotAffected {
			all = append(all, exploitSigns(f))
		}
	}
	for _, move := range h.graph.Moves(c.asset) {
		all = append(all, moveSigns(move))
	}
	count := len(all)
	return float64(len(slices.DeleteFunc(all, func(s signs) bool { return !s.fit(c) }))) / float64(max(count, 1))
}

// odds returns how much likelier a step makes a clue than chance does, and whether the clue fits the step itself.
func (h *hosts) odds(c clue, share float64, s *step) (odds float64, exact bool) {
	assets := h.graph.Network().Assets
	for _, zone := range assets[s.asset].Zones {
		if slices.Contains(assets[c.asset].Zones, zone) {
			odds += inZone / float64(h.zoneSizes[zone]*len(assets[s.asset].Zones))
		}
	}
	if s.asset == c.asset {
		odds += onAsset
		if exact = share > 0 && s.signs.fit(c); exact {
			odds += onStep / share
		}
	}
	return odds * float64(len(assets)), exact
}
