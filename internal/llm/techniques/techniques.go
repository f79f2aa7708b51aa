// Package techniques finds ATT&CK techniques with a language model, after the aCTIon paper (Siracusano et al.).
//
// Three strategies give wordings of the report: passages that the model copies, facts that it restates in English, and the
// plain sentences. Each wording retrieves candidates. The model then chooses among them for the original sentence, and
// quotes it. Its choice is weighed against the retriever's confidence, so neither decides alone.
package techniques

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/technique"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/ground"
	"github.com/dossier-cti/dossier/internal/llm/passages"
	"github.com/dossier-cti/dossier/internal/llm/quiz"
)

// Stages says which parts run.
type Stages struct{ Passages, Facts, Sentences, Select bool }

// Input is one report, with its offline analysis.
type Input struct {
	Narrative *passages.Narrative
	Report    *intel.Report
	Survey    *technique.Survey
	Attack    *catalog.Attack
	// Index, if set, retrieves candidates by the endpoint's embeddings too.
	Index *Index
	Stages
}

// The model's word multiplies a technique's odds. It thus lifts one from a confidence of 0.14, and drops one up to 0.61.
const chosenOdds, passedOdds = 5, 0.5

// sure is the confidence from which a technique serves to test the model.
const sure = 0.85

func weigh(chance, odds float64) float64 { return chance * odds / (chance*odds + 1 - chance) }

// A reading is the work on one report.
type reading struct {
	Input
	session *client.Session
	// candidates holds the chance of each technique, for each line of the narrative that has any.
	candidates map[int]map[string]float64
	// kept holds the techniques of the offline analysis, and their parents.
	kept map[string]intel.Technique
}

// Read returns the model's opinion, and whether any of its answers was believed.
func Read(ctx context.Context, s *client.Session, in Input) (_ technique.Opinion, believed bool, _ error) {
	r := reading{in, s, map[int]map[string]float64{}, map[string]intel.Technique{}}
	for _, t := range intel.Kept(in.Report.Techniques) {
		parent := catalog.ParentOf(t.Attack.ID)
		if r.kept[t.Attack.ID] = t; t.Confidence > r.kept[parent].Confidence {
			r.kept[parent] = t
		}
	}
	if err := r.retrieve(ctx); err != nil {
		return technique.Opinion{}, false, err
	} else if !in.Select {
		return r.byThreshold(), true, nil
	}
	lines, items := r.questions()
	replies, err := quiz.Kind{Name: "select", Quoted: 3, Slips: 1}.Put(ctx, s, items)
	if err != nil {
		return technique.Opinion{}, false, err
	}
	return r.judge(lines, items, replies), slices.ContainsFunc(replies, func(r quiz.Reply) bool { return r.Doubt == "" }), nil
}

// byThreshold takes what is retrieved with enough confidence, as the paper does.
func (r reading) byThreshold() technique.Opinion {
	seen := sightings{}
	for _, line := range slices.Sorted(maps.Keys(r.candidates)) {
		for id, chance := range r.candidates[line] {
			if chance >= technique.LeastConfidence {
				seen.add(id, chance, r.Narrative.Lines[line])
			}
		}
	}
	return technique.Opinion{Seen: slices.Collect(maps.Values(seen))}
}

// sightings holds a lead for each id.
type sightings map[string]technique.Lead

func (s sightings) add(id string, confidence float64, place intel.Span) {
	s[id] = technique.Lead{ID: id, Confidence: max(confidence, s[id].Confidence), Places: append(s[id].Places, place)}
}

// judge checks each choice, and weighs those that pass.
func (r reading) judge(lines []int, items []quiz.Item, replies []quiz.Reply) technique.Opinion {
	seen, chosen, offered := sightings{}, map[string]bool{}, map[int][]string{}
	for i, reply := range replies {
		line := r.Narrative.Lines[lines[i]]
		if reply.Doubt == "" {
			offered[lines[i]] = items[i].Options
		}
		for _, pick := range reply.Picks {
			id := strings.ToUpper(strings.TrimSpace(pick.Answer))
			chosen[catalog.ParentOf(id)] = true
			_, exists := r.Attack.Technique(id)
			place, quoted := ground.New(r.Narrative.Doc.Text, line).Quotation(pick.Quote)
			confidence := weigh(r.candidates[lines[i]][id], chosenOdds)
			reason := ""
			switch {
			case !exists:
				reason = "the id is not in ATT&CK"
			case !quoted:
				reason = ground.NoQuote
			case r.kept[id].ID != "":
				continue
			case !slices.Contains(items[i].Options, id):
				reason = "the technique is not among the passage's candidates"
			case confidence < technique.LeastConfidence:
				reason = "Dossier's classifier sees too little of it in the passage"
			}
			if reason = cmp.Or(reason, reply.Doubt, r.Survey.Objection(place)); reason != "" {
				r.session.SetAside("technique", pick.Answer+": "+pick.Quote, reason)
			} else {
				seen.add(id, confidence, place)
			}
		}
	}
	opinion := technique.Opinion{Seen: slices.Collect(maps.Values(seen))}
	for id := range r.kept {
		unasked := func(line int) bool {
			return !slices.ContainsFunc(offered[line], func(option string) bool { return catalog.ParentOf(option) == id })
		}
		if best := r.bestLines(id); r.doubtful(id) && !chosen[id] && len(best) > 0 && !slices.ContainsFunc(best, unasked) {
			opinion.Doubted = append(opinion.Doubted, id)
		}
	}
	return opinion
}

// doubtful reports whether the model's silence would drop a kept parent technique.
func (r reading) doubtful(id string) bool {
	t := r.kept[id]
	return id == catalog.ParentOf(id) && t.Method == technique.MethodModel && weigh(t.Confidence, passedOdds) < technique.LeastConfidence
}

// bestLines returns the lines that speak most for a kept technique.
func (r reading) bestLines(id string) (lines []int) {
	const most = 2
	evidence := r.kept[id].Evidence
	for _, e := range evidence[:min(len(evidence), most)] {
		if line, ok := r.Narrative.LineAt(e.Match); ok {
			lines = append(lines, line)
		}
	}
	return lines
}

func (r reading) name(id string) string {
	t, _ := r.Attack.Technique(id)
	if parent, _ := r.Attack.Technique(t.ParentID()); parent.ID != id {
		return caption.Technique(parent.Name, t.Name)
	}
	return t.Name
}
