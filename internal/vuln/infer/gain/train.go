package gain

import (
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/multilabel"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/infer/wording"
)

// A label is one line of a label file.
type label struct {
	ID       string
	Gains    []vuln.Gain
	Optional []vuln.Gain `json:"gains_optional"`
	// Hard marks a description that was chosen because an earlier model was unsure of it.
	Hard bool
}

// Train learns from a label file, given the descriptions by id. It writes its scores in cross-validation as Markdown.
func Train(labelFile string, descriptions map[string]string, scores io.Writer) (*Model, error) {
	var drawn, hard []multilabel.Example
	for line := range strings.Lines(labelFile) {
		var l label
		if err := json.Unmarshal([]byte(line), &l); err != nil {
			return nil, err
		}
		text, ok := descriptions[l.ID]
		if !ok {
			return nil, fmt.Errorf("%s has gains, but is in no training set", l.ID)
		}
		e := multilabel.Example{Features: wording.Read(text).Cues().Features, Labels: indices(l.Gains), Doubtful: indices(l.Optional)}
		if l.Hard {
			hard = append(hard, e)
		} else {
			drawn = append(drawn, e)
		}
	}
	const folds = 5
	all, gains, options := slices.Concat(drawn, hard), vuln.Gains(), maxent.Options{L2: 0.2, MinCount: 2, Rounds: 50}
	each, pooled := multilabel.Tallies(drawn, multilabel.CrossValidate(all, len(gains), folds, options), choose)
	fmt.Fprintf(scores, "On the %d descriptions that were drawn at random, in %d-fold cross-validation: F1 %.1f.\n\n", len(drawn), folds, pooled.Scores().F1)
	multilabel.WriteTable(scores, "Gain", gains, each)
	return &Model{multilabel.Train(all, len(gains), options)}, nil
}

func indices(gains []vuln.Gain) (all []int) {
	for i, g := range vuln.Gains() {
		if slices.Contains(gains, g) {
			all = append(all, i)
		}
	}
	return all
}
