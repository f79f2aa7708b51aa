package stance

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	comparisons prose.Cues = Likening + "|comparison to|comparison with|in contrast to|in contrast with|as opposed to|rather than|instead of|mistaken for|distinct from|different from|separate from|unrelated to"
	removals    prose.Cues = "kill|kills|killed|killing|remove|removes|removing|uninstall*|terminates|terminating|evict*|competing|rival|rivals|competitor*"
	fillers     prose.Cues = "such as|like|including|other|any|malware|miner*|cryptominer*|botnet*|families|known|of|the|as|such|processes|infections|,"
	// manners and borrowings follow a name that only lends its ways.
	manners    prose.Cues = "- like|- style|style|- esque|- inspired"
	borrowings prose.Cues = "trick|tricks|playbook|lookalike*|copycat*"

	separations prose.Cues = "separate actor*|separate group*|separate threat|separate cluster*|separate entit*|distinct actor*|distinct group*|distinct threat|distinct cluster*|" +
		"different actor*|different group*|different threat|are separate|are distinct|is distinct|are unrelated|unrelated threat|unrelated group*|not the same|is not <actor>|" +
		"not related|distinct from|separate from|unrelated to|tracked separately|them separately"
)

// Aside reports whether a threat is named only as a comparison, as what others at large use, or as a rival that another removes.
func Aside(words wording.Words, name intel.Span) bool {
	const opening = 4
	lead, rest := Sides(words, name)
	if lead.Closes("for comparison|by comparison") || rest.Opens(manners) || words.Within(name).Has("<malware>", "<tool>") && rest.First(2).Says(borrowings) {
		return true
	}
	if lead.Closes("groups use|actors use|criminals use|groups have used|actors have used") && lead.Reversed().First(opening+2).Says("any|many|other|most|various") {
		return true
	}
	// In "Like X, Y spreads" and "To kill rivals, Y runs", the comma ends the opening phrase and Y is the subject.
	if len(lead) > 0 && len(lead) <= opening && words.Within(intel.Span{Start: lead[len(lead)-1].End, End: name.Start}).Says(",") {
		return false
	}
	// Only at the start does "like" compare. Later it mostly means "such as".
	return lead.Closes(comparisons) || len(lead) == 1 && lead.Opens("like") || isRemoved(lead)
}

func isRemoved(lead wording.Words) bool {
	const reach = 6
	gap, ok := lead.Since(removals)
	if !ok || len(gap) > reach {
		return false
	}
	for i := range gap {
		if !gap[i:].Opens(fillers) {
			return false
		}
	}
	return true
}

// Separates reports whether a sentence says that two threats that it names are not the same.
func Separates(words wording.Words) bool {
	names := 0
	for i := range words {
		if words[i:i+1].Has("<actor>", "<malware>", "<campaign>") {
			names++
		}
	}
	return names > 1 && words.Says(separations)
}

// Disowns reports whether a sentence, or the next, brings up an actor only to say that it was not involved.
func Disowns(words, next wording.Words, actor intel.Span) bool {
	return Denies(words, actor) || Refutes(words, next, actor) || words.Says("false flag*")
}
