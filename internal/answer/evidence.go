package answer

import (
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
)

const (
	// maxQuote is in bytes.
	maxQuote = 600
	// maxQuotes is for stored reports, whose words come before all other evidence.
	maxQuotes = 6
)

// tidy gives an answer each of its citations once, those of reports first, and none too long.
func tidy(a intel.Answer) intel.Answer {
	var quotes, others []intel.Citation
	for _, c := range a.Evidence {
		c.Evidence = clip(c.Evidence)
		repeats := func(old intel.Citation) bool { return old.Report == c.Report && strings.Contains(old.Quote, c.Quote) }
		part := func(old intel.Citation) bool {
			return old.Report == c.Report && c.Start <= old.Start && old.End <= c.End
		}
		if i := slices.IndexFunc(quotes, part); i >= 0 {
			// The longer passage says all that the shorter does.
			quotes[i].Span, quotes[i].Quote = c.Span, c.Quote
		} else if c.Stored() && len(quotes) < maxQuotes && !slices.ContainsFunc(quotes, repeats) {
			quotes = append(quotes, c)
		} else if !c.Stored() && !slices.ContainsFunc(others, repeats) {
			others = append(others, c)
		}
	}
	a.Evidence, a.Confidence = slices.Concat(quotes, others), math.Round(1000*a.Confidence)/1000
	return a
}

// clip cuts a long quotation down to the words around its match. It still equals the text at its offsets.
func clip(e intel.Evidence) intel.Evidence {
	if len(e.Quote) <= maxQuote {
		return e
	}
	match := e.Match.Start - e.Start
	from := min(max(match-max(maxQuote-e.Match.Len(), 0)/2, 0), len(e.Quote)-maxQuote)
	to := from + maxQuote
	if from > 0 && from < match {
		from += strings.IndexAny(e.Quote[from:match], " \n") + 1
	}
	if space := strings.LastIndexAny(e.Quote[:to], " \n"); to < len(e.Quote) && space > from+maxQuote/2 {
		to = space
	}
	for !utf8.RuneStart(e.Quote[from]) {
		from++
	}
	for to < len(e.Quote) && !utf8.RuneStart(e.Quote[to]) {
		to--
	}
	if e.Quote = e.Quote[from:to]; e.End > 0 {
		e.Span = intel.Span{Start: e.Start + from, End: e.Start + to}
		e.Match = intel.Span{Start: min(max(e.Match.Start, e.Start), e.End), End: min(e.Match.End, e.End)}
	}
	return e
}
