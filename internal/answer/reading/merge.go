package reading

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/answer/passage"
	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/answer/search"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/store/review"
)

// A Candidate is one answer, with all the spans that give it.
type Candidate struct {
	Text string
	// Entity is the finding that it names, if any.
	Entity *intel.Entity
	// Spans starts with the one that gave the text.
	Spans    []Span
	Features maxent.Features
	// Confidence is the chance that it is right, once it has been ranked.
	Confidence float64
}

const (
	maxCandidates = 6
	// maxAnswer is in bytes, and leaves room for a long URL.
	maxAnswer = 400
)

// Candidates reads some passages, and returns what they may answer, the likeliest first.
func Candidates(reader Reader, passages []search.Passage) []*Candidate {
	left, presence := spans(reader, passages)
	var wordings []wording
	for _, s := range left {
		if w := s.wording(); len(w.keys) > 0 && len(w.text) <= maxAnswer && !w.rejected() {
			wordings = append(wordings, w)
		}
	}
	var all []*Candidate
	for len(wordings) > 0 && len(all) < maxCandidates {
		best, most := wordings[0], 0.0
		for _, w := range wordings {
			if support := w.support(wordings); support > most {
				best, most = w, support
			}
		}
		c := &Candidate{Text: best.text, Entity: best.entity, Spans: []Span{best.Span}}
		wordings = slices.DeleteFunc(wordings, func(w wording) bool {
			same := best.holds(w) || w.holds(best) || w.Overlaps(best.Span)
			if same && (w.In.Source != best.In.Source || w.Range != best.Range || w.In.Range != best.In.Range) {
				c.Spans = append(c.Spans, w.Span)
			}
			return same
		})
		all = append(all, c)
	}
	slices.SortStableFunc(all, func(a, b *Candidate) int { return cmp.Compare(b.chance(), a.chance()) })
	describeAll(all, presence)
	return all
}

func (c *Candidate) chance() (sum float64) {
	for _, s := range c.Spans {
		sum += s.Chance
	}
	return sum
}

// A wording is a span as an answer would give it.
type wording struct {
	Span
	text string
	keys []string
	// key joins the keys.
	key    string
	entity *intel.Entity
}

func (s Span) wording() wording {
	t := s.In.Text
	w := wording{Span: s, entity: t.Words[s.First].Entity}
	var text strings.Builder
	for i := s.First; i < s.End; i++ {
		word := t.Words[i]
		if i > s.First && t.Words[i-1].End < word.Start {
			text.WriteByte(' ')
		}
		spelling := s.spelling(word)
		if text.WriteString(spelling); word.Stem != "" {
			w.keys = append(w.keys, prose.Key(spelling))
		}
		if word.Entity != w.entity {
			w.entity = nil
		}
	}
	w.text, w.key = balanced(text.String()), strings.Join(w.keys, "")
	return w
}

// rejected reports whether a wording names what the review of its report took out, or an earlier review did.
func (w wording) rejected() bool {
	t := w.In.Text
	for _, word := range t.Words[w.First:w.End] {
		if word.Entity != nil && word.Entity.Review == intel.Rejected {
			return true
		}
		if word.Whole() && slices.ContainsFunc(t.Observables, func(o intel.Observable) bool {
			return !o.Kept() && (o.Review == intel.Rejected || o.Method == intel.MethodRemembered) && isValue(&o, word.Value.Value)
		}) {
			return true
		}
	}
	return slices.ContainsFunc(t.Techniques, func(t intel.Technique) bool {
		return t.Review == intel.Rejected && (w.key == prose.Key(t.Attack.ID) || w.key == prose.Key(t.Attack.Name))
	})
}

func isValue(o *intel.Observable, value string) bool {
	return o.Value == value || o.File != nil && (o.File.Name == value || slices.Contains(review.Identifiers(o), value))
}

// spelling refangs a value, and gives only the host of a URL where that is what was asked for.
func (s Span) spelling(word passage.Word) string {
	if !word.Whole() {
		return s.In.Document.Slice(word.Span)
	}
	q := s.In.Question
	if word.Value.Kind == scan.URL && q.Type == question.Address && prose.NewPhrase(q.Focus).Is("domain*|ip|ips|host*") && word.Value.Host != "" {
		return word.Value.Host
	}
	return word.Value.Value
}

// balanced closes a bracket or drops a quotation mark whose partner the span left out.
func balanced(text string) string {
	if strings.Count(text, "(") > strings.Count(text, ")") {
		text += ")"
	}
	for _, pair := range [][2]string{{"“", "”"}, {`"`, `"`}} {
		if n := strings.Count(text, pair[0]); pair[0] == pair[1] && n%2 == 1 || n != strings.Count(text, pair[1]) {
			text = strings.NewReplacer(pair[0], "", pair[1], "").Replace(text)
		}
	}
	return strings.TrimSpace(text)
}

// holds reports whether a wording says all that another does: it has its words in a row, or names the same entity.
func (w wording) holds(other wording) bool {
	if w.entity != nil && other.entity != nil && w.entity.ID == other.entity.ID && w.entity.Kind.IsThreat() && w.entity.Kept() && !w.Overlaps(other.Span) {
		return true
	}
	for i := range len(w.keys) - len(other.keys) + 1 {
		if slices.Equal(w.keys[i:][:len(other.keys)], other.keys) {
			return true
		}
	}
	return w.key == other.key
}

// Overlaps reports whether two spans share a word of one report.
func (s Span) Overlaps(other Span) bool {
	return s.In.Source == other.In.Source && s.First < other.End && other.First < s.End
}

// support is the chance that a wording holds the answer, less a price for each word that the answer does not need.
func (w wording) support(all []wording) float64 {
	const perWord = 0.8
	var own, sum float64
	for _, other := range all {
		if w.holds(other) {
			sum += other.Chance * math.Pow(perWord, math.Abs(float64(len(w.keys)-len(other.keys))))
		}
		if w.key == other.key {
			own += other.Chance
		}
	}
	// A stretch from one likely answer to another is none itself, unless it is a list of them.
	if w.bridges(all) {
		return own / 10
	}
	sum = min(sum, 4*own) + w.Chance/100
	// An answer is a phrase, and no sentence.
	const wordy = 8
	if strings.Count(w.text, " ") >= wordy {
		sum /= 4
	}
	return sum
}

// bridges reports whether a wording's ends are likelier answers alone, with more between them than a list has.
func (w wording) bridges(all []wording) bool {
	head, tail := w.End, w.First
	for _, other := range all {
		if other.Overlaps(w.Span) && other.Chance > w.Chance/3 {
			if other.First == w.First {
				head = min(head, other.End)
			}
			if other.End == w.End {
				tail = max(tail, other.First)
			}
		}
	}
	for i := head; i < tail; i++ {
		if word := w.In.Words[i]; word.Stem != "" && word.Stem != "and" && word.Marks&passage.Kinds == 0 {
			return true
		}
	}
	return false
}
