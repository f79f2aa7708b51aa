package technique

import (
	"cmp"
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/internal/catalog"
)

// addImpliedTactics gives each kept technique a kept tactic, with the technique's
// evidence. A technique that ATT&CK files under several seldom serves them all,
// so it adds only the likeliest, and only if none is kept on other grounds.
func (l *ledger) addImpliedTactics(likelihood map[string]float64) {
	var kept []catalog.Technique
	for _, id := range slices.Sorted(maps.Keys(l.claims)) {
		if t, ok := l.attack.Technique(id); ok && l.kept(id) {
			kept = append(kept, t)
		}
	}
	slices.SortStableFunc(kept, func(a, b catalog.Technique) int { return cmp.Compare(len(a.Tactics), len(b.Tactics)) })
	for _, t := range kept {
		tactics := l.tacticIDs(t)
		if len(tactics) == 0 || len(tactics) > 1 && slices.ContainsFunc(tactics, l.kept) {
			continue
		}
		likeliest := slices.MaxFunc(tactics, func(a, b string) int { return cmp.Compare(likelihood[a], likelihood[b]) })
		best := l.standing(t.ID)[0]
		l.add(likeliest, claim{match: best.match, confidence: best.confidence, method: MethodImplied})
	}
}

func (l *ledger) tacticIDs(t catalog.Technique) []string {
	var ids []string
	for _, name := range t.Tactics {
		if tactic, ok := l.attack.Tactic(t.Domain, name); ok {
			ids = append(ids, tactic.ID)
		}
	}
	return ids
}
