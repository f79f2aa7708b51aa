package records

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// A configuration is a statement of which CPE names are vulnerable, and on which others they must run.
type configuration struct {
	Operator string
	Negate   bool
	Nodes    []cpeNode
}

type cpeNode struct {
	Operator string
	Negate   bool
	CPEMatch []cpeMatch
}

type cpeMatch struct {
	Vulnerable bool
	Criteria   string
	vuln.Range
}

// maxPlatforms bounds a list that each alternative repeats. A longer one is dropped, which only widens the operator.
const maxPlatforms = 32

func (c *configuration) addTo(r *vuln.Record) {
	if c.Negate {
		return
	}
	var shared []string
	for _, node := range c.Nodes {
		// A name that is an alternative to a vulnerable one is no condition of it.
		if c.Operator == "AND" && !slices.ContainsFunc(node.CPEMatch, func(m cpeMatch) bool { return m.Vulnerable }) {
			shared = node.addPlatforms(shared)
		}
	}
	for _, node := range c.Nodes {
		platforms := shared
		if node.Operator == "AND" {
			platforms = node.addPlatforms(slices.Clip(shared))
		}
		for _, m := range node.CPEMatch {
			product := vuln.ParseCPE(m.Criteria)
			if !m.Vulnerable || node.Negate || product.Product == "" {
				continue
			}
			if len(platforms) <= maxPlatforms {
				product.Platforms = platforms
			}
			if m.Range == (vuln.Range{}) {
				m.Range = product.Range
			}
			addRange(&r.Affected, product, m.Range)
		}
	}
}

// addPlatforms adds the products that are not themselves vulnerable, up to just past the limit.
func (n *cpeNode) addPlatforms(platforms []string) []string {
	for _, m := range n.CPEMatch {
		name := vuln.ParseCPE(m.Criteria).Product
		if !m.Vulnerable && !n.Negate && name != "" && len(platforms) <= maxPlatforms && !slices.Contains(platforms, name) {
			platforms = append(platforms, name)
		}
	}
	return platforms
}
