package facts

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/frame"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/fulltext"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

// values finds each of the frame's values, or its neighbours.
func (q *Inquiry) values(ctx context.Context) (found []*Finding, err error) {
	for _, c := range q.Frame.Conditions {
		own, near, err := q.withNeighbours(ctx, c.Value)
		if err != nil {
			return nil, err
		}
		if own != nil {
			found = append(found, own)
		} else if err := q.noteUnseen(ctx, c.Value, len(near) > 0); err != nil {
			return nil, err
		}
		found = append(found, near...)
	}
	return distinct(found), nil
}

// withNeighbours finds a value. For one that reports lack, and for a range, it also finds its neighbours.
func (q *Inquiry) withNeighbours(ctx context.Context, value *scan.Match) (own *Finding, near []*Finding, err error) {
	if own, err = q.value(ctx, value.Value); err == nil && (own == nil || isRange(value)) {
		near, err = q.neighbours(ctx, value)
	}
	return own, near, err
}

// value returns what reports make of a refanged value, or nil.
func (q *Inquiry) value(ctx context.Context, value string) (*Finding, error) {
	senses, err := q.Names.Senses(ctx, value)
	if err != nil || len(senses) == 0 || senses[0].Keys[0].Family() != graph.Value {
		return nil, err
	}
	sense := senses[0]
	grounds, err := q.sightings(ctx, sense.Keys)
	if err != nil || len(grounds) == 0 {
		return nil, err
	}
	f := &Finding{Key: sense.Keys[0], Answer: intel.Answer{Text: sense.Name, Kind: sense.Kind}}
	q.weigh(f, grounds)
	seen := f.parts[0][0].lead().Node
	// One page on a host says little of the host.
	if f.Detail = whose(seen); seen.Kind == string(intel.URL) && sense.Kind != seen.Kind {
		f.Detail = "in a URL: " + f.Detail
	}
	owners, err := q.owners(ctx, sense.Keys)
	if owners != "" {
		f.Detail += ", tied to " + owners
	}
	return f, err
}

// owners names the threats to which reports tie some values most surely.
func (q *Inquiry) owners(ctx context.Context, keys []graph.Key) (string, error) {
	const most = 3
	grounds, err := q.follow(ctx, store.Reach{From: keys, To: frame.Threats().Families()}, routeOf(frame.Contact, frame.Patient))
	if err != nil {
		return "", err
	}
	threats, err := q.gather(ctx, grounds, nil, frame.Threats())
	threats = slices.DeleteFunc(threats, isFaint)
	slices.SortStableFunc(threats, stronger)
	var names []string
	for _, t := range threats[:min(len(threats), most)] {
		names = append(names, t.Text)
	}
	return strings.Join(names, ", "), err
}

// noteUnseen tells of a value that is no finding, unless the lack of any answer says so. The extractor may have set it aside, or missed it.
func (q *Inquiry) noteUnseen(ctx context.Context, value *scan.Match, hasNeighbours bool) error {
	if hasNeighbours && isRange(value) {
		return nil
	}
	hits, _, err := q.View.Search(ctx, store.Search{Query: fulltext.Parse(`"` + value.Value + `"`), Filter: q.Filter, Limit: 1})
	switch {
	case len(hits) > 0:
		q.note("%s is no finding, but a search of the text finds it in report %s.", value.Value, intel.ShortID(hits[0].SHA256))
	case hasNeighbours:
		q.note("%s itself is not in your reports.", value.Value)
	case len(q.Frame.Conditions) > 1:
		q.note("%s is not in your reports.", value.Value)
	}
	return err
}

// NoteKnown says so if reports bear on a value, lest the lack of an answer about it be taken for the lack of a sighting.
func (q *Inquiry) NoteKnown(ctx context.Context, value *scan.Match) error {
	notes := q.notes
	own, near, err := q.withNeighbours(ctx, value)
	if q.notes = notes; own != nil || len(near) > 0 {
		q.note("Your reports do bear on %s: ask for it alone.", value.Value)
	}
	return err
}

func (q *Inquiry) note(format string, args ...any) {
	q.notes = append(q.notes, fmt.Sprintf(format, args...))
}
