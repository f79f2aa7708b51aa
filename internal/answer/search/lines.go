package search

import (
	"cmp"
	"math"
	"math/bits"
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/internal/answer/passage"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// A Passage is a window that is worth reading.
type Passage struct {
	passage.Window
	Source *Source
	// Chances gives each of the source's lines the chance that it holds the answer, by its words alone.
	Chances []float64
}

// Similarity returns how near a line is to the question for the encoder, or 0 if its sentence has no stored vector.
func (s *Source) Similarity(line int) float64 { return s.similarity[line] }

// LineFeatures describes a line for the model that says whether it holds the answer.
func (s *Source) LineFeatures(line int) maxent.Features {
	q, own := s.Question, s.Lines[line]
	f := append(make(maxent.Features, 0, 200), s.Features...)
	here, around := s.Coverage(line, line), s.Coverage(line-1, line+1)
	f.AddValue(3*here, "here")
	f.AddValue(3*math.Sqrt(here), "here, root")
	f.AddValue(3*s.Coverage(line-1, line), "since the last")
	f.AddValue(3*around, "around")
	f.AddValue(3*s.Coverage(line-4, line), "lately")
	f.AddValue(3*s.Coverage(line-12, line+3), "section")
	f.AddValue(8*s.SkipBigrams(own), "line's pairs")
	f.AddValue(5*s.similarity[line], "similarity")
	f.AddIf(s.similarity[line] == 0, "no vector")
	f.AddValue(math.Log(float64(own.End-own.First)), "words")
	f.Add("line", strconv.Itoa(bits.Len(uint(line))), string(q.Type))
	f.Add("part", strconv.Itoa(8*line/len(s.Lines)), string(q.Type))

	var plain []string
	for i, term := range q.Terms {
		_, found := slices.BinarySearch(s.Terms[i].Lines, line)
		if found {
			f.AddValue(s.Terms[i].Weight/6, "term", strconv.FormatBool(term.Proper), strconv.FormatBool(s.Terms[i].Opening))
			f.AddValue(s.Terms[i].Weight/6, "term at", strconv.Itoa(min(i, len(q.Terms)-1-i, 2)), strconv.FormatBool(2*i < len(q.Terms)))
			f.AddIf(!term.Proper, "found", term.Stems[0])
		} else if !term.Proper && !s.Terms[i].Opening {
			plain = append(plain, term.Stems[0])
		}
	}
	var stems []string
	for _, w := range s.Words[own.First:own.End] {
		if len(w.Stem) > 1 && !w.Whole() && !slices.Contains(stems, w.Stem) {
			stems = append(stems, w.Stem)
		}
	}
	for kind := range s.KindsIn(own).Labels {
		f.Add("kind", kind, string(q.Type))
		f.Add("kind", kind, q.Asks, q.Focus)
	}
	// Pairs of words learn paraphrases: "talk" in a question goes with "C2" in a report.
	for _, stem := range stems {
		f.AddValue(0.4, "type", string(q.Type), stem)
		for _, asked := range plain {
			f.AddValue(0.4, asked, stem)
		}
	}
	return f
}

// Passages returns up to a number of windows around the lines that a model likes best.
func Passages(sources []*Source, model *maxent.Model, most int) []Passage {
	type line struct {
		source, index int
	}
	var lines []line
	chances, read := make([][]float64, len(sources)), map[line]bool{}
	for k, s := range sources {
		for i := range s.Lines {
			chances[k], lines = append(chances[k], model.Probability(s.LineFeatures(i))), append(lines, line{k, i})
		}
	}
	worth := func(l line) float64 {
		if read[l] {
			return 0
		}
		return chances[l.source][l.index]
	}
	slices.SortStableFunc(lines, func(a, b line) int { return cmp.Compare(worth(b), worth(a)) })
	var passages []Passage
	for _, l := range lines {
		if len(passages) == most {
			break
		} else if read[l] {
			continue
		}
		s := sources[l.source]
		w := s.Window(l.index, func(i int) float64 { return worth(line{l.source, i}) })
		for i := s.Words[w.First].Line; i <= s.Words[w.End-1].Line; i++ {
			read[line{l.source, i}] = read[line{l.source, i}] || s.Lines[i].First >= w.First
		}
		passages = append(passages, Passage{w, s, chances[l.source]})
	}
	return passages
}
