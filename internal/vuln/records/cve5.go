package records

import (
	"cmp"
	"strings"

	"github.com/dossier-cti/dossier/internal/vuln"
)

// cve5 is a record of the CVE List.
type cve5 struct {
	CVEMetadata struct {
		CVEID, State                             string
		DatePublished, DateUpdated, DateRejected date
	}
	Containers struct {
		// CNA is what the CVE's assigner says, and ADP what others, such as CISA, add.
		CNA cve5Container
		ADP []cve5Container
	}
}

type cve5Container struct {
	Title                                         string
	Descriptions, RejectedReasons, Configurations translations
	Affected                                      []cve5Product
	CPEApplicability                              []configuration
	ProblemTypes                                  []struct {
		Descriptions []struct{ CWEID, Description string }
	}
	Metrics []struct {
		V31 cve5Vector `json:"cvssV3_1"`
		V30 cve5Vector `json:"cvssV3_0"`
		V40 cve5Vector `json:"cvssV4_0"`
		V20 cve5Vector `json:"cvssV2_0"`
	}
}

type cve5Vector struct{ VectorString string }

func (c *cve5) record() vuln.Record {
	meta, cna := c.CVEMetadata, c.Containers.CNA
	r := vuln.Record{
		ID: meta.CVEID, Rejected: strings.EqualFold(meta.State, "REJECTED"),
		Published: meta.DatePublished.Time, Modified: cmp.Or(meta.DateUpdated, meta.DateRejected).Time,
		Title: strings.TrimSpace(cna.Title), Description: cmp.Or(cna.Descriptions.english(), cna.RejectedReasons.english()),
		Configuration: strings.TrimSpace(cna.Configurations.english()),
	}
	cna.addTo(&r)
	for _, adp := range c.Containers.ADP {
		adp.addTo(&r)
	}
	return r
}

func (c *cve5Container) addTo(r *vuln.Record) {
	for _, m := range c.Metrics {
		r.AddVector(m.V31.VectorString)
	}
	for _, m := range c.Metrics {
		for _, v := range []cve5Vector{m.V30, m.V40, m.V20} {
			r.AddVector(v.VectorString)
		}
	}
	for _, problem := range c.ProblemTypes {
		for _, d := range problem.Descriptions {
			addCWE(r, cmp.Or(d.CWEID, d.Description))
		}
	}
	for _, product := range c.Affected {
		product.addTo(r)
	}
	for _, configuration := range c.CPEApplicability {
		configuration.addTo(r)
	}
}
