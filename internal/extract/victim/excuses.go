package victim

import (
	"slices"

	"github.com/dossier-cti/dossier/internal/extract/wording"
)

// Labels do not mark servers' locations, leave earlier victims optional, and sometimes take a
// language for an origin, so no classifier can learn these from them. Rules discount such mentions.

// hosting reports whether the words before a place, nearest first, put a server there that nobody is said to attack.
func hosting(before wording.Words) bool {
	near := before.First(5)
	i := slices.IndexFunc(near, func(w wording.Word) bool { return w.Class == "host" })
	if i < 0 || !near[:i].Has("in") && !near[:i].Has("to") {
		return false
	}
	for _, word := range before[i:].First(4) {
		switch word.Class {
		case "from", "via":
			return true
		case "aim", "strike", "victim", "flaw", "share":
			return false
		}
	}
	return true
}

// past reports whether the words before a mention, nearest first, date it to earlier activity.
func past(before wording.Words) bool {
	for i, word := range before {
		// These are stems: "this", "previously", "historically".
		switch word.Stem {
		case "now", "thi", "but", "recent", "recently":
			return false
		case "previousl", "historica":
			return before[max(0, i-4):i].Has("aim")
		}
	}
	return false
}

// chance returns a mention's chance of a role, less what the rules take off.
func (c *Candidate) chance(chances [][]float64, mention int, role Role) float64 {
	const discount = 0.1
	if m := c.Mentions[mention]; m.hosting || m.past && role == Victim || m.leaning && role == Origin {
		return discount * chances[mention][role]
	}
	return chances[mention][role]
}
