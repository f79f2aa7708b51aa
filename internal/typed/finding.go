package typed

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/store/graph"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// Finding returns the one finding of a report, kept or not, that a text names: by its id, value, hash, name, alias or ATT&CK id.
func Finding(report *intel.Report, text string) (*intel.Finding, error) {
	text = strings.TrimSpace(text)
	value := text
	if found := scan.Text(text); len(found) > 0 && found[0].Len() == len(text) {
		value = found[0].Value
	}
	isValue := func(v string) bool { return v != "" && graph.Observed(v) == graph.Observed(value) }
	isName := func(name string) bool { return graph.Fold(name) != "" && graph.Fold(name) == graph.Fold(text) }
	var named []*intel.Finding
	var ids []string
	for _, item := range review.Items(report) {
		if item.ID() == text || slices.ContainsFunc(values(item), isValue) || slices.ContainsFunc(names(item), isName) {
			named, ids = append(named, item.Finding()), append(ids, item.ID())
		}
	}
	switch len(named) {
	case 0:
		return nil, fmt.Errorf("the report has no finding %q; dossier show lists its findings", text)
	case 1:
		return named[0], nil
	}
	return nil, fmt.Errorf("%q names several findings; give the id of each that you mean: %s", text, strings.Join(ids, ", "))
}

func values(item review.Item) []string {
	o := item.Observable
	switch {
	case o == nil:
		return nil
	case o.File == nil:
		return []string{o.Value}
	}
	return slices.AppendSeq([]string{o.Value, o.File.Name}, maps.Values(o.File.Hashes))
}

func names(item review.Item) []string {
	switch {
	case item.Entity != nil && item.Entity.Attack != nil:
		return append([]string{item.Entity.Name, item.Entity.Attack.ID}, item.Entity.Aliases...)
	case item.Entity != nil:
		return append([]string{item.Entity.Name}, item.Entity.Aliases...)
	case item.Technique != nil:
		return []string{item.Technique.Attack.ID, item.Technique.Attack.Name}
	case item.Tactic != nil:
		return []string{item.Tactic.Attack.ID, item.Tactic.Attack.Name}
	case item.Rule != nil:
		return []string{item.Rule.Name}
	}
	return nil
}
