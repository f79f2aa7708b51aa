package ui

import (
	"cmp"
	"strconv"
	"time"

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

// around cuts a defanged quotation before and after its match. The middle is empty if the match would single out nothing.
func around(e intel.Evidence) []string {
	if !e.Contains(e.Match) || e.Len() != len(e.Quote) || e.Match.Len() > e.Len()*3/4 {
		return []string{inert.Defang(e.Quote), "", ""}
	}
	return inert.DefangParts(e.Quote, []int{e.Match.Start - e.Start, e.Match.End - e.Start})
}
