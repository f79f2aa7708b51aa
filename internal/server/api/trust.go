package api

import (
	"context"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/route"
)

// A RemarkBody is what a user may add to a word of theirs. Embed it in a body.
type RemarkBody struct {
	Note string  `json:"note,omitempty" maxLength:"2000"`
	TLP  marking `json:"tlp,omitempty"`
}

func (r RemarkBody) remark() intel.Remark { return intel.Remark{Note: r.Note, TLP: intel.TLP(r.TLP)} }

type feedbackList struct {
	Feedback []intel.Feedback `json:"feedback"`
}

// newFeedback has the filter that the question was asked with.
type newFeedback struct {
	FilterQuery
	Body struct {
		Question string        `json:"question" maxLength:"1000"`
		Answer   string        `json:"answer" maxLength:"4096"`
		Verdict  intel.Verdict `json:"verdict" enum:"right,wrong,undone"`
		RemarkBody
	}
}

type sourceList struct {
	Sources []intel.Reliability `json:"sources"`
}

type newGrade struct {
	Source string      `json:"source" maxLength:"300" doc:"A publisher's name, or a site's domain"`
	Grade  intel.Grade `json:"grade" doc:"From A, completely reliable, to E. F cannot be judged"`
	RemarkBody
}

func (a *api) trust() {
	add(a, op{route.Reader, "GET /api/feedback", "list-feedback", "What users have said of answers"},
		func(ctx context.Context, base *dossier.Base, _ *none) (feedbackList, error) {
			log, err := listed(base.Feedback(ctx))
			return feedbackList{log}, err
		})
	add(a, op{route.Analyst, "POST /api/feedback", "add-feedback", "Say that an answer is right or wrong, or undo that"},
		func(ctx context.Context, base *dossier.Base, in *newFeedback) (intel.Feedback, error) {
			filter, err := in.filter()
			if err != nil {
				return intel.Feedback{}, err
			}
			return base.Judge(ctx, intel.Feedback{Question: in.Body.Question, Answer: in.Body.Answer, Verdict: in.Body.Verdict, Remark: in.Body.remark()}, filter)
		})
	add(a, op{route.Reader, "GET /api/sources", "list-sources", "The publishers and sites, and how far each is trusted"},
		func(ctx context.Context, base *dossier.Base, _ *none) (sourceList, error) {
			sources, err := listed(base.Sources(ctx))
			return sourceList{sources}, err
		})
	add(a, op{route.Analyst, "POST /api/sources", "grade-source", "Grade a publisher or site"},
		func(ctx context.Context, base *dossier.Base, in *struct{ Body newGrade }) (intel.Reliability, error) {
			return base.Grade(ctx, intel.Grading{Source: in.Body.Source, Grade: in.Body.Grade, Remark: in.Body.remark()})
		})
}
