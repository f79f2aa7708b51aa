package eval

import (
	"fmt"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/labels"
	"github.com/dossier-cti/dossier/internal/ml/tally"
)

// The types that edges between sentences are scored as.
const (
	allEdges    = "edges"
	judgedEdges = "judged-edges"
)

// A Baseline is the pooled figures of a rule that reads no word, for a model to beat.
type Baseline struct {
	Name string `json:"name"`
	tally.Counts
	tally.Scores
}

// EdgeCounts is how one text's links fare, beside linking each sentence to the next, and every pair.
type EdgeCounts struct {
	// Judged says that only the judged pairs count. Otherwise any pair that is no edge is wrong.
	Judged              bool
	Links, Chain, Every tally.Counts
	counted             []intel.Link
}

// CountEdges counts the links between the labelled sentences: among all pairs, and among the judged ones if the labels list those.
func CountEdges(gold *labels.Report, links []intel.Link) []EdgeCounts {
	n, edges := len(gold.Sentences), labels.PairSet(gold.Edges)
	chain, every := tally.Counts{Gold: len(edges)}, tally.Counts{Gold: len(edges)}
	chain.Right, every.Right = adjacentAndForward(edges)
	among := func(judged map[labels.Pair]bool) EdgeCounts {
		c := EdgeCounts{Judged: judged != nil, Links: tally.Counts{Gold: len(edges)}, Chain: chain, Every: every}
		if c.Chain.Found, c.Every.Found = max(n-1, 0), n*(n-1)/2; c.Judged {
			c.Chain.Found, c.Every.Found = adjacentAndForward(judged)
		}
		for _, link := range links {
			if pair := (labels.Pair{link.From, link.To}); !c.Judged || judged[pair] {
				if c.counted = append(c.counted, link); edges[pair] {
					c.Links.Right++
				}
			}
		}
		c.Links.Found = len(c.counted)
		return c
	}
	if gold.JudgedPairs == nil {
		return []EdgeCounts{among(nil)}
	}
	return []EdgeCounts{among(labels.PairSet(gold.JudgedPairs, gold.Edges)), among(nil)}
}

func adjacentAndForward(pairs map[labels.Pair]bool) (adjacent, forward int) {
	for pair := range pairs {
		if pair[0]+1 == pair[1] {
			adjacent++
		}
		if pair[0] < pair[1] {
			forward++
		}
	}
	return adjacent, forward
}

// CompareEdges marks what [CountEdges] counts.
func CompareEdges(gold *labels.Report, links []intel.Link) Sheet {
	sheet := Sheet{ID: gold.ID, marks: map[string][]Mark{}, baselines: map[string][]Baseline{}}
	var wanted []string
	for _, edge := range gold.Edges {
		wanted = append(wanted, pairName(edge))
	}
	for _, c := range CountEdges(gold, links) {
		name, found := allEdges, findings{}
		if c.Judged {
			name = judgedEdges
		}
		for _, link := range c.counted {
			found.add(pairName(labels.Pair{link.From, link.To}), link.Confidence)
		}
		sheet.marks[name] = found.against(wanted, nil)
		sheet.baselines[name] = []Baseline{{Name: "each sentence to the next", Counts: c.Chain}, {Name: "every pair", Counts: c.Every}}
	}
	return sheet
}

func pairName(pair labels.Pair) string { return fmt.Sprintf("%d to %d", pair[0], pair[1]) }

// baselines pools those of one type.
func baselines(sheets []Sheet, name string) (pooled []Baseline) {
	for _, sheet := range sheets {
		for i, b := range sheet.baselines[name] {
			if i == len(pooled) {
				pooled = append(pooled, Baseline{Name: b.Name})
			}
			pooled[i].Counts = pooled[i].Add(b.Counts)
			pooled[i].Scores = pooled[i].Counts.Scores()
		}
	}
	return pooled
}
