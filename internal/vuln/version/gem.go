package version

import (
	"slices"
	"strings"
)

// A gem is the runs of digits and of letters in a Ruby gem's version. Any letters make it a pre-release, and their case counts.
type gem []string

func parseGem(text string) (gem, error) {
	var release, rest []string
	for run, more := nextRun(strings.ReplaceAll(text, "-", ".pre.")); run != ""; run, more = nextRun(more) {
		if rest == nil && isNumber(run) {
			release = append(release, run)
		} else {
			rest = append(rest, run)
		}
	}
	for len(release) > 0 && compareDigits(release[len(release)-1], "0") == 0 {
		release = release[:len(release)-1]
	}
	return slices.Concat(release, rest), nil
}

func (a gem) compare(b gem) int { return comparePadded(a, b, compareParts) }
