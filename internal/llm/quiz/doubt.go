package quiz

import "slices"

// The reasons for which answers are not believed.
const (
	FailedControls = "the model got control questions wrong, whose answers are known"
	Disagrees      = "the model denied most of what it had said itself, or Dossier is sure of"
	TookDecoys     = "the model chose too many candidates that were only decoys"
	MayBeLuck      = "the model agreed with itself and with Dossier too seldom to rule out luck"
)

// doubtOf judges a model by the real questions, which are harder than the controls.
func (k Kind) doubtOf(items []Item, replies []Reply) string {
	// A guesser takes a decoy about once in five picks.
	const fewestToJudge, picksPerDecoy = 2, 15
	sure, agreed, picks, decoys := 0, 0, 0, 0
	for i, item := range items {
		if picks += len(replies[i].Picks); item.Decoy != "" && replies[i].Is(item.Decoy) {
			decoys++
		}
		if item.Expected != nil {
			if sure++; replies[i].Is(item.Expected...) {
				agreed++
			}
		}
	}
	switch {
	case decoys*picksPerDecoy > picks:
		return TookDecoys
	case sure >= fewestToJudge && 2*agreed < sure:
		return Disagrees
	case k.mayBeLuck(items, replies):
		return MayBeLuck
	}
	return ""
}

// mayBeLuck weighs the expected answers that were given against those that were not. Half of two or
// three is soon guessed. Where there are too few to reach the kind's odds, each must be right.
func (k Kind) mayBeLuck(items []Item, replies []Reply) bool {
	const reader = 0.85
	odds, slipped := 1.0, false
	for i, item := range items {
		guesser := float64(len(item.Expected)) / float64(len(k.Options)+len(item.Options))
		switch {
		case item.Expected == nil || guesser >= reader:
		case replies[i].Is(item.Expected...):
			odds *= reader / guesser
		default:
			odds, slipped = odds*(1-reader)/(1-guesser), true
		}
	}
	return slipped && odds < k.Odds
}

func isRight(picks Picks, expected []string) bool {
	wrong := slices.ContainsFunc(picks, func(p Pick) bool { return !slices.Contains(expected, p.Answer) })
	return !wrong && (len(picks) > 0) == (len(expected) > 0)
}
