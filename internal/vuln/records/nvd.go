package records

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// nvd is an item of NVD's API 2.0 and of its feeds.
type nvd struct {
	ID, VulnStatus          string
	Published, LastModified date
	Descriptions            translations
	Metrics                 struct{ CVSSMetricV31, CVSSMetricV30, CVSSMetricV40, CVSSMetricV2 []nvdMetric }
	Weaknesses              []struct {
		Type        string
		Description translations
	}
	Configurations []configuration
	// Affected repeats what the CVE's own record says.
	Affected []struct{ AffectedData []cve5Product }
}

type nvdMetric struct {
	Type     string
	CVSSData struct{ VectorString string }
}

func (n *nvd) record() vuln.Record {
	r := vuln.Record{
		ID: n.ID, Rejected: strings.EqualFold(n.VulnStatus, "Rejected"),
		Published: n.Published.Time, Modified: n.LastModified.Time, Description: n.Descriptions.english(),
	}
	for _, primary := range []bool{true, false} {
		for _, metrics := range [][]nvdMetric{n.Metrics.CVSSMetricV31, n.Metrics.CVSSMetricV30, n.Metrics.CVSSMetricV40, n.Metrics.CVSSMetricV2} {
			for _, m := range metrics {
				if (m.Type == "Primary") == primary {
					r.AddVector(m.CVSSData.VectorString)
				}
			}
		}
		for _, w := range n.Weaknesses {
			for _, d := range w.Description {
				if (w.Type == "Primary") == primary {
					addCWE(&r, d.Value)
				}
			}
		}
	}
	for _, c := range n.Configurations {
		c.addTo(&r)
	}
	for _, source := range n.Affected {
		for _, product := range source.AffectedData {
			product.addTo(&r)
		}
	}
	return r
}
