package search

import (
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/passage"
	"github.com/dossier-cti/dossier/internal/ml/linear"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A Source is a report that may be the one that a question means.
type Source struct {
	*passage.Fit
	// Features tells how well it fits the question's clues, alone and beside the other sources.
	Features maxent.Features

	measures []measure
	// similarity has an item for each line, which is 0 if its sentence has no stored vector.
	similarity []float64
}

type measure struct {
	name  string
	value float64
}

func newSource(fit *passage.Fit, score float64, similarity []float64) *Source {
	s := &Source{Fit: fit, similarity: similarity}
	var found, opening, names, dense float64
	all, allNames := 1e-9, 1e-9
	together := make([]float64, len(fit.Lines)+2)
	for i, term := range fit.Terms {
		proper := fit.Question.Terms[i].Proper
		if all += term.Rarity; proper {
			allNames += term.Rarity
		}
		if term.Opening {
			opening += term.Rarity
		}
		if len(term.Places) == 0 && !term.Opening {
			continue
		}
		if found += term.Rarity; proper {
			names += term.Rarity
			dense += term.Rarity * math.Log1p(1000*float64(len(term.Places))/float64(len(fit.Words)+200)) / 3
		}
		next := 0
		for _, line := range term.Lines {
			for next = max(next, line); next < line+3; next++ {
				together[next] += term.Rarity
			}
		}
	}
	s.measures = []measure{
		{"score", score / all}, {"found", found / all}, {"opening", opening / all}, {"together", slices.Max(together) / all},
		{"names", (names + 1) / (allNames + 1)}, {"dense", dense / (allNames + 1)},
		{"pairs", fit.SkipBigrams(passage.Range{End: len(fit.Words)})}, {"time", s.timeliness()}, {"place", s.placement()},
		{"meaning", slices.Max(append(slices.Clip(similarity), 0))},
	}
	s.Features.AddValue(math.Log(float64(len(fit.Words)+1)/1500), "length")
	return s
}

// timeliness is 1 for a report published within months of a date that the question names, down to -1 for one from before them all.
func (s *Source) timeliness() (best float64) {
	published := s.Document.Published
	for i, date := range s.Question.Dates {
		from, months, fit := time.Date(date.Year, max(date.Month, 1), 1, 0, 0, 0, 0, time.UTC), 4, 0.0
		if date.Month == 0 {
			months = 15
		}
		switch {
		case published.IsZero():
			if len(s.Find([]string{strconv.Itoa(date.Year)})) > 0 {
				fit = 0.5
			}
		case published.Before(from):
			fit = -1
		case published.Before(from.AddDate(0, months, 0)):
			fit = 1
		}
		if i == 0 || fit > best {
			best = fit
		}
	}
	return best
}

// placement counts the question's countries that the report has as victims or origins, less those that it lacks.
func (s *Source) placement() (sum float64) {
	for i, term := range s.Question.Terms {
		if len(term.Keys) == 0 || term.Keys[0].Family() != string(intel.Country) {
			continue
		}
		if places := s.Terms[i].Places; len(places) == 0 {
			sum--
		} else if slices.ContainsFunc(places, func(r passage.Range) bool { e := s.Words[r.First].Entity; return e != nil && e.Kept() }) {
			sum++
		}
	}
	return max(min(sum, 1), -1)
}

// compare turns each source's measures into features, with its lead over the best of the others.
func compare(sources []*Source) {
	for rank, s := range sources {
		s.Features.Add("rank", strconv.Itoa(rank))
		s.Features.AddIf(len(sources) == 1, "alone")
		for i, m := range s.measures {
			rival := math.Inf(-1)
			for _, other := range sources {
				if other != s {
					rival = max(rival, other.measures[i].value)
				}
			}
			s.Features.AddValue(3*m.value, m.name)
			if len(sources) > 1 {
				s.Features.AddValue(5*min(m.value-rival, 0), m.name, "behind")
				s.Features.AddValue(5*max(m.value-rival, 0), m.name, "ahead")
			}
		}
	}
}

func similarities(o opened, question []float32) []float64 {
	all := make([]float64, len(o.text.Lines))
	for i, line := range o.text.Lines {
		if sentence := intel.Locate(o.text.Document.Sentences, o.text.Words[line.First].Start); sentence >= 0 && o.meanings.Of(sentence) != nil {
			all[i] = float64(linear.Dot(question, o.meanings.Of(sentence)))
		}
	}
	return all
}
