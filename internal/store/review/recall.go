package review

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// Values returns the nodes of an observable's [Identifiers].
func Values(o *intel.Observable) (nodes []graph.Key) {
	for _, value := range Identifiers(o) {
		nodes = append(nodes, graph.Observed(value))
	}
	return nodes
}

// Recall returns an analysis in which the values that other reviews have rejected are set aside, with their relations.
// It takes the reason for each of their [Values].
func Recall(analysis *intel.Report, reasons map[graph.Key]string) *intel.Report {
	if len(reasons) == 0 {
		return analysis
	}
	recalled := *analysis
	recalled.Observables = slices.Clone(analysis.Observables)
	for i := range recalled.Observables {
		o := &recalled.Observables[i]
		nodes := Values(o)
		if o.Kept() && len(nodes) > 0 && !slices.ContainsFunc(nodes, func(node graph.Key) bool { return reasons[node] == "" }) {
			o.SetAside, o.Method = reasons[nodes[0]], intel.MethodRemembered
		}
	}
	return Replay(&recalled, nil).Report()
}
