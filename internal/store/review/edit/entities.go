package edit

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/prose"
)

// entity returns one as an analysis would name and identify it, without evidence.
func (e editor) entity(kind intel.EntityKind, name string, others []string) (*intel.Entity, error) {
	const longest = 200
	name, err := words(name, "name", longest)
	if err != nil {
		return nil, err
	} else if prose.Key(name) == "" {
		return nil, errors.New("a name needs a letter or a digit")
	}
	entity := &intel.Entity{Kind: kind, Name: name}
	if known, err := e.lookUp(entity); err != nil {
		return nil, err
	} else if !known {
		return nil, fmt.Errorf("%q is no %s that Dossier knows; give its usual English name or its id as the name", name, kind)
	}
	if hasAliases(kind) {
		entity.Aliases = aliases(name, others)
	}
	entity.ID = intel.FindingID(string(kind), prose.Key(entity.Name))
	entity.Attack = e.attackRef(entity)
	return entity, nil
}

// lookUp gives its usual name and its code to an entity of a kind that exports take only from a fixed list.
func (e editor) lookUp(entity *intel.Entity) (known bool, err error) {
	switch name := entity.Name; entity.Kind {
	case intel.Country, intel.Origin:
		place, ok := e.catalog.Places().Get(name)
		if code := strings.ToUpper(name); !ok {
			place = catalog.Place{Code: code, Name: e.catalog.CountryName(code)}
		}
		entity.Name, entity.Code = place.Name, place.Code
	case intel.Region:
		regions, _ := e.catalog.Regions().Get(name)
		if len(regions) != 1 {
			return false, nil
		}
		entity.Name, entity.Code = regions[0].Name, regions[0].Code
	case intel.Sector:
		entity.Name = ""
		for _, term := range e.catalog.Sectors().Find(name, intel.Span{End: len(name)}) {
			entity.Name, entity.Code = term.Name, term.Code
			break
		}
	case intel.Vulnerability:
		matches := scan.Text(name)
		if len(matches) != 1 || matches[0].Kind != scan.CVE {
			return false, nil
		}
		entity.Name = matches[0].Value
	case intel.Malware, intel.Tool, intel.Actor, intel.Campaign, intel.Organisation, intel.System, intel.Mitigation:
	default:
		return false, fmt.Errorf("%.40q is no kind of entity", entity.Kind)
	}
	return entity.Name != "", nil
}

func hasAliases(kind intel.EntityKind) bool { return kind.IsThreat() || kind == intel.Organisation }

// aliases returns each of some names once, less an entity's own.
func aliases(own string, lists ...[]string) (all []string) {
	seen := map[string]bool{prose.Key(own): true}
	for _, name := range slices.Concat(lists...) {
		if !seen[prose.Key(name)] {
			seen[prose.Key(name)], all = true, append(all, name)
		}
	}
	return all
}

// attackRef returns ATT&CK's entry of an entity's kind under one of its names, or nil.
func (e editor) attackRef(entity *intel.Entity) *intel.AttackRef {
	attack := e.catalog.Attack()
	if entity.Kind == intel.Mitigation {
		if i := slices.IndexFunc(attack.Mitigations, func(m catalog.Mitigation) bool { return strings.EqualFold(m.Name, entity.Name) }); i >= 0 {
			return new(attack.Mitigations[i].AttackRef)
		}
	}
	if !entity.Kind.IsThreat() {
		return nil
	}
	for _, name := range append([]string{entity.Name}, entity.Aliases...) {
		entries, _ := e.catalog.Names().Get(name)
		for _, entry := range entries {
			if ref, ok := attack.Ref(entry.AttackID); ok && catalog.Slot(entry.Kind, name) == catalog.Slot(entity.Kind, name) {
				return &ref
			}
		}
	}
	return nil
}
