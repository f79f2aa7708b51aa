package technique

import (
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
)

// matrixCopies returns the stretches of text that print most of a matrix. Authors
// show one with the techniques that they saw in colour, and the colour is lost to us.
func matrixCopies(attack *catalog.Attack, written []writtenID) []intel.Span {
	const longestGap = 400
	var copies []intel.Span
	for len(written) > 0 {
		n := 1
		for n < len(written) && written[n].Start-written[n-1].End <= longestGap {
			n++
		}
		if fillsMatrix(attack, written[:n]) {
			copies = append(copies, intel.Span{Start: written[0].Start, End: written[n-1].End})
		}
		written = written[n:]
	}
	return copies
}

// fillsMatrix reports whether ids name two thirds of any domain's parent techniques, as no real attack does.
func fillsMatrix(attack *catalog.Attack, written []writtenID) bool {
	// No matrix is so small, so most runs of ids need no counting.
	const fewest = 40
	if len(written) < fewest {
		return false
	}
	named := map[string]bool{}
	for _, w := range written {
		named[resolve(attack, w)] = true
	}
	all, printed := map[intel.Domain]int{}, map[intel.Domain]int{}
	for _, t := range attack.Techniques {
		if t.ID == t.ParentID() {
			all[t.Domain]++
			if named[t.ID] {
				printed[t.Domain]++
			}
		}
	}
	for domain, n := range printed {
		if 3*n >= 2*all[domain] {
			return true
		}
	}
	return false
}
