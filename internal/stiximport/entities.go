package stiximport

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/prose"
)

var cveID = lazy.Regexp(`(?i)\bCVE-\d{4}-\d{4,}\b`)

// addThreat adds the entity of an object whose type alone says what it is.
func (m *importer) addThreat(n *node) {
	kind := map[string]intel.EntityKind{
		"malware": intel.Malware, "tool": intel.Tool, "intrusion-set": intel.Actor, "threat-actor": intel.Actor,
		"campaign": intel.Campaign, "vulnerability": intel.Vulnerability, "course-of-action": intel.Mitigation,
	}[n.Type]
	names := n.Names()
	if kind == "" || len(names) == 0 || n.IsPlaceholder() {
		return
	}
	e := intel.Entity{Kind: kind, Name: line(names[0]), Attack: m.attackEntry(n, kind)}
	if kind == intel.Vulnerability {
		cve := cveID().FindString(e.Name)
		for _, ref := range n.References {
			cve = cmp.Or(cve, cveID().FindString(ref.ID))
		}
		e.Name, names = cmp.Or(strings.ToUpper(cve), e.Name), nil
	}
	// A hostile bundle must not make each name cost as much as all the others.
	const maxAliases = 200
	for _, alias := range names[:min(len(names), maxAliases)] {
		alias = clip(line(alias), longestLabel)
		if same := func(name string) bool { return strings.EqualFold(name, alias) }; alias != "" && !same(e.Name) && !slices.ContainsFunc(e.Aliases, same) {
			e.Aliases = append(e.Aliases, alias)
		}
	}
	n.findings = m.addEntity(n, e)
}

// attackEntry returns ATT&CK's entry for an object: the one that it refers to, or else the one with its name.
func (m *importer) attackEntry(n *node, kind intel.EntityKind) *intel.AttackRef {
	ids := []string{n.MitreID}
	for _, ref := range n.References {
		if strings.HasPrefix(strings.ToLower(ref.Source), "mitre") {
			ids = append(ids, ref.ID)
		}
	}
	letter := map[intel.EntityKind]string{intel.Malware: "S", intel.Tool: "S", intel.Actor: "G", intel.Campaign: "C", intel.Mitigation: "M"}[kind]
	entries, _ := m.cat.Names().Get(n.Name)
	for _, entry := range entries {
		ids = append(ids, entry.AttackID)
	}
	for _, id := range ids {
		if ref, ok := m.cat.Attack().Ref(id); ok && id[:1] == letter {
			return &ref
		}
	}
	return nil
}

// addEntity returns the entity's id, or none if it has no name.
func (m *importer) addEntity(n *node, e intel.Entity) []string {
	if e.Name = clip(line(e.Name), longestLabel); e.Name == "" {
		return nil
	}
	e.Finding = m.finding(n, intel.FindingID(string(e.Kind), cmp.Or(prose.Key(e.Name), e.Name)))
	entered := enter(m, &m.report.Entities, e, func(e *intel.Entity) *intel.Finding { return &e.Finding }, n, n.passage)
	if entered.Aliases == nil && e.Kept() {
		entered.Aliases = e.Aliases
	}
	return []string{e.ID}
}

// addPlace adds a location or identity as what a relationship makes it: a victim, or else an origin. They are also authors and homes.
// Only what the catalogue knows gets a code, as any other name is the bundle's own and may be confidential.
func (m *importer) addPlace(n *node, victim bool) (ids []string) {
	kind := intel.Origin
	if victim {
		kind = intel.Country
	}
	switch countries := n.Countries(m.cat); {
	case n.Type == "location" && countries != nil && m.cat.CountryName(countries[0]) != "":
		return m.addEntity(n, intel.Entity{Kind: kind, Name: m.cat.CountryName(countries[0]), Code: countries[0]})
	case !victim:
	case n.Type == "location":
		region := intel.Entity{Kind: intel.Region, Name: cmp.Or(n.Name, n.Region, n.Country)}
		if known, _ := m.cat.Regions().Get(region.Name); len(known) == 1 {
			region.Name, region.Code = known[0].Name, known[0].Code
		}
		return m.addEntity(n, region)
	case n.Type != "identity":
	case n.Class == "system":
		return m.addEntity(n, intel.Entity{Kind: intel.System, Name: n.Name})
	case n.Class == "organization" || len(n.SectorCodes(m.cat)) == 0:
		return m.addEntity(n, intel.Entity{Kind: intel.Organisation, Name: n.Name})
	default:
		const maxSectors = 50
		codes := n.SectorCodes(m.cat)
		for _, code := range codes[:min(len(codes), maxSectors)] {
			sector := intel.Entity{Kind: intel.Sector, Name: code}
			// "government-national" and its like are kinds of a sector that the catalogue knows.
			general, _, _ := strings.Cut(code, "-")
			for _, phrase := range []string{general, code, n.Name} {
				if term, ok := m.cat.Sectors().Get(phrase); ok && (phrase != n.Name || term.Code == code) {
					sector.Name, sector.Code = term.Name, term.Code
				}
			}
			ids = append(ids, m.addEntity(n, sector)...)
		}
	}
	return ids
}
