package train

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/extract/meaning"
	"github.com/dossier-cti/dossier/internal/extract/procedure"
	"github.com/dossier-cti/dossier/internal/extract/procedure/labelled"
	"github.com/dossier-cti/dossier/internal/extract/procedure/link"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/tally"
	"github.com/dossier-cti/dossier/internal/models"
)

// chores returns texts in which a sentence is reached from the one before it only if it opens with "Then".
func chores(count int) []Text {
	random, texts := rand.New(rand.NewPCG(1, 2)), make([]Text, count)
	for i := range texts {
		gold := labels.Report{Edges: []labels.Pair{}}
		for s := range 7 {
			text := "Someone sweeps the yard."
			if s > 0 && random.IntN(2) == 0 {
				text, gold.Edges = "Then someone sweeps the yard.", append(gold.Edges, labels.Pair{s - 1, s})
			}
			gold.Sentences = append(gold.Sentences, labels.Sentence{Text: text})
		}
		t := Text{Source: Team, Fold: i % labelled.Folds, Doc: gold.EdgeDocument(), Gold: gold, Alone: link.Nodes(gold.EdgeDocument())}
		for s := range t.Alone {
			t.Alone[s].Types.Action = 1
		}
		texts[i] = t
	}
	return texts
}

func TestTrainingLearnsWhatAChainCannotAndRepeats(t *testing.T) {
	encoder, err := meaning.Embedded()
	if err != nil {
		t.Fatal(err)
	}
	model, v, err := Train(chores(8), encoder, nil)
	if err != nil {
		t.Fatal(err)
	}
	if len(v) != 1 || v[0].Model.Scores().F1 < 95 || v[0].Chain.Scores().F1 > 80 {
		t.Errorf("got\n%s", v.Markdown())
	}
	if again, _, _ := Train(chores(8), encoder, nil); !bytes.Equal(again.Encode(), model.Encode()) {
		t.Error("the same texts gave other weights")
	}
	if _, _, err := Train(chores(1), encoder, nil); err == nil {
		t.Error("one text gave a threshold")
	}
}

func TestOnlyJudgedPairsTeach(t *testing.T) {
	text := chores(1)[0]
	text.Gold.Edges, text.Gold.JudgedPairs = []labels.Pair{{0, 2}}, []labels.Pair{{0, 1}}
	e := text.examples(0, nil)[0]
	for i, p := range e.Pairs {
		if label := e.Labels[i]; label.Edge != (p.From == 0 && p.To == 2) || (label.Cost > 0) != (p.From == 0 && p.To <= 2) {
			t.Errorf("%d to %d: %+v", p.From, p.To, label)
		}
	}
}

// The shipped model was trained without these texts.
func TestTheShippedModelKeepsItsFloorOnWrittenProcedures(t *testing.T) {
	const floor = 55
	all, err := labelled.Written()
	if err != nil {
		t.Fatal(err)
	}
	var set models.Set
	graphs := procedure.New(set.Weights(models.Sentences), set.Weights(models.Links))
	_, measure := labelled.Split(all)
	var model, chain tally.Counts
	for _, text := range measure {
		found, err := graphs.Extract(text.Doc)
		if err != nil {
			t.Fatal(err)
		}
		gold := goldOf(text)
		if len(gold.Edges) == 0 && len(found.Links) > 0 {
			t.Errorf("%s tells of no procedure, and has %d links", text.ID, len(found.Links))
		}
		c := eval.CountEdges(&gold, found.Links)[0]
		model, chain = model.Add(c.Links), chain.Add(c.Chain)
	}
	t.Logf("%d texts, %d edges: F1 %.1f, and a chain %.1f", len(measure), model.Gold, model.Scores().F1, chain.Scores().F1)
	if model.Scores().F1 < floor {
		t.Errorf("F1 is below %d", floor)
	}
}
