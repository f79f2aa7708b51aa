package reading

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// describeAll gives candidates the scores that the ranker weighs. presence is the reader's log-odds that there is an answer.
func describeAll(all []*Candidate, presence float64) {
	total, joint := 1e-12, 1e-12
	for _, c := range all {
		total, joint = total+c.chance(), joint+c.joint()
	}
	for rank, c := range all {
		c.describe(rank, presence, total, joint)
	}
}

// describe scores one candidate. total and joint sum the chances of all.
func (c *Candidate) describe(rank int, presence, total, joint float64) {
	f, best := &c.Features, c.Spans[0]
	f.AddValue(maxent.LogOdds(c.chance())/2, "reader")
	f.AddValue(2*c.chance(), "reader's chance")
	f.AddValue(2*c.chance()/total, "share")
	f.AddValue(math.Log(c.chance()/total+1e-4), "share, log")
	f.AddValue(max(min(presence, 15), -15)/4, "any")
	f.AddValue(max(min(presence, 0), -15)/4, "any, below")
	f.AddValue(math.Log(best.Chance/(c.chance()+1e-12)+1e-3), "sharpness")
	f.Add("place", strconv.Itoa(rank))
	f.AddValue(math.Log(float64(len(c.places()))), "places")
	f.AddValue(math.Log(float64(best.End-best.First)), "words")

	// These hold the scores for time and place too.
	for _, feature := range best.In.Source.Features {
		*f = append(*f, maxent.Feature{ID: feature.ID, Value: feature.Value / 2})
	}
	line := best.In.Words[best.First].Line
	f.AddValue(maxent.LogOdds(best.In.Chances[line])/2, "line")
	f.AddValue(math.Log(c.joint()+1e-9)/2, "line and reader")
	f.AddValue(3*c.joint()/joint, "line and reader, share")
	f.AddValue(2*best.In.Coverage(line, line), "terms")
	f.AddValue(2*best.In.Coverage(line-2, line+1), "terms around")
	f.AddValue(4*best.In.SkipBigrams(best.In.Range), "skip-bigrams")
	f.AddValue(3*alignment(best), "alignment")
	f.AddValue(2*best.In.Source.Similarity(line), "similarity")
	f.AddValue(2*echo(best), "echo")
	typeFit(f, c)
}

// joint weighs the reader's chance for each span by its line's.
func (c *Candidate) joint() (sum float64) {
	for _, s := range c.Spans {
		sum += s.Chance * math.Sqrt(s.In.Chances[s.In.Words[s.First].Line])
	}
	return sum
}

// places returns the best span in each line that gives the answer.
func (c *Candidate) places() (best []Span) {
	for _, s := range c.Spans {
		line := s.In.Words[s.First].Line
		repeated := slices.ContainsFunc(best, func(b Span) bool { return b.In.Source == s.In.Source && b.In.Words[b.First].Line == line })
		if !repeated && (len(best) == 0 || s.Chance > c.chance()/50) {
			best = append(best, s)
		}
	}
	return best
}

// alignment returns the weight of the best chain of the question's terms that the passage has in the question's order,
// as a share of them all. A term counts for less the further it stands from the answer.
func alignment(s Span) float64 {
	type link struct {
		word  int
		score float64
	}
	var chains []link
	best, all := 0.0, 1e-9
	for _, term := range s.In.Terms {
		all += term.Weight
		earlier := chains
		for _, place := range term.In(s.In.Range) {
			before := 0.0
			for _, l := range earlier {
				if l.word < place.First {
					before = max(before, l.score)
				}
			}
			distance := max(s.First-place.End, place.First-s.End, 0)
			chains = append(chains, link{place.First, before + term.Weight/(1+float64(distance)/15)})
			best = max(best, chains[len(chains)-1].score)
		}
	}
	return best / all
}

// echo returns the share of an answer's words that only repeat the question.
func echo(s Span) float64 {
	repeated := 0
	for _, term := range s.In.Terms {
		for _, place := range term.In(s.Range) {
			repeated += place.End - place.First
		}
	}
	return min(float64(repeated)/float64(s.End-s.First), 1)
}

// typeFit pairs what the question asks for with what the answer is, so that the ranker learns which go together.
func typeFit(f *maxent.Features, c *Candidate) {
	s := c.Spans[0]
	wanted := string(s.In.Question.Type)
	kinds := s.In.KindsIn(s.Range)
	if fits, known := kinds.Fit(s.In.Question.Type, c.Text); known {
		f.AddValue(1.5, "fits", strconv.FormatBool(fits))
		f.Add("fits", strconv.FormatBool(fits), wanted)
		f.Add("fits", strconv.FormatBool(fits), s.In.Question.Focus)
	}
	f.AddValue(0.5, "asks", s.In.Question.Asks)
	f.AddValue(0.5, "type", wanted, strconv.FormatBool(kinds == 0), strconv.FormatBool(strings.ContainsAny(c.Text, "0123456789")), strconv.FormatBool(c.Text == strings.ToLower(c.Text)))
	for kind := range kinds.Labels {
		f.AddValue(0.5, "type", wanted, kind)
	}
}
