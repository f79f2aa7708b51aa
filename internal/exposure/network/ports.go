package network

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/estate"
)

const lastPort = 65535

// parsePorts reads ports and ranges such as "443", "tcp/22" and "8000-8100". It returns none for "all".
// The protocol is dropped, which can only allow more.
func parsePorts(words []word) (ranges []estate.Ports, bad word, err error) {
	all := false
	for _, w := range words {
		text := strings.NewReplacer("tcp", "", "udp", "", "/", "", " ", "", "–", "-").Replace(strings.ToLower(w.text))
		if isEverything(text) {
			all = true
			continue
		}
		first, last, isRange := strings.Cut(text, "-")
		if !isRange {
			last = first
		}
		// A text that is no number gives 0.
		from, _ := strconv.Atoi(first)
		to, _ := strconv.Atoi(last)
		if from < 1 || to < from || to > lastPort {
			return nil, w, fmt.Errorf("%q is no port: give a number up to %d, or a range such as 8000-8100", w.text, lastPort)
		}
		ranges = append(ranges, estate.Ports{First: from, Last: to})
	}
	if all {
		ranges = nil
	}
	return ranges, word{}, nil
}

func isEverything(text string) bool {
	return strings.EqualFold(text, "all") || strings.EqualFold(text, "any") || text == "*"
}

// withoutPorts returns what is left of the allowed ports once some are closed. In the arguments none means all, and in the result nothing.
func withoutPorts(allowed, closed []estate.Ports) []estate.Ports {
	if len(closed) == 0 {
		return nil
	}
	if len(allowed) == 0 {
		allowed = []estate.Ports{{First: 1, Last: lastPort}}
	}
	for _, c := range closed {
		var left []estate.Ports
		for _, a := range allowed {
			if a.First < c.First {
				left = append(left, estate.Ports{First: a.First, Last: min(a.Last, c.First-1)})
			}
			if a.Last > c.Last {
				left = append(left, estate.Ports{First: max(a.First, c.Last+1), Last: a.Last})
			}
		}
		allowed = left
	}
	return allowed
}
