package train

import (
	"io/fs"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/labels"
)

// A marked text is a record of a set whose labels are spans, counted in code points.
type marked struct {
	ID, Text string
	Spans    []struct {
		Start, End int
		Label      string
	}
}

// addNames adds the names that have a label to a list, unless they are in it.
func (m marked) addNames(groups []labels.Group, label string) []labels.Group {
	runes := []rune(m.Text)
	for _, span := range m.Spans {
		if span.Label == label && 0 <= span.Start && span.Start < span.End && span.End <= len(runes) {
			if name := string(runes[span.Start:span.End]); !slices.ContainsFunc(groups, func(g labels.Group) bool { return g[0] == name }) {
				groups = append(groups, labels.Group{name})
			}
		}
	}
	return groups
}

// readAnnoCTR takes the organisations. The labelled reports name only victims, too few to show what an organisation's name looks like.
func readAnnoCTR(data fs.FS) ([]labels.Report, error) {
	records, err := labels.ReadSet[marked](data, "entities/annoctr-spans-train")
	reports := make([]labels.Report, len(records))
	for i, m := range records {
		reports[i] = labels.Report{ID: m.ID, Text: m.Text, Organisations: m.addNames([]labels.Group{}, "ORG")}
	}
	return reports, err
}

// readCyNER joins the set's sentences, which are in their reports' order, into passages, and closes up their marks.
func readCyNER(data fs.FS) ([]labels.Report, error) {
	const passage = 60
	sentences, err := labels.ReadSet[marked](data, "entities/cyner-spans")
	tidy := strings.NewReplacer(" ,", ",", " .", ".", "( ", "(", " )", ")", " ’ ", "’", " 's", "'s", "“ ", "“", " ”", "”", " :", ":", "[ .] ", "[.]")
	var reports []labels.Report
	for chunk := range slices.Chunk(sentences, passage) {
		r := labels.Report{ID: chunk[0].ID}
		for _, s := range chunk {
			r.Text += tidy.Replace(s.Text) + "\n"
			r.Malware, r.Organisations = s.addNames(r.Malware, "Malware"), s.addNames(r.Organisations, "Organization")
		}
		reports = append(reports, r)
	}
	return reports, err
}
