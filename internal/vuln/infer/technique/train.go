package technique

import (
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/multilabel"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/infer/wording"
)

// An Example is a mapped CVE, as [Model.Find] would see it.
type Example struct {
	Cues       wording.Cues
	Reading    vuln.Reading
	Techniques []string
}

// Train learns the techniques that have enough examples. It writes its scores in cross-validation as Markdown.
func Train(mapped []Example, scores io.Writer) *Model {
	const least, folds = 10, 5
	counts, total := map[string]int{}, 0
	for _, e := range mapped {
		for _, id := range e.Techniques {
			counts[id]++
			total++
		}
	}
	ids := slices.DeleteFunc(slices.Sorted(maps.Keys(counts)), func(id string) bool { return counts[id] < least })
	examples := make([]multilabel.Example, len(mapped))
	for i, e := range mapped {
		examples[i].Features = extend(e.Cues, e.Reading).Features
		for label, id := range ids {
			if slices.Contains(e.Techniques, id) {
				examples[i].Labels = append(examples[i].Labels, label)
			}
		}
	}
	options := maxent.Options{L2: 3, MinCount: 3, Rounds: 30}
	chances := multilabel.CrossValidate(examples, len(ids), folds, options)
	each, pooled := multilabel.Tallies(examples, chances, choose)
	pooled.Gold = total
	_, first := multilabel.Tallies(examples, chances, func(c []float64) []int { return []int{maxent.Best(c)} })
	fmt.Fprintf(scores, "On %d CVEs, in %d-fold cross-validation: F1 %.1f, with the techniques that are too rare to learn counted as misses.\n", len(mapped), folds, pooled.Scores().F1)
	fmt.Fprintf(scores, "The likeliest technique is right for %.1f%%; the commonest would be for %.1f%%.\n\n",
		100*float64(first.Right)/float64(len(mapped)), 100*float64(slices.Max(slices.Collect(maps.Values(counts))))/float64(len(mapped)))
	multilabel.WriteTable(scores, "Technique", ids, each)
	return &Model{ids, multilabel.Train(examples, len(ids), options)}
}
