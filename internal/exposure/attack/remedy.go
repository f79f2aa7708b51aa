package attack

import (
	"cmp"
	"maps"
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
	unfixed  bool
	from, to place
}

func patchOf(v *exposure.Verdict) subject {
	name := strings.ToLower(v.Software.Vendor + "\x00" + v.Software.Name)
	if v.Software.Name == "" {
		name = v.CVE
	}
	return subject{remedy: exposure.Patch, name: name, unfixed: v.FixedIn == ""}
}

// A change removes a subject from the assets in a place, or everywhere.
type change struct {
	subject int32
	scope   place
}

const everywhere place = -1

// changes returns those of which any one ends a rule.
func (g *Graph) changes(r *rule) []change {
	if r.subject == 0 {
		return nil
	}
	var changes []change
	if r.kind == exploit {
		for _, at := range g.around[r.place] {
			changes = append(changes, change{r.subject, at})
		}
	}
	return append(changes, change{r.subject, everywhere})
}

func (g *Graph) ends(c change, subject int32, asset place) bool {
	return c.subject == subject && (c.scope == everywhere || g.covers(c.scope, asset))
}

// effort says how much a change asks of an administrator, in patches. Its small parts only settle ties.
// A trust or a connection is there for a reason, and one from outside is most often the service itself.
func (g *Graph) effort(c change) float64 {
	s := g.subjects[c.subject]
	switch s.remedy {
	case exposure.Rotate:
		return 1.03
	case exposure.Distrust:
		return 1.5
	case exposure.Block:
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
	removed, cves := map[*exposure.Verdict]bool{}, map[string]bool{}
	for i, a := range g.network.Assets {
		inScope := func(other change) bool { return g.ends(other, c.subject, place(i)) }
		if !inScope(c) || slices.ContainsFunc(earlier, inScope) {
			continue
		}
		patched := false
		for _, f := range a.Flaws {
			if _, seen := removed[f.Verdict]; !seen {
				removed[f.Verdict] = f.Status != exposure.NotAffected && patchOf(f.Verdict) == g.subjects[c.subject]
				if removed[f.Verdict] {
					cves[f.CVE], fix.Software = true, cmp.Or(fix.Software, f.Software.Name)
					if fix.Version == "" || version.Compare(f.FixedIn, fix.Version) > 0 {
						fix.Version = f.FixedIn
					}
				}
			}
			patched = patched || removed[f.Verdict]
		}
		if patched {
			fix.Assets = append(fix.Assets, a.Name)
		}
	}
	fix.CVEs = slices.Sorted(maps.Keys(cves))
}
