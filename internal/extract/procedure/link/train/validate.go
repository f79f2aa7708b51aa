package train

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/extract/procedure"
	"github.com/dossier-cti/dossier/internal/extract/procedure/link"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// A scoredText is one view of a text, as a model scores it that was not trained on it.
type scoredText struct {
	Text
	procedure.Analysis
	inReport bool
}

func (t Text) score(model *link.Model, follows link.Follows) (views []scoredText) {
	for view, nodes := range [][]link.Node{t.Alone, t.InReport} {
		if nodes != nil {
			views = append(views, scoredText{t, procedure.Analysis{Nodes: nodes, Pairs: model.Score(nodes, follows)}, view == 1})
		}
	}
	return views
}

// A Validation is the counts of cross-validation.
type Validation []Row

// A Row pools the texts of one source and view, on all pairs or on the judged ones.
type Row struct {
	Source           Source
	InReport, Judged bool
	// Model counts the links of the sentence graphs, and Chain those from each sentence to the next.
	Model, Chain tally.Counts
}

func validate(held []scoredText, threshold float64) (v Validation) {
	for _, t := range held {
		t.Threshold = threshold
		for _, c := range eval.CountEdges(&t.Gold, t.Procedure(t.Doc).Links) {
			at := slices.IndexFunc(v, func(r Row) bool { return r.Source == t.Source && r.InReport == t.inReport && r.Judged == c.Judged })
			if at < 0 {
				at, v = len(v), append(v, Row{Source: t.Source, InReport: t.inReport, Judged: c.Judged})
			}
			v[at].Model, v[at].Chain = v[at].Model.Add(c.Links), v[at].Chain.Add(c.Chain)
		}
	}
	return v
}

// bestThreshold returns the one with the highest sum of F1 over the sources, each on the pairs that it judged.
func bestThreshold(held []scoredText) (threshold float64) {
	const steps = 40
	best := -1.0
	for step := 1; step < steps; step++ {
		v, sum := validate(held, float64(step)/steps), 0.0
		for _, row := range v {
			if row.Judged || !slices.ContainsFunc(v, func(r Row) bool { return r.Source == row.Source && r.Judged }) {
				sum += row.Model.Scores().F1
			}
		}
		if sum > best {
			best, threshold = sum, float64(step)/steps
		}
	}
	return threshold
}

// Markdown returns the page that stands beside the weights.
func (v Validation) Markdown() string {
	var b strings.Builder
	b.WriteString("# Scores of the link model\n\nWritten by `dossier train`, from cross-validation on the training texts. " +
		"The last column is the F1 of linking each sentence to the next.\n\n" +
		"| Texts | Read as by | Pairs | Edges | Precision | Recall | F1 | Chain |\n|---|---|---|--:|--:|--:|--:|--:|\n")
	for _, row := range slices.SortedStableFunc(slices.Values(v), func(a, b Row) int { return cmp.Compare(a.Source, b.Source) }) {
		command, pairs, s := "flow", "all", row.Model.Scores()
		if row.InReport {
			command = "extract"
		}
		if row.Judged {
			pairs = "judged"
		}
		fmt.Fprintf(&b, "| %s | `%s` | %s | %d | %.1f | %.1f | %.1f | %.1f |\n", row.Source, command, pairs, row.Model.Gold, s.Precision, s.Recall, s.F1, row.Chain.Scores().F1)
	}
	return b.String()
}
