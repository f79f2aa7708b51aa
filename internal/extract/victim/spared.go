package victim

import (
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	avoiding prose.Cues = "avoid|avoids|avoided|avoiding|spare|spares|spared|sparing|skips|exclude|excludes|excluding|except|exempts|clear of|refrain*|prohibit*|forbid*|bans|banned from"
	negating prose.Cues = "not|no|never|t|cannot|none|neither"
	harming  prose.Cues = "target*|attack*|infect*|affect*|impact*|hit|compromis*|victim*|encrypt*|run|execute"
	// aboutTurn, between one of those and a name, ends its hold on the name.
	aboutTurn prose.Cues = "detect*|suspicion|analysis|attention|being|by|and|,|(|:|only|just|limited|exclusively|solely|first|before|until|outside|other|beyond|unless|except|new|longer|to be|which|who"
	quitting  prose.Cues = "exit|exits|quit|quits|abort*|terminates|terminate itself|halts|stops|deletes itself|removes itself|uninstalls itself|self - destruct*|does nothing|not run|not execute|not encrypt|not infect"
	untouched prose.Cues = "not affected|not targeted|not impacted|not attacked|not infected|not hit|never targeted|unaffected|spared|excluded|exempt|off - limits|off limits"
)

// isSpared reports whether the words before and after a list say that it is left alone.
func isSpared(lead, rest wording.Words) bool {
	const reach = 8
	if gap, ok := lead.Since(avoiding); ok && len(gap) <= reach && !gap.Says(aboutTurn) {
		// "Does not spare hospitals" says the reverse.
		return !lead[:len(lead)-len(gap)].Reversed().First(3).Says(negating)
	}
	if lead.Closes("but not|but not in|but never|though not") {
		return true
	}
	if gap, ok := lead.Since(negating); ok && len(gap) <= reach && gap.First(4).Says(harming) && !gap.Says(aboutTurn) {
		return !rest.First(2).Says("alone|only|exclusively|before|until")
	}
	// "Exits if the victim is in X" spares X, and "exits if the victim is not in X" does the reverse.
	if condition, ok := lead.Since("if|when|whenever"); ok && len(condition) <= 2*reach && !condition.Says(negating+"|outside|other than|anything but") {
		return lead[:len(lead)-len(condition)].Reversed().First(reach).Reversed().Says(quitting) || rest.First(reach).Says(quitting)
	}
	return rest.At(0).IsAuxiliary() && rest[1:].Opens(untouched)
}
