package training

import (
	"context"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/reading"
	"github.com/dossier-cti/dossier/internal/answer/train"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/eval"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/models"
	"github.com/dossier-cti/dossier/internal/stiximport"
	"github.com/dossier-cti/dossier/internal/store"
)

// AddBase adds what a knowledge base has to teach: the reports that are marked as reviewed, and the feedback on answers.
func (job *Job) AddBase(ctx context.Context, view *store.View) (err error) {
	if err := view.EachReviewed(ctx, func(r *intel.Report) { job.Reports = append(job.Reports, labels.Reviewed(r)) }); err != nil {
		return err
	}
	if job.Unreviewed, err = unreviewed(ctx, view); err != nil {
		return err
	}
	if job.wants(models.Answers) {
		job.Questions, err = train.Feedback(ctx, reading.Library{Models: reading.Embedded(), View: view}, job.Catalog)
	}
	return err
}

// unreviewed returns the findings of the newest reports that are not marked as reviewed, as labels.
func unreviewed(ctx context.Context, view *store.View) (reports []labels.Report, _ error) {
	const enough = 20
	var ids []string
	for entry, err := range view.List(ctx, store.Filter{}, store.Newest) {
		if err != nil {
			return nil, err
		}
		if entry.Reviewed.IsZero() && entry.Format != stiximport.Format {
			ids = append(ids, entry.SHA256)
		}
		if len(ids) == enough {
			break
		}
	}
	for _, id := range ids {
		analysis, err := view.Analysis(ctx, id)
		if err != nil {
			return nil, err
		}
		reports = append(reports, labels.Reviewed(analysis))
	}
	return reports, nil
}

// adjustRanker moves a ranker towards some feedback, the further the more there is.
func adjustRanker(shipped *reading.Ranker, questions []train.Judged) *reading.Ranker {
	return &reading.Ranker{Lines: shipped.Lines, Answers: shipped.Answers.Towards(train.Fit(shipped, questions), share(len(questions)))}
}

// runAnswers adjusts the ranker of answers, and checks it on each quarter of the questions in turn.
func runAnswers(job Job) (outcome Outcome, err error) {
	if outcome.Name = models.Answers; len(job.Questions) == 0 {
		outcome.Needs = "an answer in its text that feedback calls right"
		return outcome, nil
	}
	shipped, err := reading.DecodeRanker(models.Set(nil).Weights(models.Answers))
	if err != nil {
		return outcome, err
	}
	var before, after []eval.Sheet
	for fold := 0; fold < folds && len(job.Questions) > 1; fold++ {
		var held, rest []train.Judged
		for i, q := range job.Questions {
			if i%folds == fold {
				held = append(held, q)
			} else {
				rest = append(rest, q)
			}
		}
		before, after = append(before, answer(shipped, held)...), append(after, answer(adjustRanker(shipped, rest), held)...)
	}
	if judge := eval.NewJudge(job.Catalog.Attack(), eval.Options{}); before != nil {
		outcome.Check = &Check{Reports: len(before), Shipped: judge.Summarise(before).Types, New: judge.Summarise(after).Types}
	}
	if !outcome.Check.Worse() || job.KeepWorse {
		outcome.Trained = "from the shipped weights and the feedback on " + caption.Count(len(job.Questions), "question")
		outcome.Weights = adjustRanker(shipped, job.Questions).Encode()
	}
	return outcome, nil
}

func answer(ranker *reading.Ranker, questions []train.Judged) (sheets []eval.Sheet) {
	for _, q := range questions {
		confidence, right := q.Best(ranker)
		if confidence < reading.Threshold {
			confidence = 0
		}
		sheets = append(sheets, eval.CompareAnswer(q.Question, q.Answerable, confidence, right))
	}
	return sheets
}
