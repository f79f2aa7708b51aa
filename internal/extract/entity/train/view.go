package train

import (
	"fmt"
	"math/rand/v2"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/entity/coref"
	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/crf"
)

// A view is one reading of a report, with what the stages so far made of it.
type view struct {
	gold
	// number is the same for all views of one report, which keeps them in one fold.
	number int
	// hidden says that the catalogue lacks the report's own names.
	hidden bool
	// drill says that the text is made from drills.txt.
	drill  bool
	text   *mention.Text
	runs   []crf.Example
	names  []*mention.Name
	groups []*coref.Group
}

func (v *view) fold() int { return v.number % folds }

func newView(report labels.Report, cat *catalog.Catalog, number int, hidden bool) (*view, error) {
	if report.Text == "" {
		return nil, fmt.Errorf("the report %q has no text", report.ID)
	}
	doc, moved := report.Document(cat)
	in, err := entity.NewInput(doc)
	if err != nil {
		return nil, fmt.Errorf("the report %q: %w", report.ID, err)
	}
	if hidden {
		cat = cat.Without(ownNames(report))
	}
	return &view{gold: newGold(moved), number: number, hidden: hidden, text: in.Text(cat)}, nil
}

// read returns two views of each report that has labels for these models.
func read(reports []labels.Report, cat *catalog.Catalog) ([]*view, error) {
	var views []*view
	for _, report := range reports {
		if !hasLabels(report) {
			continue
		}
		for _, hidden := range []bool{false, true} {
			v, err := newView(report, cat, len(views)/2, hidden)
			if err != nil {
				return nil, err
			}
			views = append(views, v)
		}
	}
	return views, nil
}

// readWeak hides every report's names: they came from the catalogue, and what stands around them is the lesson.
func readWeak(reports []labels.Report, cat *catalog.Catalog, firstNumber int) ([]*view, error) {
	views := make([]*view, len(reports))
	for i, report := range reports {
		var err error
		if views[i], err = newView(report, cat, firstNumber+i, true); err != nil {
			return nil, err
		}
		views[i].weak = true
	}
	return views, nil
}

// readExcerpts returns a note from each view.
func readExcerpts(whole []*view, cat *catalog.Catalog) ([]*view, error) {
	var notes []*view
	random := rand.New(rand.NewPCG(1, 1))
	for _, v := range whole {
		if report, ok := v.excerpt(random); ok {
			note, err := newView(report, cat, v.number, v.hidden)
			if err != nil {
				return nil, err
			}
			notes = append(notes, note)
		}
	}
	return notes, nil
}

func hasLabels(report labels.Report) bool {
	for _, kind := range labels.Kinds() {
		if t := report.Threats(kind); t.About != nil || t.Mentioned != nil {
			return true
		}
	}
	return false
}
