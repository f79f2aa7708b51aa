package verdict

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/vuln"
)

type pieceKey struct {
	software     exposure.Software
	distribution vuln.Ecosystem
}

// A piece is software in one version, with what its version alone decides.
type piece struct {
	identity
	unchecked *exposure.Unchecked
	// settled holds on any host. The open ones depend on a host's platform or settings.
	settled outcome
	open    []openCase
	// upgrades holds the version that removes each CVE.
	upgrades map[string]string
}

// An openCase holds the verdicts that a candidate has had on different hosts.
type openCase struct {
	candidate
	flaws []estate.Flaw
}

func (c *openCase) on(h host, id *identity) estate.Flaw {
	r := h.apply(c.candidate, id)
	i := slices.IndexFunc(c.flaws, func(f estate.Flaw) bool { return f.Why == r.why })
	if i < 0 {
		i, c.flaws = len(c.flaws), append(c.flaws, c.flaw(id.Software, r))
	}
	return c.flaws[i]
}

// A candidate is a CVE with what a version decides of it.
type candidate struct {
	*entry
	ruling
}

type outcomeKey struct {
	of   *piece
	host string
}

// An outcome is the verdicts on a piece of software, on hosts of one kind.
type outcome struct {
	of      *piece
	flaws   []estate.Flaw
	cleared []*exposure.Verdict
}

func (o *outcome) add(f estate.Flaw) {
	if f.Status == exposure.NotAffected {
		o.cleared = append(o.cleared, f.Verdict)
	} else {
		o.flaws = append(o.flaws, f)
	}
}

func (j *judge) outcome(p *piece, h host) *outcome {
	if len(p.open) == 0 {
		return &p.settled
	}
	key := outcomeKey{p, h.key}
	if j.outcomes[key] == nil {
		o := &outcome{p, slices.Clip(p.settled.flaws), slices.Clip(p.settled.cleared)}
		for i := range p.open {
			o.add(p.open[i].on(h, &p.identity))
		}
		j.outcomes[key] = o
	}
	return j.outcomes[key]
}

func (j *judge) piece(ctx context.Context, key pieceKey) (*piece, error) {
	if p := j.pieces[key]; p != nil {
		return p, nil
	}
	p := &piece{identity: identify(key.software, key.distribution)}
	// Most software is the same whatever the host's distribution.
	if anywhere := (pieceKey{software: key.software}); key != anywhere && p.ecosystem == identify(key.software, anywhere.distribution).ecosystem {
		same, err := j.piece(ctx, anywhere)
		j.pieces[key] = same
		return same, err
	}
	found, gap, err := j.search(ctx, &p.identity)
	if err != nil {
		return nil, err
	}
	if p.settled.of = p; gap != "" {
		p.unchecked = &exposure.Unchecked{Software: p.Software, Why: gap}
	}
	for _, c := range once(found) {
		if c.upgrade != "" {
			if p.upgrades == nil {
				p.upgrades = map[string]string{}
			}
			p.upgrades[c.ID] = c.upgrade
		}
		if c.status != exposure.NotAffected && len(c.platforms)+len(c.Settings) > 0 {
			p.open = append(p.open, openCase{candidate: c})
		} else {
			p.settled.add(c.flaw(p.Software, c.ruling))
		}
	}
	j.pieces[key] = p
	return p, nil
}

const noVersion = "The inventory gives no version."

