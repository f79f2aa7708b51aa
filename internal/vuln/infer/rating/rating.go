// Package rating infers a CVE's CVSS 3.1 metrics and its weakness from the description, with one network for both.
package rating

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/bagnet"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/ml/wire"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/infer/wording"
)

// The network has a head for each metric, and then these.
const (
	vectorHead = int(vuln.MetricCount) + iota
	weaknessHead
	headCount
)

// The network's contexts are who gave a label, and when. Analysts differ by habit, and NVD's habits have changed.
const (
	nvdNow = iota
	nvdEarlier
	nvdEarly
	byCNA
	byCISA
	contextCount
)

// A Model is safe for concurrent use.
type Model struct {
	network  *bagnet.Network
	glossary *glossary
	// vectors and weaknesses are the classes of the last two heads.
	vectors    []vector
	weaknesses []string
	letters    [vuln.MetricCount][]string
}

func newModel(vectors []vuln.Vector, weaknesses []string) *Model {
	m := &Model{weaknesses: weaknesses}
	for metric := range vuln.MetricCount {
		m.letters[metric] = metric.Values()
	}
	for _, v := range vectors {
		m.vectors = append(m.vectors, m.encode(v))
	}
	return m
}

func (m *Model) shape() bagnet.Shape {
	s := bagnet.Shape{Units: 64, Contexts: contextCount}
	for _, letters := range m.letters {
		s.Heads = append(s.Heads, len(letters))
	}
	s.Heads = append(s.Heads, len(m.vectors), len(m.weaknesses))
	return s
}

// Rate returns the metrics, and the weaknesses with the likeliest first.
func (m *Model) Rate(text string, bag wording.Bag) (metrics [vuln.MetricCount]vuln.Claim[string], weaknesses []vuln.Claim[string]) {
	// The metrics follow NVD, with some of the others, who have seen the newer kinds of description. The weakness is NVD's alone.
	pass := m.network.Run(bag.Features,
		bagnet.Mix{Heads: weaknessHead, Shares: []float32{nvdNow: 0.6, byCNA: 0.25, byCISA: 0.15}},
		bagnet.Mix{Heads: 1, Shares: []float32{nvdNow: 1}})
	beliefs := m.believe(pass)
	answers := make([]bagnet.Answer, 0, headCount)
	for head, value := range m.decide(pass.Chances(vectorHead), beliefs).values {
		answers = append(answers, bagnet.Answer{Head: head, Class: int(value)})
		metrics[head] = vuln.Claim[string]{Value: m.letters[head][value], Confidence: maxent.Rounded(float64(beliefs[head][value]))}
	}
	chances := pass.Chances(weaknessHead)
	best := slices.Index(chances, slices.Max(chances))
	weakness := vuln.Claim[string]{Value: m.weaknesses[best], Confidence: maxent.Rounded(float64(chances[best]))}

	reasons := pass.Reasons(append(answers, bagnet.Answer{Head: weaknessHead, Class: best}), wording.PerWord)
	spans := make([]intel.Span, len(reasons))
	evidence := func(i int) []intel.Span {
		if reasons[i] < 0 {
			return nil
		}
		spans[i] = bag.Span(reasons[i])
		return spans[i : i+1 : i+1]
	}
	for i := range metrics {
		metrics[i].Evidence = evidence(i)
	}
	weakness.Evidence = evidence(len(metrics))
	if id, span := m.glossary.find(bag.Words); id != "" && id != weakness.Value {
		weakness = vuln.Claim[string]{Value: id, Confidence: namedChance, Evidence: []intel.Span{span}}
	}

	takeQuotedVector(text, &metrics)
	return metrics, withQuotedWeakness(text, weakness)
}

// Append adds the model to a weights file.
func (m *Model) Append(data []byte) []byte {
	var vectors []string
	for _, v := range m.vectors {
		vectors = append(vectors, m.decode(v).String())
	}
	data = wire.Append(data, []byte(strings.Join(vectors, " ")))
	return m.glossary.append(m.network.Append(wire.Append(data, []byte(strings.Join(m.weaknesses, " ")))))
}

// Read reads what [Model.Append] wrote. The result is of use only if r closes without error.
func Read(r *wire.Reader) *Model {
	var vectors []vuln.Vector
	for text := range strings.FieldsSeq(string(wire.Read[uint8](r))) {
		if v, err := vuln.ParseVector(text); r.Require(err == nil) {
			vectors = append(vectors, v)
		}
	}
	m := newModel(vectors, strings.Fields(string(wire.Read[uint8](r))))
	r.Require(len(m.vectors) > 1 && len(m.weaknesses) > 1)
	m.network, m.glossary = bagnet.Read(r, m.shape()), readGlossary(r)
	return m
}
