// Package trivy reads Trivy's JSON: of an image or folder, in either schema, and of a Kubernetes cluster.
package trivy

import (
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
)

type report struct {
	SchemaVersion int
	ArtifactName  string
	Metadata      struct{ OS system }
	Results       []result
}

type system struct {
	Family, Name string
	EOSL         bool
}

type resource struct {
	Namespace, Kind, Name, Error string
	Results                      []result
}

// Read lists the subject of a report of schema 2.
func Read(data []byte, l *listing.Listing) error {
	var r report
	if err := json.Unmarshal(data, &r); err != nil {
		return err
	}
	if r.SchemaVersion != 2 {
		return fmt.Errorf("version %d of Trivy's schema is not supported, only 2 and the list before it", r.SchemaVersion)
	}
	r.addTo(l)
	return nil
}

// ReadLegacy lists the subject of the bare list of results that Trivy wrote before 0.20.
func ReadLegacy(data []byte, l *listing.Listing) error {
	var r report
	if err := json.Unmarshal(data, &r.Results); err != nil {
		return err
	}
	r.addTo(l)
	return nil
}

func (r *report) addTo(l *listing.Listing) {
	name, os := r.ArtifactName, r.Metadata.OS
	if name == "" && len(r.Results) > 0 {
		name, _, _ = strings.Cut(r.Results[0].Target, " (")
	}
	a := l.Subject(name)
	l.Add(&a.Platforms, distribution(os.Family)+" "+os.Name)
	for _, result := range r.Results {
		result.addTo(a, l)
	}
	if os.EOSL {
		l.Report(a, estate.Finding{
			Check:   &estate.Check{ID: "trivy-end-of-life", Title: "The system no longer gets security updates"},
			Scanner: scanner, Software: exposure.Software{Name: os.Family, Version: os.Name},
			Status: exposure.Unknown, Why: "Trivy says that the system is past its end of life, so its flaws are no longer tracked.",
		})
	}
}

// ReadCluster lists those of a cluster's resources that have packages or findings, as "namespace/kind/name".
func ReadCluster(data []byte, l *listing.Listing) error {
	var cluster struct{ Resources, Findings, Vulnerabilities, Misconfigurations []resource }
	if err := json.Unmarshal(data, &cluster); err != nil {
		return err
	}
	var failed []string
	for _, r := range slices.Concat(cluster.Resources, cluster.Findings, cluster.Vulnerabilities, cluster.Misconfigurations) {
		name := cmp.Or(path.Join(r.Namespace, strings.ToLower(r.Kind), r.Name), "cluster")
		if r.Error != "" {
			failed = append(failed, name)
		}
		var found estate.Asset
		for _, result := range r.Results {
			result.addTo(&found, l)
		}
		if len(found.Software)+len(found.Findings) > 0 {
			l.Asset(name).Absorb(&found)
		}
	}
	if failed != nil {
		l.Notes = append(l.Notes, "Trivy could not scan "+caption.Some(estate.Distinct(failed), 3)+".")
	}
	return nil
}
