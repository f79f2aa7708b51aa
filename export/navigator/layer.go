package navigator

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
)

type layer struct {
	Name        string            `json:"name"`
	Versions    map[string]string `json:"versions"`
	Domain      string            `json:"domain"`
	Description string            `json:"description"`
	Sorting     int               `json:"sorting"`
	Layout      map[string]any    `json:"layout"`
	Techniques  []technique       `json:"techniques"`
	Gradient    gradient          `json:"gradient"`
	Metadata    []pair            `json:"metadata,omitempty"`

	domain intel.Domain
}

type technique struct {
	ID      string `json:"techniqueID"`
	Score   int    `json:"score"`
	Comment string `json:"comment"`
}

type gradient struct {
	Colors []string `json:"colors"`
	Min    int      `json:"minValue"`
	Max    int      `json:"maxValue"`
}

type pair struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

func (l *Layers) layer(domain intel.Domain) layer {
	const highestFirst = 3
	out := layer{
		Name: cmp.Or(l.reports.Title, "No reports"), Domain: string(domain) + "-attack", domain: domain, Description: l.reports.Standing(),
		// With no version of ATT&CK, Navigator takes its newest. MITRE's STIX 2.0 files state none.
		Versions: map[string]string{"layer": "4.5", "navigator": "5.1.0"},
		Sorting:  highestFirst, Layout: map[string]any{"layout": "side", "showID": true, "showName": true, "expandedSubtechniques": "annotated"},
		Techniques: []technique{}, Gradient: gradient{Colors: []string{"#fff3d6", "#f4845f"}, Max: 1},
	}
	many := l.reports.Len() > 1
	if many {
		out.Name = fmt.Sprint(l.reports.Len(), " reports")
		out.Description += " A technique's score is the number of reports that have it."
	} else if len(l.gaps) > 0 {
		out.Description += " Not read: " + strings.Join(l.gaps, "; ") + "."
	}
	if marking := l.reports.Marking(); marking != "" {
		// The name is all that a picture of the layer is sure to show.
		out.Name, out.Metadata = marking+" "+out.Name, []pair{{"TLP", marking}}
	}
	for _, id := range slices.Sorted(maps.Keys(l.techniques)) {
		if t := l.techniques[id]; t.domain == domain {
			out.Techniques = append(out.Techniques, technique{id, t.count, t.comment(many)})
			out.Gradient.Max = max(out.Gradient.Max, t.count)
		}
	}
	return out
}

// listing names a layer's techniques with their scores.
func (l layer) listing() string {
	var items []string
	for _, t := range l.Techniques {
		items = append(items, fmt.Sprintf("%s (%d)", t.ID, t.Score))
	}
	return strings.Join(items, ", ")
}

func (t *tally) comment(titled bool) string {
	var parts []string
	for _, s := range t.sightings {
		if titled {
			s.quotation += " in " + s.title
		}
		parts = append(parts, s.quotation)
	}
	if more := t.count - len(parts); more > 0 {
		parts = append(parts, fmt.Sprint("And ", more, " more."))
	}
	return strings.Join(parts, "\n\n")
}
