package rating

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/bagnet"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/infer/corpus"
	"github.com/dossier-cti/dossier/internal/vuln/infer/wording"
)

// A lesson is a record as the network is shown it.
type lesson struct {
	description string
	// vector is in the form that Vector.String gives, or empty.
	vector     string
	weaknesses []string
	context    int
	share      float64
}

// Train learns from the records' vectors and weaknesses.
func Train(records []corpus.Record, weaknesses []corpus.Weakness) *Model {
	const mostVectors, mostWeaknesses = 256, 160
	broader := map[string]string{}
	for _, w := range weaknesses {
		broader[w.ID] = w.Broader
	}
	lessons := lessonsOf(records, broader)
	vectorShares, weaknessShares := map[string]float64{}, map[string]float64{}
	for _, l := range lessons {
		vectorShares[l.vector] += l.share
		for _, id := range l.weaknesses {
			weaknessShares[id] += l.share
		}
	}
	delete(vectorShares, "")
	var vectors []vuln.Vector
	for _, text := range commonest(vectorShares, mostVectors) {
		v, _ := vuln.ParseVector(text) // lessonsOf wrote it.
		vectors = append(vectors, v)
	}
	m := newModel(vectors, commonest(weaknessShares, mostWeaknesses))
	m.glossary = trainGlossary(records, weaknesses)

	examples := make([]bagnet.Example, len(lessons))
	for i, l := range lessons {
		examples[i] = bagnet.Example{Features: wording.Read(l.description).Features, Context: l.context, Classes: m.classes(l), Share: l.share}
	}
	const major, minor = 1, 0.3
	m.network = bagnet.Train(examples, m.shape(), bagnet.Settings{
		Features: 100_000, Epochs: 5, Rate: 0.02, FeatureRate: 1, Damping: 1, FeatureDropout: 0.3, UnitDropout: 0.1,
		HeadWeights: []float32{major, minor, major, major, minor, minor, minor, minor, vectorHead: 0.5, weaknessHead: 1.5},
	})
	return m
}

func (m *Model) classes(l lesson) [][]int {
	classes := make([][]int, headCount)
	if v, err := vuln.ParseVector(l.vector); err == nil {
		coded := m.encode(v)
		for head, value := range coded.values {
			classes[head] = []int{int(value)}
		}
		if class := slices.Index(m.vectors, coded); class >= 0 {
			classes[vectorHead] = []int{class}
		}
	}
	for _, id := range l.weaknesses {
		if class := slices.Index(m.weaknesses, id); class >= 0 {
			classes[weaknessHead] = append(classes[weaknessHead], class)
		}
	}
	return classes
}

func commonest(shares map[string]float64, most int) []string {
	all := slices.SortedFunc(maps.Keys(shares), func(a, b string) int { return cmp.Or(cmp.Compare(shares[b], shares[a]), cmp.Compare(a, b)) })
	return all[:min(most, len(all))]
}

// A batch is the records that one source made in a year for one writer of descriptions. They are much alike.
type batch struct {
	source                 corpus.Source
	assigner, year, writer string
}

func batchOf(r corpus.Record) batch {
	b := batch{source: r.Source, assigner: r.Assigner, year: r.Published[:min(4, len(r.Published))]}
	switch {
	case r.Source == corpus.NVD && len(r.Products) > 0:
		b.writer = r.Products[0].Vendor
	case r.Source == corpus.CISA:
		b.writer = r.Description[:min(16, len(r.Description))]
	}
	return b
}

func lessonsOf(records []corpus.Record, broader map[string]string) (lessons []lesson) {
	// Beyond this size a batch counts by its square root, so that no prolific vendor fills the training.
	const fullBatch = 40
	sizes := map[batch]float64{}
	for _, r := range records {
		sizes[batchOf(r)]++
	}
	for _, r := range records {
		size := sizes[batchOf(r)]
		if r.Assigner == "Linux" && r.Source == corpus.CNA {
			r = kernelLabel(r)
		}
		l := lesson{description: r.Description}
		l.context, l.share = contextOf(r)
		l.share /= math.Sqrt(max(1, size/fullBatch))
		if v, err := vuln.ParseVector(r.Vector); err == nil {
			l.vector = v.String()
		}
		for _, id := range r.CWEs {
			if r.Source != corpus.NVD {
				id = cmp.Or(broader[id], id)
			}
			l.weaknesses = append(l.weaknesses, id)
		}
		// NVD's records from before CVSS 3 name their weaknesses in a way that it has left.
		if l.vector != "" || r.Source != corpus.NVD && l.weaknesses != nil {
			lessons = append(lessons, l)
		}
	}
	return lessons
}

func contextOf(r corpus.Record) (context int, share float64) {
	switch {
	case r.Source == corpus.CNA:
		return byCNA, 1.5
	case r.Source == corpus.CISA:
		return byCISA, 1
	case r.Published >= "2022":
		return nvdNow, 1.5
	case r.Published >= "2020":
		return nvdEarlier, 1
	}
	return nvdEarly, 0.5
}
