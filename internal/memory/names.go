package memory

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// Entries makes a user's own entries of corrections of names, as far as those can be true of every report. The oldest comes first.
func Entries(names []intel.Correction, cat *catalog.Catalog) (entries []catalog.Entry) {
	for _, c := range slices.Backward(names) {
		kind := intel.EntityKind(c.Kind)
		if isDemoted(c, cat) {
			kind = intel.Malware
		}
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

// isDemoted reports whether a correction makes a tool of the catalogue's malware. The models find
// no behaviour of tools, so such a name is analysed as malware, and [Retype] changes it afterwards.
func isDemoted(c intel.Correction, cat *catalog.Catalog) bool {
	known, _ := cat.Names().Get(c.Name)
	return intel.EntityKind(c.Kind) == intel.Tool && !slices.ContainsFunc(known, func(e *catalog.Entry) bool { return e.Own }) &&
		slices.ContainsFunc(known, func(e *catalog.Entry) bool { return e.Kind == intel.Malware && !e.Obscure })
}

// Retype makes tools of the malware that some corrections call so, in an analysis that was made with their [Entries].
func Retype(analysis *intel.Report, names []intel.Correction, cat *catalog.Catalog) *intel.Report {
	tools := map[string]bool{}
	for _, c := range names {
		if isDemoted(c, cat) {
			tools[prose.Key(c.Name)] = true
		}
	}
	if len(tools) == 0 {
		return analysis
	}
	draft := review.Replay(analysis, nil)
	for _, e := range analysis.Entities {
		named := func(name string) bool { return tools[prose.Key(name)] }
		if e.Kind == intel.Malware && (named(e.Name) || slices.ContainsFunc(e.Aliases, named)) {
			was := e.ID
			e.Kind, e.ID = intel.Tool, intel.FindingID(string(intel.Tool), prose.Key(e.Name))
			draft.Replace(was, review.Item{Entity: &e})
		}
	}
	return draft.Report()
}
