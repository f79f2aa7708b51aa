// Package owner describes the threats that a passage may be about, so that a
// technique or an indicator goes to the one that the text gives it to.
package owner

import (
	"math"
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
)

// Passage says what is to be owned.
type Passage string

// The passages. STIX lets no tool use a technique, so a tool owns only indicators.
const (
	Behaviour Passage = "behaviour"
	Indicator Passage = "indicator"
)

// A Candidate is a threat that may own a passage.
type Candidate struct {
	*cast.Member
	// Named says that the passage's own sentence or row names it, or refers to it.
	Named    bool
	Features maxent.Features
}

// Candidates returns the threats in a passage's sentence, and those that a reader has in mind there.
func Candidates(c *cast.Cast, span intel.Span, passage Passage) []Candidate {
	window := wording.Window(c.Doc, span)
	all := c.ThreatsIn(window)
	named := slices.DeleteFunc(slices.Clone(all), func(a cast.Appearance) bool { return a.Aside })
	var candidates []Candidate
	consider := func(m *cast.Member, named bool) {
		if (m.Kind != intel.Tool || passage == Indicator) && !slices.ContainsFunc(candidates, func(c Candidate) bool { return c.Member == m }) {
			candidates = append(candidates, Candidate{Member: m, Named: named})
		}
	}
	for _, a := range named {
		consider(a.Member, true)
	}
	// A row that names one threat has said whose its indicator is.
	block := c.Doc.Blocks[max(0, intel.Locate(c.Doc.Blocks, span.Start))]
	if passage != Indicator || block.Kind != intel.TableRow || len(named) != 1 {
		for _, m := range c.InMind(window.Start) {
			// One that is in the sentence and no candidate yet is only a comparison.
			if !slices.ContainsFunc(all, func(a cast.Appearance) bool { return a.Member == m }) {
				consider(m, false)
			}
		}
	}
	if len(candidates) == 0 {
		return nil
	}
	s := scene{c, window, passage, c.Text.Words(window), named, c.ThreatsIn(c.Heading(window.Start)), candidates}
	for i := range candidates {
		candidates[i].Features = s.describe(candidates[i].Member)
	}
	return candidates
}

// Best returns the index of the likeliest owner and its chance, from each candidate's own, or false if none is likely enough.
func Best(chances []float64) (best int, chance float64, ok bool) {
	const keepFrom = 0.4
	if len(chances) == 0 {
		return 0, 0, false
	}
	total := 0.0
	for _, chance := range chances {
		total += chance
	}
	best = maxent.Best(chances)
	// A passage has one owner at most.
	chance = chances[best] / max(1, total)
	return best, chance, chance >= keepFrom
}

type scene struct {
	cast          *cast.Cast
	window        intel.Span
	passage       Passage
	words         wording.Words
	named, headed []cast.Appearance
	candidates    []Candidate
}

func (s scene) describe(m *cast.Member) (x maxent.Features) {
	is := func(a cast.Appearance) bool { return a.Member == m }
	kind, passage := string(m.Kind), string(s.passage)
	role := passage + " " + kind
	latest, gap, share := s.cast.Recency(m, s.window.Start)
	at, headed := slices.IndexFunc(s.named, is), slices.ContainsFunc(s.headed, is)
	for _, scope := range []string{"", role} {
		x.Add("section", scope, strconv.Itoa(int(s.cast.Outline.At(s.window.Start))))
		x.AddValue(m.Share, "share", scope)
		x.AddValue(math.Log(float64(len(m.Mentions)+len(m.References)))/3, "mentions", scope)
		x.AddIf(m.Titled, "titled", scope)
		x.AddIf(latest, "latest", scope)
		x.AddValue(share, "recent share", scope)
		x.Add("gap", scope, wording.Scale(gap+1))
		x.AddIf(headed, "heading", scope)
		x.AddIf(!headed && len(s.headed) > 0, "another's heading", scope)
		x.AddIf(at >= 0, "named", scope)
		x.AddIf(at < 0 && len(s.named) > 0, "another is named", scope)
	}
	s.addRivals(&x, m, gap)
	if at >= 0 {
		before, after := s.words.Around(s.named[at].Span)
		x.AddIf(len(before) < 3, "subject", passage)
		x.AddIf(at == 0, "named first", passage)
		x.AddIf(s.named[at].Reference, "reference", passage)
		x.Add("before", before.Path(1))
		x.Add("after", after.Path(1))
	}
	if s.passage == Behaviour {
		s.words.First(30).AddClasses(&x, 0.5, "words "+kind)
	}
	return x
}

// addRivals compares a threat with the other candidates, which the classifier sees only one at a time.
func (s scene) addRivals(x *maxent.Features, m *cast.Member, gap int) {
	freshest, most := gap >= 0, 0
	for _, rival := range s.candidates {
		if rival.Member != m {
			_, rivalGap, _ := s.cast.Recency(rival.Member, s.window.Start)
			freshest, most = freshest && (rivalGap < 0 || gap <= rivalGap), max(most, len(rival.Mentions))
			x.AddIf(rival.Rank == 0, "rival", string(s.passage), string(m.Kind), string(rival.Kind))
		}
	}
	x.Add("candidates", wording.Scale(len(s.candidates)))
	x.AddIf(freshest, "freshest", string(s.passage))
	x.AddValue(float64(len(m.Mentions))/float64(len(m.Mentions)+most), "against the most named", string(s.passage))
}
