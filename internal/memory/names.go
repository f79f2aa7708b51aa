package memory

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// Entries makes a user's own entries of corrections of names, as far as those can be true of every report. The oldest comes first.
func Entries(names []intel.Correction, cat *catalog.Catalog) (entries []catalog.Entry) {
	for _, c := range slices.Backward(names) {
		kind := intel.EntityKind(c.Kind)
		known, _ := cat.Names().Get(c.Name)
		// A merge or a new name in one report does not make one thing of two that the catalogue knows, nor a name of a common word.
		aliases := slices.DeleteFunc(slices.Clone(c.Aliases), func(alias string) bool {
			others, _ := cat.Names().Get(alias)
			return !catalog.Findable(alias) || cat.OrdinaryWord(strings.ToLower(alias)) ||
				len(known) > 0 && slices.ContainsFunc(others, func(e *catalog.Entry) bool { return !slices.Contains(known, e) })
		})
		// Where a group is called after its malware, the kind in one report says nothing of the next.
		settled := len(known) > 1 || len(known) == 1 && !known[0].Obscure && known[0].Kind == kind
		if catalog.Findable(c.Name) && (!settled || len(aliases) > 0) {
			entries = append(entries, catalog.Entry{Kind: kind, Names: append([]string{c.Name}, aliases...)})
		}
	}
	return entries
}
