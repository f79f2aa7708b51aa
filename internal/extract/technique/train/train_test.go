package train_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/extract/technique/train"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// plant adds reports in which an invented word gives each technique away. A
// behaviour outside the scope goes unlabelled, as it would in a real set.
func plant(corpus *train.Corpus, random *rand.Rand, reports int, scope *train.Scope) {
	filler := strings.Fields("group server quickly later host network operator morning report team often second")
	behaviours := [][2]string{{"zorbles", "T1113"}, {"quaxes", "T1053.005"}, {"flimbers", "T1053.003"}, {"sleeps", ""}, {"waits", ""}}
	for range reports {
		report := train.Report{Name: fmt.Sprint("report ", len(corpus.Reports)), Scope: scope}
		for range 4 {
			behaviour := behaviours[random.IntN(len(behaviours))]
			e := train.Example{Text: "The implant " + behaviour[0], Scope: scope, Weight: 3, Origins: []string{report.Name}}
			for range 4 {
				e.Text += " " + filler[random.IntN(len(filler))]
			}
			if label := behaviour[1]; label != "" && (scope.Only == nil || scope.Only[0] == label) {
				e.Labels = []string{label}
			}
			corpus.Examples = append(corpus.Examples, e)
			report.Text, report.Labels = report.Text+e.Text+".\n", append(report.Labels, e.Labels...)
		}
		corpus.Reports = append(corpus.Reports, report)
	}
}

func TestTrainLearnsPlantedWordsDespiteABlindSpot(t *testing.T) {
	cat, random := catalog.Embedded(), rand.New(rand.NewPCG(1, 0))
	whole := &train.Scope{Domain: intel.Enterprise, SubTechniques: true}
	var corpus, cited, fresh train.Corpus
	plant(&corpus, random, 40, whole)
	plant(&corpus, random, 120, &train.Scope{Domain: intel.Enterprise, Only: []string{"T1053.005"}})
	plant(&cited, random, 10, whole)
	plant(&fresh, random, 20, whole)
	corpus.Cited = cited.Reports

	result, err := train.Train(&corpus, cat.Attack())
	if err != nil {
		t.Fatal(err)
	}
	weights := result.Model.Encode()
	m, err := train.Measure(technique.NewWithWeights(cat, weights), cat.Attack(), train.MeasureSet{Name: "fresh", Reports: fresh.Reports})
	if err != nil {
		t.Fatal(err)
	}
	for _, id := range []string{"T1113", "T1053.005", "T1053.003", "TA0009"} {
		if got := m.Labels[id]; got.Gold == 0 || got.Right != got.Gold || got.Found != got.Gold {
			t.Errorf("%s: %+v", id, got)
		}
	}
	if table := train.ScoreTable(result, []train.Measurement{m}, cat.Attack()); !strings.Contains(table, "| T1113 | Screen Capture |") {
		t.Errorf("the table lacks a label:\n%s", table)
	}
	if again, _ := train.Train(&corpus, cat.Attack()); !bytes.Equal(again.Model.Encode(), weights) {
		t.Error("a second run gave other weights")
	}
}

func TestAFewReportsMakeAModel(t *testing.T) {
	cat, scope := catalog.Embedded(), &train.Scope{Domain: intel.Enterprise, SubTechniques: true}
	sentences := [][]string{
		{"The implant takes screenshots of the desktop.", "T1113"}, {"It registers a scheduled task to run hourly.", "T1053.005"},
		{"We first saw the sample in March."}, {"The group is active in Europe."},
		{"Every minute it saves a screenshot.", "T1113"}, {"A scheduled task starts the loader.", "T1053.005"},
		{"Our team shared the findings with the vendor."}, {"The campaign ended in June."},
	}
	for _, reports := range []int{0, 1, 2, 4} {
		corpus := train.Corpus{Reports: make([]train.Report, reports)}
		for i, s := range sentences {
			e := train.Example{Text: s[0], Labels: s[1:], Scope: scope, Weight: 3}
			if reports > 0 {
				r := &corpus.Reports[i*reports/len(sentences)]
				r.Name, r.Scope = fmt.Sprint(i*reports/len(sentences)), scope
				r.Text, r.Labels, e.Origins = r.Text+e.Text+"\n", append(r.Labels, e.Labels...), []string{r.Name}
			}
			corpus.Examples = append(corpus.Examples, e)
		}
		result, err := train.Train(&corpus, cat.Attack())
		if err != nil {
			t.Fatal(err)
		}
		m, err := train.Measure(technique.NewWithWeights(cat, result.Model.Encode()), cat.Attack(), train.MeasureSet{Reports: []train.Report{
			{Text: "The backdoor takes a screenshot.", Labels: []string{"T1113"}, Scope: scope},
			{Text: "The vendor is in Europe. We met in June.", Scope: scope},
		}})
		if err != nil || m.Labels["T1113"] != (tally.Counts{Gold: 1, Found: 1, Right: 1}) || m.Labels["T1053"].Found > 0 {
			t.Errorf("%d reports give %v, error %v", reports, m.Labels, err)
		}
	}
}

func TestReportsSetHowReadilyATechniqueIsGiven(t *testing.T) {
	var corpus train.Corpus
	plant(&corpus, rand.New(rand.NewPCG(2, 0)), 60, &train.Scope{Domain: intel.Enterprise, SubTechniques: true})
	for i := range corpus.Reports {
		r := &corpus.Reports[i]
		r.Familiar, r.Labels = i%2 == 0, slices.DeleteFunc(r.Labels, func(id string) bool { return id == "T1113" })
	}
	result, err := train.Train(&corpus, catalog.Embedded().Attack())
	if err != nil {
		t.Fatal(err)
	}
	if leanings := result.Model.TechniqueScale.Leanings; leanings["T1113"] > -1 || leanings["T1053"] <= 0 {
		t.Errorf("leanings %v", leanings)
	}
}

func TestTrainNeedsALabel(t *testing.T) {
	if _, err := train.Train(&train.Corpus{Examples: []train.Example{{Text: "It slept."}}}, catalog.Embedded().Attack()); err == nil {
		t.Error("a corpus without labels gave a model")
	}
}
