package stance

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	modals   prose.Cues = "could|would|may|might|will|likely to|expected to|expect|predict|anticipate"
	future   prose.Cues = "in future|in the future|in the near future|in the coming|next year|one day|someday|soon target|soon attack|next target*"
	unreal   prose.Cues = "were to|should <actor>|were <actor> to|hypothetical*"
	forecast prose.Cues = "likely to target|likely to attack|expected to target|expected to attack|could target|could attack|could strike|could hit|could also target|could also attack|might target|might attack|could expand to|could spread to|may expand to|may spread to"
	ongoing  prose.Cues = "continu*|remain*|keep|again|already|have|has|had|,"
)

// Supposes reports whether a name stands in a forecast or a supposition: "it could target X in future", "if it were to attack X".
func Supposes(words wording.Words, name intel.Span) bool {
	const reach = 10
	lead, rest := Sides(words, name)
	near := func(cues prose.Cues) bool {
		gap, ok := lead.Since(cues)
		return ok && len(gap) <= reach && !gap.Says(ongoing)
	}
	return near(unreal) || near(forecast) || near(modals) && (lead.Says(future) || rest.First(reach).Says(future))
}
