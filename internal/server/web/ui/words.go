package ui

import (
	"cmp"
	"slices"
	"strconv"
	"time"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
)

// Levels lists the TLP markings, the most open first.
func Levels() []intel.TLP {
	return []intel.TLP{intel.TLPClear, intel.TLPGreen, intel.TLPAmber, intel.TLPAmberStrict, intel.TLPRed}
}

// Title names a stored report, defanged.
func Title(entry intel.Entry) string {
	return inert.Safe(caption.Title(&intel.Document{Source: entry.Source, Metadata: entry.Metadata}))
}

// citedTitle names a citation's report. Without a title, its id tells it from the others.
func citedTitle(c intel.Citation) string {
	return cmp.Or(inert.Safe(c.Title), "Untitled report "+intel.ShortID(c.Report))
}

// Gist says in a line what a vulnerability is, defanged.
func Gist(o *dossier.Operator) string {
	return inert.Safe(cmp.Or(o.Title, o.Description), o.Versions()...)
}

// Date writes a day, or nothing for the zero time.
func Date(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.UTC().Format("2 Jan 2006")
}

// KindName returns the word for a kind of entity or observable, or for "technique" and the like.
func KindName(kind string) string {
	switch intel.ObservableKind(kind) {
	case intel.IPv4:
		return "IPv4"
	case intel.IPv6:
		return "IPv6"
	case intel.URL:
		return "URL"
	case intel.RegistryKey:
		return "Registry"
	default:
		return caption.Capital(kind)
	}
}

// Facts returns those of a report's publisher, date and page that are known, defanged.
func Facts(m intel.Metadata, page int) (facts []string) {
	if m.Publisher != "" {
		facts = append(facts, inert.Safe(m.Publisher))
	}
	if !m.Published.IsZero() {
		facts = append(facts, Date(m.Published))
	}
	if page > 0 {
		facts = append(facts, "page "+strconv.Itoa(page))
	}
	return facts
}

// matchOf returns the place of a quotation's match in it, unless that would single out nothing.
func matchOf(e intel.Evidence) []intel.Span {
	if !e.Contains(e.Match) || e.Len() != len(e.Quote) || e.Match.Len() > e.Len()*3/4 {
		return nil
	}
	return []intel.Span{{Start: e.Match.Start - e.Start, End: e.Match.End - e.Start}}
}

// around defangs a text and cuts it at the ends of some places, so that every second part is one of them.
func around(text string, places []intel.Span) []string {
	var cuts []int
	for _, place := range slices.SortedFunc(slices.Values(places), func(a, b intel.Span) int { return a.Start - b.Start }) {
		// Places that overlap, or have only a space between them, read as one.
		if last := len(cuts) - 1; last > 0 && place.Start <= cuts[last]+1 {
			cuts[last] = max(cuts[last], place.End)
		} else {
			cuts = append(cuts, place.Start, place.End)
		}
	}
	return inert.DefangParts(text, cuts)
}
