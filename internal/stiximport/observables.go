package stiximport

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/allow"
	"github.com/dossier-cti/dossier/internal/extract/rule"
	"github.com/dossier-cti/dossier/internal/stixparse"
)

// addObservables adds the values of an indicator, an observable object or STIX 2.0's observed data.
func (m *importer) addObservables(n *node) {
	if n.Type == "indicator" {
		m.addIndicator(n)
		return
	}
	comparisons := observed(n.Type, n.properties)
	if reference, ok := n.properties["parent_directory_ref"].(string); ok && m.byID[reference] != nil {
		path, _ := m.byID[reference].properties["path"].(string)
		comparisons = append(comparisons, stixparse.Comparison{Type: "file", Property: "parent_directory_ref.path", Values: []string{clip(path, longestQuote)}})
	}
	found := observablesIn(comparisons)
	if n.Type == "directory" && m.isParent[n.ID] {
		n.used, found = true, nil
	}
	if embedded, ok := n.properties["objects"].(map[string]any); ok {
		for _, key := range slices.Sorted(maps.Keys(embedded)) {
			object, _ := embedded[key].(map[string]any)
			stixType, _ := object["type"].(string)
			found = append(found, observablesIn(observed(stixType, object))...)
		}
	}
	for _, o := range found {
		o.Role, o.Why = intel.RoleUnknown, "the bundle lists it, but not as an indicator"
		m.addObservable(n, o)
	}
}

func (m *importer) addIndicator(n *node) {
	pattern := n.Comparisons()
	if hashes := slices.Concat(pattern...); len(hashes) == len(pattern) && isOneFile(hashes) {
		pattern = stixparse.Pattern{hashes}
	}
	for _, alternative := range pattern {
		found := observablesIn(alternative)
		alone := suffices(alternative, len(found))
		for _, o := range found {
			o.Role, o.Why = m.verdict(n, o, alone)
			if o.Indicator = o.Why == ""; o.Indicator {
				o.Why = "the bundle has an indicator for it"
			}
			m.addObservable(n, o)
		}
	}
}

func (m *importer) addObservable(n *node, o intel.Observable) {
	if o.Finding = m.finding(n, intel.FindingID(string(o.Kind), o.Value)); o.Role == intel.RoleBenign {
		o.SetAside = o.Why
	}
	evidence := n.passage
	if at := strings.Index(evidence.Quote, o.Value); at >= 0 {
		evidence.Match = intel.Span{Start: evidence.Start + at, End: evidence.Start + at + len(o.Value)}
	} else {
		evidence = m.text.passage(o.Value, " is a value of the "+strings.ToLower(kindOf(n))+" "+m.label(n.ID, n)+m.provenance(n)+".")
	}
	entered := enter(m, &m.report.Observables, o, func(o *intel.Observable) *intel.Finding { return &o.Finding }, n, evidence)
	// An indicator says more than the object that it is based on, and any that is in force more than one that is not.
	if n.Type == "indicator" && !entered.Indicator {
		entered.Role, entered.Why, entered.Indicator, entered.SetAside, entered.Confidence = o.Role, o.Why, o.Indicator, o.SetAside, o.Confidence
		if i := slices.Index(entered.Evidence, evidence); i > 0 {
			entered.Evidence[0], entered.Evidence[i] = evidence, entered.Evidence[0]
		}
	}
	if entered.File != nil && o.File != nil {
		entered.File.Name = cmp.Or(entered.File.Name, o.File.Name)
	}
	// Each object may give other hashes of one file.
	if reason := cmp.Or(m.allowed.Reason(o.Kind, o.Value, o.File), m.allowedAs[o.ID]); reason != "" {
		m.allowedAs[o.ID] = reason
		allow.SetAside(entered, reason)
	}
	n.findings = append(n.findings, o.ID)
}

// addRules reads the printed detection rules as those of any other report.
func (m *importer) addRules() {
	rules, spans := rule.Extract(m.report.Document)
	m.report.Rules = append(m.report.Rules, rules...)
	for _, n := range m.nodes {
		if i := intel.Locate(spans, n.rule.End-1); i >= 0 && spans[i].Overlaps(n.rule) {
			n.used = true
		}
	}
}
