package corpus

import (
	"io/fs"

	"github.com/dossier-cti/dossier/internal/labels"
)

// A Weakness is an entry of CWE.
type Weakness struct {
	ID, Name string
	// Broader is the nearest weakness at or above it in the view that NVD uses, or empty.
	// A CNA's "stack-based buffer overflow" is NVD's "out-of-bounds write".
	Broader string
}

// Weaknesses returns those that are not deprecated.
func Weaknesses(data fs.FS) ([]Weakness, error) {
	const nvdView, researchView = "1003", "1000"
	entries, err := labels.ReadSet[struct {
		ID, Name, Status  string
		RelatedWeaknesses []struct{ Nature, CweID, ViewID, Ordinal string }
	}](data, "cves/cwe")
	parents, inView := map[string]string{}, map[string]bool{}
	for _, e := range entries {
		for _, r := range e.RelatedWeaknesses {
			if r.ViewID == nvdView {
				inView[e.ID], inView[r.CweID] = true, true
			} else if r.ViewID == researchView && r.Nature == "ChildOf" && r.Ordinal == "Primary" {
				parents[e.ID] = r.CweID
			}
		}
	}
	var weaknesses []Weakness
	for _, e := range entries {
		w, id := Weakness{ID: "CWE-" + e.ID, Name: e.Name}, e.ID
		for steps := 0; id != "" && !inView[id] && steps < len(entries); steps++ {
			id = parents[id]
		}
		if inView[id] {
			w.Broader = "CWE-" + id
		}
		if e.Status != "Deprecated" {
			weaknesses = append(weaknesses, w)
		}
	}
	return weaknesses, err
}
