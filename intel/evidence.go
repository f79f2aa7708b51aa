package intel

import (
	"strings"
	"unicode/utf8"
)

// Evidence is a passage that supports a finding.
type Evidence struct {
	// Span is where Quote stands in the text.
	Span
	Quote string `json:"quote"`
	// Match is the part of the quotation that gave rise to the finding.
	Match Span `json:"match"`
	// Page is 0 for formats without pages.
	Page int `json:"page,omitempty"`
}

// MaxEvidence is how many passages a finding keeps. It stops a value that a
// report repeats on every line from multiplying the size of the result.
const MaxEvidence = 20

// quoteMargin is how many bytes of its sentence a quotation keeps on each side of the match.
const quoteMargin = 200

// Cite returns the evidence for a match: the sentence around it, cut at word
// boundaries where it runs far from the match.
func (d *Document) Cite(match Span) Evidence {
	quote := match
	if i := Locate(d.Sentences, match.Start); i >= 0 && d.Sentences[i].End > match.Start {
		quote.Start = d.Sentences[i].Start
	}
	if i := Locate(d.Sentences, match.End-1); i >= 0 {
		quote.End = max(quote.End, d.Sentences[i].End)
	}
	if from := match.Start - quoteMargin; from > quote.Start {
		quote.Start = from + strings.IndexAny(d.Text[from:match.Start], " \t\n") + 1
		for !utf8.RuneStart(d.Text[quote.Start]) {
			quote.Start++
		}
	}
	if to := match.End + quoteMargin; to < quote.End {
		quote.End = to
		if i := strings.LastIndexAny(d.Text[match.End:to], " \t\n"); i >= 0 {
			quote.End = match.End + i
		}
		for !utf8.RuneStart(d.Text[quote.End]) {
			quote.End--
		}
	}
	return Evidence{Span: quote, Quote: d.Slice(quote), Match: match, Page: d.PageAt(match.Start)}
}
