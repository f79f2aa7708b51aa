package attack

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln/version"
)

// A subject is what a fix removes: a piece of software's flaws, a credential, or the connections or trusts between two places.
type subject struct {
	remedy exposure.Remedy
	name   string
	// unfixed says that no version is known to be free of the flaws, so no upgrade can be said to remove them.
	unfixed bool
	// unlikely flaws are a subject of their own, lest they swell the patch of those that are there.
	unlikely bool
	from, to place
}

func patchOf(v *exposure.Verdict) subject {
	name := strings.ToLower(cmp.Or(v.Software.Name, v.CVE))
	return subject{remedy: exposure.Patch, name: name, unfixed: v.Upgrade == "", unlikely: v.Unlikely}
}

// A change removes a subject from the assets in a place, or everywhere.
type change struct {
	subject int32
	scope   place
}

const everywhere place = -1

// changes returns those of which any one ends a rule.
func (g *Graph) changes(r *rule) []change {
	var changes []change
	for _, subject := range g.wider(r.subject) {
		if r.kind == exploit {
			for _, at := range g.around[r.place] {
				changes = append(changes, change{subject, at})
			}
		}
		changes = append(changes, change{subject, everywhere})
	}
	return changes
}

// wider returns a subject and those whose removal removes it too, as blocking a zone blocks its assets.
func (g *Graph) wider(index int32) (indexes []int32) {
	s := g.subjects[index]
	switch s.remedy {
	case exposure.Patch, exposure.Rotate:
		return []int32{index}
	case exposure.Block, exposure.Distrust:
		for _, from := range g.holding(s.from) {
			for _, to := range g.holding(s.to) {
				if i, exists := g.subjectIndex[subject{remedy: s.remedy, from: from, to: to}]; exists {
					indexes = append(indexes, i)
				}
			}
		}
	}
	return indexes
}

// carves reports whether removing a subject would take one asset out of a connection or trust that its whole zone has.
func (g *Graph) carves(s subject) bool {
	return g.isAsset(s.to) && slices.ContainsFunc(g.subjects, func(other subject) bool {
		return other.remedy == s.remedy && slices.Contains(g.zonesOf(s.to), other.to) && slices.Contains(g.holding(other.from), s.from)
	})
}

func (g *Graph) inScope(c change, asset place) bool {
	return c.scope == everywhere || slices.Contains(g.around[asset], c.scope)
}

// effort says how much a change asks of an administrator, in patches. Its small parts only settle ties.
// A trust or a connection is there for a reason, and one from outside is most often the service itself.
func (g *Graph) effort(c change) float64 {
	s := g.subjects[c.subject]
	switch {
	case s.remedy == exposure.Rotate:
		return 1.03
	case s.remedy == exposure.Block && !g.isAsset(s.to) && g.names[s.to] == estate.Unzoned:
		// Nobody has said that this connection exists, and it leads to no part of their network.
		return math.Inf(1)
	case s.remedy != exposure.Patch && g.carves(s):
		// The graph has one fact for the zone, so it could not judge that.
		return math.Inf(1)
	case s.remedy == exposure.Distrust:
		return 1.5
	case s.remedy == exposure.Block:
		if slices.ContainsFunc(g.network.Entries, func(e estate.Entry) bool { return e.Zone != "" && g.index[e.Place] == s.from }) {
			return 25
		}
		return 3
	}
	effort := 1.0
	if s.unfixed {
		effort += 0.05
	}
	switch {
	case c.scope == everywhere:
		effort += 0.02
	case !g.isAsset(c.scope):
		effort += 0.01
	}
	return effort
}

// describe says what is left to do for a change once the earlier ones are made.
func (g *Graph) describe(c change, earlier []change) exposure.Fix {
	s := g.subjects[c.subject]
	fix := exposure.Fix{Remedy: s.remedy, Cuts: []string{}, Hinders: []string{}}
	switch s.remedy {
	case exposure.Rotate:
		fix.Credential = s.name
	case exposure.Block, exposure.Distrust:
		fix.From, fix.To = g.names[s.from], g.names[s.to]
	case exposure.Patch:
		g.describePatch(&fix, c, earlier)
	}
	return fix
}

// describePatch lists all the flaws that the upgrade removes, whether or not the attacker can use them.
func (g *Graph) describePatch(fix *exposure.Fix, c change, earlier []change) {
	removed, cves, versions := map[*exposure.Verdict]bool{}, map[string]*exposure.Verdict{}, map[string]string{}
	fix.Unconfirmed, fix.Unlikely = true, g.subjects[c.subject].unlikely
	for i, a := range g.network.Assets {
		inScope := func(other change) bool { return other.subject == c.subject && g.inScope(other, place(i)) }
		if !inScope(c) || slices.ContainsFunc(earlier, inScope) {
			continue
		}
		patched := false
		for _, f := range a.Flaws {
			if _, seen := removed[f.Verdict]; !seen {
				removed[f.Verdict] = f.Status != exposure.NotAffected && patchOf(f.Verdict) == g.subjects[c.subject]
				if removed[f.Verdict] {
					cves[f.CVE], fix.Software = cmp.Or(cves[f.CVE], f.Verdict), cmp.Or(fix.Software, f.Software.Name)
					fix.Check, fix.Unconfirmed = f.Software.Check, fix.Unconfirmed && f.Status == exposure.Unknown
					if known := versions[f.Software.Version]; known == "" || version.Compare(f.Upgrade, known) > 0 {
						versions[f.Software.Version] = f.Upgrade
					}
				}
			}
			patched = patched || removed[f.Verdict]
		}
		if patched {
			fix.Assets = append(fix.Assets, a.Name)
		}
	}
	for i, v := range slices.SortedFunc(maps.Values(cves), estate.WorseFirst) {
		if fix.CVEs = append(fix.CVEs, v.CVE); i == 0 {
			fix.Gravest = v
		}
	}
	// One branch's fix, or one distribution's, is not another's.
	if targets := slices.Compact(slices.Sorted(maps.Values(versions))); len(targets) == 1 {
		fix.Version = targets[0]
	} else {
		fix.Versions = versions
	}
}
