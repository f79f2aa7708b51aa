package train

import (
	"maps"
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/technique/classifier"
	"github.com/dossier-cti/dossier/internal/ml/sparse"
	"github.com/dossier-cti/dossier/internal/ml/tfidf"
)

const (
	// minTexts is how many examples a term needs.
	minTexts = 2
	// selectedShare is the paper's: the better half of the terms by chi-squared.
	selectedShare = 0.5
)

// A sample is an example as the learner sees it.
type sample struct {
	*Example
	x sparse.Vector
}

// A citation is a cited report as the learner sees it.
type citation struct {
	*Report
	sentences []sparse.Vector
}

// vectorise chooses the vocabulary and applies it to the corpus.
func vectorise(corpus *Corpus) (*tfidf.Vocabulary, []sample, []citation) {
	var tokeniser classifier.Tokeniser
	texts, classes := make([][]tfidf.Term, len(corpus.Examples)), map[string][]int{}
	for i, e := range corpus.Examples {
		texts[i] = tokeniser.Terms(e.Text)
		for _, label := range e.Labels {
			for _, id := range []string{label, parentOf(label)} {
				if members := classes[id]; len(members) == 0 || members[len(members)-1] != i {
					classes[id] = append(members, i)
				}
			}
		}
	}
	vocabulary := tfidf.Fit(texts, minTexts, classifier.Gain).Select(texts, slices.Collect(maps.Values(classes)), selectedShare)

	samples := make([]sample, len(texts))
	for i, terms := range texts {
		samples[i] = sample{&corpus.Examples[i], vocabulary.Vector(terms)}
	}
	citations := make([]citation, len(corpus.Cited))
	for i := range corpus.Cited {
		citations[i].Report = &corpus.Cited[i]
		doc := corpus.Cited[i].input().Doc
		for _, sentence := range doc.Sentences {
			citations[i].sentences = append(citations[i].sentences, vocabulary.Vector(tokeniser.Terms(doc.Slice(sentence))))
		}
	}
	return vocabulary, samples, citations
}
