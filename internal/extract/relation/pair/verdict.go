package pair

import (
	"math"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/ml/maxent"
	"github.com/dossier-cti/dossier/internal/prose"
)

// support sums up what a pair's statements say.
type support struct {
	explicit, plain, implied, sum float64
	sentences                     int
}

func (s support) best() float64 { return max(s.explicit, s.implied) }

func supportOf(p *Pair, chances []float64) (s support) {
	for i, chance := range chances {
		if p.Statements[i].plain {
			s.plain = max(s.plain, chance)
		}
		if p.Statements[i].Implied() {
			s.implied = max(s.implied, chance)
		} else {
			s.explicit, s.sum, s.sentences = max(s.explicit, chance), s.sum+chance, s.sentences+1
		}
	}
	return s
}

// Features describes each pair in the light of the whole report: what its sentences say, what
// they say of its rivals, and how large a part its ends play. chances holds each statement's.
func Features(pairs []*Pair, chances [][]float64) []maxent.Features {
	supports, byEnds := make([]support, len(pairs)), map[[2]*cast.Member]support{}
	byTarget := map[*cast.Member][]int{}
	for i, p := range pairs {
		supports[i] = supportOf(p, chances[i])
		byEnds[[2]*cast.Member{p.Source, p.Target}] = supports[i]
		byTarget[p.Target] = append(byTarget[p.Target], i)
	}
	all := make([]maxent.Features, len(pairs))
	for i, p := range pairs {
		// rival is the best other source of the same kind, and stranger of another kind.
		var rival, stranger, chained float64
		for _, j := range byTarget[p.Target] {
			switch other := pairs[j].Source; {
			case j == i:
				continue
			case other.Kind == p.Source.Kind:
				rival = max(rival, supports[j].best())
			default:
				stranger = max(stranger, supports[j].best())
			}
			// An actor that uses a loader uses what the loader drops.
			chained = max(chained, min(supports[j].best(), byEnds[[2]*cast.Member{p.Source, pairs[j].Source}].best()))
		}
		x, s, family := &all[i], supports[i], p.group()
		x.Add("kinds", string(p.Source.Kind), string(p.Target.Kind))
		scopes := []string{"", family, family + string(p.Source.Kind)}
		if family == string(intel.Drops) {
			// The main threat does most things, but it is as often delivered as it delivers.
			scopes[0] = "software"
		}
		for _, scope := range scopes {
			x.AddValue(maxent.LogOdds(s.best())/2, "best", scope)
			x.AddValue(s.explicit, "explicit", scope)
			x.AddValue(2*s.plain, "plain", scope)
			x.AddValue(s.implied, "implied", scope)
			x.AddValue(math.Log1p(s.sum), "sum", scope)
			x.Add("sentences", scope, wording.Scale(min(s.sentences, 4)))
			x.AddValue(max(0, rival-s.best()), "behind rival", scope)
			x.AddIf(s.best() > rival, "first", scope)
			x.AddValue(stranger, "stranger", scope)
			x.AddValue(chained, "chained", scope)
			x.AddValue(max(0, byEnds[[2]*cast.Member{p.Target, p.Source}].best()-s.best()), "behind reverse", scope)
			addPart(x, "source "+scope, p.Source)
			if p.Target.Kind.IsThreat() {
				addPart(x, "target "+scope, p.Target)
			}
		}
		x.AddValue(p.Source.Carrier, "source carrier", family)
		x.AddValue(p.Target.Carrier, "target carrier", family)
		x.AddIf(p.Source.Kind != intel.Malware && prose.Key(p.Source.Name) == prose.Key(p.Target.Name), "namesake")
	}
	return all
}

func addPart(x *maxent.Features, name string, m *cast.Member) {
	x.AddValue(m.Share, name, "share")
	x.AddValue(math.Log(float64(m.Peers))/2, name, "peers")
	x.AddValue(math.Log(float64(len(m.Mentions)))/3, name, "mentions")
	x.AddIf(m.Rank == 0, name, "lead")
	x.AddIf(m.Titled, name, "titled")
}
