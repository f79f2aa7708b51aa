package answer

import (
	"cmp"
	"context"
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/facts"
	"github.com/dossier-cti/dossier/internal/answer/frame"
	"github.com/dossier-cti/dossier/internal/answer/trust"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// A wording is what two answers are compared by.
type wording struct {
	text string
	keys []graph.Key
}

func (w *asking) wording(ctx context.Context, text string) (wording, error) {
	// Among a thing's names, each is an answer of its own.
	if f := w.inquiry.Frame; f != nil && f.Intent == frame.Names {
		return wording{text: text}, nil
	}
	keys, err := w.inquiry.Names.Keys(ctx, text)
	return wording{text, keys}, err
}

func wordingOf(f *facts.Finding) wording { return wording{f.Text, []graph.Key{f.Key}} }

// same reports whether two answers have the same words, or name one thing. A technique's sub-techniques are other things.
func (a wording) same(b wording) bool {
	for i, key := range a.keys {
		if at := slices.Index(b.keys, key); at >= 0 && (key.Family() != graph.Attack || i+at == 0) {
			return true
		}
	}
	return trust.Gist(a.text) == trust.Gist(b.text)
}

func (w *asking) isWrong(answer wording) bool { return slices.ContainsFunc(w.wrong, answer.same) }

// A passage is an answer that was read in one.
type passage struct {
	intel.Answer
	wording wording
}

// read returns the reader's answers, less the wrong ones, as their sources' reliability ranks them.
func (w *asking) read(ctx context.Context) (passages []passage, err error) {
	answers, least, err := w.Reader.Read(ctx, w.question, w.inquiry.Filter)
	if err != nil {
		return nil, err
	}
	w.least = least
	for _, a := range answers {
		wording, err := w.wording(ctx, a.Text)
		if err != nil {
			return nil, err
		}
		if len(a.Evidence) > 0 && !w.isWrong(wording) {
			a.Confidence = w.inquiry.Trust.Weigh(a.Confidence, a.Evidence[0].Metadata)
			passages = append(passages, passage{a, wording})
		}
	}
	slices.SortStableFunc(passages, func(a, b passage) int { return cmp.Compare(b.Confidence, a.Confidence) })
	return passages, nil
}

// merge lets each passage bear out the finding that it agrees with, and returns their evidence for each.
func (w *asking) merge(found []*facts.Finding, passages []passage) map[*facts.Finding][]intel.Citation {
	read := map[*facts.Finding][]intel.Citation{}
	var favourite *facts.Finding
	for _, p := range passages {
		i := slices.IndexFunc(found, func(f *facts.Finding) bool { return p.wording.same(wordingOf(f)) })
		// A faint guess that happens to name the same thing is no evidence.
		if i < 0 || read[found[i]] != nil || p.Confidence < w.least/2 {
			continue
		}
		f := found[i]
		read[f], favourite = p.Evidence, cmp.Or(favourite, f)
		if f.Reports == 0 {
			f.Confidence = facts.Combine(f.Confidence, p.Confidence)
		} else {
			// The passage is likely to be one that the finding already rests on.
			f.Confidence = max(f.Confidence, p.Confidence)
		}
	}
	slices.SortStableFunc(found, func(a, b *facts.Finding) int { return cmp.Compare(b.Confidence, a.Confidence) })
	if i := slices.Index(found, favourite); i > 0 && w.inquiry.Frame.Single {
		copy(found[1:], found[:i])
		found[0] = favourite
	}
	return read
}

// fromGraph fills a reply with the best findings, in the form that the question asks for.
func (w *asking) fromGraph(ctx context.Context, reply *intel.Reply, found []*facts.Finding, passages []passage) error {
	f, read, limit := w.inquiry.Frame, w.merge(found, passages), w.limit
	// A value's neighbour is no yes.
	closed := f.Closed && !slices.ContainsFunc(found, func(f *facts.Finding) bool { return f.Near })
	if closed {
		limit = summed
	}
	var answers []intel.Answer
	for i, finding := range found[:min(len(found), limit)] {
		a, err := w.cite(ctx, finding, i)
		if err != nil {
			return err
		}
		a.Evidence = slices.Concat(read[finding], a.Evidence)
		answers = append(answers, tidy(a))
	}
	more := len(found) - len(answers)
	switch {
	case closed:
		answers, more = []intel.Answer{yes(found, answers)}, 0
	case f.Counted:
		reply.Form, answers = intel.Count, slices.Insert(answers, 0, count(found, answers))
	case !f.Single:
		reply.Form = intel.List
	}
	if !w.isWrong(wording{text: answers[0].Text}) {
		reply.Answers, reply.More = answers, more
	}
	return nil
}

// cite quotes a finding's reports. Far down a list one is enough, as quoting is most of the work.
func (w *asking) cite(ctx context.Context, f *facts.Finding, rank int) (intel.Answer, error) {
	const first, quotes = 10, 3
	a, err := w.inquiry.Cite(ctx, f, map[bool]int{true: quotes, false: 1}[rank < first])
	if err != nil || !w.inquiry.Frame.How {
		return a, err
	}
	how, err := w.inquiry.How(ctx, f)
	for _, means := range how {
		cited, err := w.inquiry.Cite(ctx, means, 1)
		if err != nil {
			return a, err
		}
		a.How = append(a.How, tidy(cited))
	}
	return a, err
}

// summed is how many findings' evidence a number or a yes has.
const summed = 3

// count is as sure as what it counts is on average.
func count(found []*facts.Finding, cited []intel.Answer) intel.Answer {
	a := intel.Answer{Text: strconv.Itoa(len(found))}
	for _, f := range found {
		a.Confidence += f.Confidence / float64(len(found))
	}
	for _, each := range cited[:min(len(cited), summed)] {
		a.Evidence = append(a.Evidence, each.Evidence[0])
	}
	return tidy(a)
}

func yes(found []*facts.Finding, cited []intel.Answer) intel.Answer {
	a := intel.Answer{Text: "Yes", Confidence: found[0].Confidence, Reports: facts.Reports(found...)}
	// An address may be known as a victim's, or as a service that was abused.
	if found[0].Key.Family() == graph.Value || found[0].Kind == facts.Report {
		a.Detail = found[0].Detail
	}
	for _, each := range cited {
		a.Evidence = append(a.Evidence, each.Evidence...)
	}
	return tidy(a)
}