// search returns the rulings on some software, and a sentence on what keeps them from being complete, if anything does.
func (j *judge) search(ctx context.Context, id *identity) (found []candidate, gap string, err error) {
	switch {
	case id.isDistribution:
		return nil, "A distribution's flaws are those of its packages, which the inventory does not list.", nil
	// A service that is only known to exist would get every CVE that its product ever had.
	case id.Guessed && id.Version == "":
		return nil, noVersion, nil
	// The scanner knows this distribution's fixes, which upstream's records do not.
	case id.packages == nil && id.Scanned && id.patched:
		return nil, "", nil
	case id.packages == nil:
		return j.searchProducts(ctx, id, id.Name)
	}
	for _, name := range id.packages {
		records, err := j.records(ctx, productKey{ecosystem: id.ecosystem, name: name.name})
		if err != nil {
			return nil, "", err
		}
		found = append(found, rule(records, id, name.version, false)...)
	}
	if id.Scanned {
		return found, "", nil
	}
	covered, asked := j.covered[id.ecosystem]
	if !asked {
		if covered, err = j.Store.HasAdvisories(ctx, id.ecosystem); err != nil {
			return nil, "", err
		}
		j.covered[id.ecosystem] = covered
	}
	own := id.packages[0]
	switch {
	case !covered:
		// What is known of the upstream product is better than nothing.
		var more []candidate
		if id.patched || id.CPE != "" {
			more, _, err = j.searchProducts(ctx, id, id.packages[len(id.packages)-1].name)
		}
		more = slices.DeleteFunc(more, func(c candidate) bool {
			return slices.ContainsFunc(found, func(other candidate) bool { return other.entry == c.entry })
		})
		return append(found, more...), noAdvisories(id.ecosystem), err
	case own.version == "":
		gap = noVersion
	case found == nil && id.patched && id.Source == "" && !strings.Contains(id.PURL, "upstream=") && (strings.HasPrefix(own.name, "lib") || strings.Contains(own.name, "-")):
		gap = "Advisories go by source package, which the inventory does not give."
	case found == nil && id.ecosystem.Name == "maven" && !strings.Contains(own.name, ":"):
		gap = "Advisories go by Maven group, which the inventory does not give."
	}
	return found, gap, nil
}

// noAdvisories names the remedy for an ecosystem that OSV has.
func noAdvisories(e vuln.Ecosystem) string {
	gap := "No advisories for " + e.String() + " are stored."
	for _, name := range []string{
		"npm", "Go", "PyPI", "Maven", "RubyGems", "NuGet", "Packagist", "crates.io", "Hex", "Pub", "CRAN", "Hackage", "SwiftURL", "Bitnami",
		"Debian", "Ubuntu", "Alpine", "Wolfi", "Chainguard", "Red Hat", "Rocky Linux", "AlmaLinux", "SUSE", "openSUSE", "openEuler", "Mageia",
	} {
		if strings.EqualFold(name, e.Name) {
			if strings.Contains(name, " ") {
				name = "'" + name + "'"
			}
			return gap + ` "dossier cve sync --osv ` + name + `" fetches them.`
		}
	}
	return gap
}

func (j *judge) searchProducts(ctx context.Context, id *identity, name string) (found []candidate, gap string, err error) {
	named := vuln.ParseCPE(id.CPE)
	installed, release := versionOf(id.Vendor, name, cmp.Or(id.Version, named.Version))
	records, err := j.records(ctx, productKey{vendor: id.Vendor, name: name, cpeVendor: named.Vendor, cpeName: named.Product, release: release})
	if err != nil {
		return nil, "", err
	}
	switch {
	case id.Scanned:
	case records == nil:
		gap = "No stored CVE names this product, at least as it is spelled here."
	case installed == "":
		gap = noVersion
	case id.patched:
		gap = "A distribution built it, and only its own advisories can tell what it has fixed."
	case slices.Contains([]string{"java", "javase", "jre", "jdk"}, strings.TrimPrefix(familyOf(id.Vendor, name).product, "oracle")):
		gap = "Java's records list only the latest update of each release, and cannot clear an older one."
	}
	return rule(records, id, installed, true), gap, nil
}

// once keeps one candidate for an advisory that is stored under several ids or package names: the first id, with the gravest ruling.
func once(found []candidate) []candidate {
	kept, places := found[:0], make(map[string]int, len(found))
	for _, c := range found {
		all := c.names()
		names := all
		if strings.HasPrefix(c.ID, "CVE-") {
			// Two CVEs stay two, though one advisory covers both.
			names = []string{c.ID}
		}
		if i := slices.IndexFunc(names, func(name string) bool { return places[name] > 0 }); i >= 0 {
			if first := &kept[places[names[i]]-1]; gravity(c.status) > gravity(first.status) {
				first.ruling = c.ruling
			}
			continue
		}
		kept = append(kept, c)
		for _, name := range all {
			places[name] = len(kept)
		}
	}
	return kept
}

func gravity(s exposure.Status) int {
	return slices.Index([]exposure.Status{exposure.NotAffected, exposure.Unknown, exposure.Affected}, s)
}
