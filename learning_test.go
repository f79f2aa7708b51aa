package dossier_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/models"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
	"github.com/dossier-cti/dossier/internal/training"
)

// incident returns one of a team's reports, which have their own words for a scheduled task, and that sentence.
func incident(n int) (text, habit string) {
	site := strings.Fields("depot clinic harbour mill quarry library dairy foundry airfield")[n]
	habit = []string{
		"The operators planted a timer job on the %s server so that it woke every night.",
		"A timer job was planted at the %s, and woke the implant at dawn.",
		"They then planted another timer job, which woke hourly on the %s desktops.",
	}[n%3]
	habit = fmt.Sprintf(habit, site)
	return fmt.Sprintf("# The %[1]s case\n\nStaff at the %[1]s called us in week %[2]d. %[3]s The %[1]s team lost %[2]d0 laptops and called the %[1]s insurer, Firm%[2]d. The ticket was closed by Owner%[2]d.\n", site, n+2, habit), habit
}

// learn trains one model on a knowledge base, and returns the outcome and the model.
func learn(t *testing.T, location string, name models.Name, changes ...func(*training.Job)) (training.Outcome, dossier.Models) {
	t.Helper()
	job := training.Job{Catalog: catalog.Embedded(), Only: []models.Name{name}, Progress: func(string) {}}
	check(t, storetest.Open(t, location).Read(t.Context(), store.Viewer{Clearance: intel.TLPAmber}, func(v *store.View) error { return job.AddBase(t.Context(), v) }))
	for _, change := range changes {
		change(&job)
	}
	outcomes, err := training.Run(job)
	check(t, err)
	folder := t.TempDir()
	check(t, models.Save(folder, "test", []models.Model{outcomes[0].Model}))
	trained, err := dossier.LoadModels(folder)
	check(t, err)
	return outcomes[0], trained
}

func f1(types []eval.Type) float64 { return types[0].Pooled.F1 }

func TestReviewingSomeReportsImprovesTheResultOnOthers(t *testing.T) {
	t.Parallel()
	location := storetest.File(t)
	base := newDesk(t, location)
	for n := range 8 {
		text, habit := incident(n)
		d := base.open(text, []intel.TLP{"", intel.TLPRed}[n/7])
		if d.edit(d.add(habit, intel.Edit{Technique: "T1053.005"})); n != 6 {
			d.edit(intel.Edit{Action: intel.EditReviewed})
		}
	}
	outcome, trained := learn(t, location, models.Techniques)
	equal(t, "reports held out, less an unfinished and a red one", outcome.Check.Reports, 6)
	equal(t, "better on them", f1(outcome.Check.New) > f1(outcome.Check.Shipped), true)
	equal(t, "unreviewed reports, and what it adds to them", []int{outcome.Drift.Reports, outcome.Drift.Counts.Found}, []int{1, 1})

	var found []bool
	for _, extractor := range []*dossier.Extractor{sharedExtractor(), dossier.New(dossier.Options{Models: trained})} {
		text, _ := incident(8)
		report, err := extractor.Read(t.Context(), "next.md", strings.NewReader(text))
		check(t, err)
		found = append(found, slices.ContainsFunc(factsOf(report), func(fact string) bool { return strings.HasPrefix(fact, "T1053") }))
	}
	equal(t, "found in a new report, before and after", found, []bool{false, true})
}

func TestFeedbackTeachesTheRankerOfAnswers(t *testing.T) {
	t.Parallel()
	location := storetest.File(t)
	d := newDesk(t, location)
	var questions []string
	for n := range 9 {
		text, _ := incident(n)
		d.open(text, "")
		questions = append(questions, fmt.Sprintf("Who owns the %s ticket?", strings.Fields(text)[2]))
	}
	for n, question := range questions[:8] {
		_, err := d.base.Judge(t.Context(), intel.Feedback{Question: question, Answer: fmt.Sprint("Owner", n+2), Verdict: intel.Right}, dossier.Filter{})
		check(t, err)
	}
	// Eight verdicts must leave other questions much as they were, and ten times as many must tell.
	_, few := learn(t, location, models.Answers)
	cautious, err := dossier.OpenBase(t.Context(), location, dossier.BaseOptions{Models: few})
	check(t, err)
	defer cautious.Close()
	d.open(example(t), "")
	var logOdds []float64
	for _, base := range []*dossier.Base{d.base, cautious} {
		reply, err := base.Ask(t.Context(), "Which cloud storage service were the stolen files uploaded to?", dossier.AskOptions{})
		check(t, err)
		p := reply.Answers[0].Confidence
		logOdds = append(logOdds, math.Log(p/(1-p)))
	}
	if math.Abs(logOdds[0]-logOdds[1]) > 1 {
		t.Error("eight verdicts have moved the odds of an unrelated answer:", logOdds)
	}

	outcome, trained := learn(t, location, models.Answers, func(job *training.Job) { job.Questions = slices.Repeat(job.Questions, 10) })
	equal(t, "questions held out", outcome.Check.Reports, 80)
	equal(t, "better on them", f1(outcome.Check.New) > f1(outcome.Check.Shipped), true)

	taught, err := dossier.OpenBase(t.Context(), location, dossier.BaseOptions{Models: trained})
	check(t, err)
	defer taught.Close()
	var right []bool
	for _, base := range []*dossier.Base{d.base, taught} {
		reply, err := base.Ask(t.Context(), questions[8], dossier.AskOptions{})
		check(t, err)
		right = append(right, len(reply.Answers) > 0 && reply.Answers[0].Text == "Owner10")
	}
	equal(t, "a new question is answered, before and after", right, []bool{false, true})
}
