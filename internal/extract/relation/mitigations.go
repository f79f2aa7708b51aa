package relation

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
)

// mitigations joins advice to those of the report's techniques that ATT&CK says it counters.
func mitigations(entities []entity.Found, techniques []intel.Technique, attack *catalog.Attack) []intel.Relation {
	var relations []intel.Relation
	for _, advice := range entities {
		if advice.Kind != intel.Mitigation || !advice.Kept() {
			continue
		}
		i := slices.IndexFunc(attack.Mitigations, func(m catalog.Mitigation) bool { return m.ID == advice.Attack.ID })
		for _, t := range techniques {
			if i >= 0 && slices.Contains(attack.Mitigations[i].Techniques, t.Attack.ID) {
				finding := intel.Finding{Method: "attack-mitigation", Confidence: min(advice.Confidence, t.Confidence), Evidence: advice.Evidence[:1]}
				relations = append(relations, Link(advice.ID, intel.Mitigates, t.ID, finding, intel.Implied))
			}
		}
	}
	return relations
}
