// Package facts answers a framed question from the stored reports' claims, from ATT&CK and from CVEs' records.
package facts

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/frame"
	"github.com/dossier-cti/dossier/internal/answer/trust"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/profile"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// An Inquiry is the search for one question's answers.
type Inquiry struct {
	View    *store.View
	Catalog *catalog.Catalog
	Names   *profile.Reader
	Trust   *trust.Trust
	Frame   *frame.Frame
	// Filter chooses the reports that may answer.
	Filter store.Filter
	// Wrong reports whether users have marked a finding so, which keeps it from weighing on its rivals.
	Wrong func(*Finding) bool

	// undated holds the reports that were left out for want of a date.
	undated map[int64]bool
	notes   []string
	// lookedInside counts the values within ranges and domains that have been looked at.
	lookedInside int
}

// A Finding is an answer whose reports have not been quoted yet, which is the costly part.
type Finding struct {
	// Answer has the evidence that needs no quoting.
	intel.Answer
	// Key is its node, if it is one.
	Key graph.Key
	// Near says that it is not the value that was asked for, but holds it or lies within it.
	Near bool
	// parts holds the grounds for each of the question's conditions, the strongest first.
	parts [][]ground
}

// isFaint reports whether a finding is to be left out, as one that rests on a weak claim is.
func isFaint(f *Finding) bool { return f.Confidence < 0.25 }

// Find returns the answers, the best first. To a question of yes or no, any is a yes.
func (q *Inquiry) Find(ctx context.Context) ([]*Finding, error) {
	q.undated, q.notes = map[int64]bool{}, nil
	found, err := map[frame.Intent]func(context.Context) ([]*Finding, error){
		frame.Links: q.links, frame.Reports: q.reports, frame.Values: q.values, frame.Definition: q.definitions, frame.Names: q.aliases,
		frame.Products: q.record, frame.Gains: q.record, frame.Severity: q.record,
	}[q.Frame.Intent](ctx)
	found = slices.DeleteFunc(found, isFaint)
	slices.SortStableFunc(found, stronger)
	return found, err
}

// distinct keeps the first finding of each node.
func distinct(found []*Finding) []*Finding {
	seen := map[graph.Key]bool{}
	return slices.DeleteFunc(found, func(f *Finding) bool {
		again := seen[f.Key]
		seen[f.Key] = true
		return again
	})
}

func stronger(a, b *Finding) int {
	return cmp.Or(cmp.Compare(b.Confidence, a.Confidence), b.Reports-a.Reports)
}

// Note says what Find left out, if anything.
func (q *Inquiry) Note() string {
	notes := slices.Clone(q.notes)
	if len(q.undated) > 0 {
		notes = append(notes, "Left out for want of a date: "+caption.Count(len(q.undated), "report")+". Ask without the period to see all.")
	}
	return strings.Join(notes, " ")
}

// Cite returns a finding as an answer, with the words of up to a number of reports for each condition before all other evidence.
func (q *Inquiry) Cite(ctx context.Context, f *Finding, reports int) (intel.Answer, error) {
	a := f.Answer
	var quotes []intel.Citation
	for rank := range reports {
		for _, grounds := range f.parts {
			if rank >= len(grounds) {
				continue
			}
			for _, s := range grounds[rank].statements {
				c, err := q.View.Quote(ctx, s)
				if err != nil {
					return a, err
				}
				quotes = append(quotes, c)
			}
		}
	}
	a.Evidence = slices.Concat(quotes, a.Evidence)
	return a, nil
}

// general reports whether nothing ties the question to some reports, so that ATT&CK and CVEs' records may answer too.
func (q *Inquiry) general() bool {
	f := q.Filter
	return q.Frame.Period.IsZero() && len(q.Frame.Victims) == 0 && f.From.IsZero() && f.Before.IsZero() && f.Source == "" && f.Stage == "" && len(f.Markings)+len(f.Nodes) == 0
}
