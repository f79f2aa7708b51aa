package phrase

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
)

// Period counts reports, with their first and last dates.
func Period(t intel.Period) string {
	text := caption.Count(t.Reports, "report")
	if first, last := Day(t.First), Day(t.Last); first != last {
		return text + ", " + first + " to " + last
	} else if first != "" {
		return text + ", " + first
	}
	return text
}

// Facet returns the title of a sort of connection.
func Facet(f intel.Facet) string {
	titles := map[intel.RelationType][2]string{
		intel.Uses:             {"Uses", "Used by"},
		intel.Targets:          {"Targets", "Targeted by"},
		intel.Exploits:         {"Exploits", "Exploited by"},
		intel.Drops:            {"Drops", "Dropped by"},
		intel.Downloads:        {"Downloads", "Downloaded by"},
		intel.VariantOf:        {"A variant of", "Variants"},
		intel.CommunicatesWith: {"Communicates with", "Contacted by"},
		intel.AttributedTo:     {"Attributed to", "Held to be behind"},
		intel.OriginatesFrom:   {"Originates from", "The origin of"},
		intel.Indicates:        {"Indicates", "Indicators"},
		intel.Mitigates:        {"Mitigates", "Mitigations"},
		intel.SubTechniqueOf:   {"A sub-technique of", "Sub-techniques"},
		intel.Serves:           {"Tactics", "Techniques"},
	}
	title := cmp.Or(titles[f.Verb][0], string(f.Verb))
	if f.Incoming {
		title = cmp.Or(titles[f.Verb][1], string(f.Verb)+", from")
	}
	noun := map[string]string{"software": "software", "value": "observables", "country": "countries", "vulnerability": "vulnerabilities", "attack": "techniques"}[f.Family]
	// These have one family of things at their other end.
	if slices.Contains([]intel.RelationType{intel.Mitigates, intel.SubTechniqueOf, intel.Serves}, f.Verb) || f.Verb == intel.Indicates && f.Incoming {
		return title
	}
	return inert.Line(title + ": " + cmp.Or(noun, f.Family+"s"))
}

// Sources says who makes a connection, and how firmly.
func Sources(c intel.Connection) string {
	var sources []string
	if c.InAttack {
		sources = append(sources, "ATT&CK")
	}
	// Where every report is quoted, the citations give the dates and the firmness.
	if c.Reports > len(c.Claims) {
		var degrees []string
		for _, f := range []intel.Firmness{intel.Stated, intel.Likely, intel.Possible, intel.Implied} {
			if n := c.Firmness[f]; n > 0 {
				degrees = append(degrees, fmt.Sprint(n, " ", f))
			}
		}
		sources = append(sources, Period(c.Period), strings.Join(degrees, ", "))
	} else if c.Reports > 0 {
		sources = append(sources, caption.Count(c.Reports, "report"))
	}
	return Joined(sources)
}

// Publishers lists those with the most reports.
func Publishers(reports map[string]int) []string {
	const most = 6
	names := slices.SortedFunc(maps.Keys(reports), func(a, b string) int { return cmp.Or(reports[b]-reports[a], cmp.Compare(a, b)) })
	var items []string
	for _, name := range names[:min(len(names), most)] {
		items = append(items, fmt.Sprintf("%s (%d)", inert.Safe(name), reports[name]))
	}
	if len(names) > most {
		items = append(items, fmt.Sprint("and ", len(names)-most, " more"))
	}
	return items
}

// Role says whose an observable is in one report, or nothing.
func Role(n intel.Node) string {
	role, doubt, _ := strings.Cut(n.Role, ",")
	if role == "" {
		return ""
	}
	return inert.Line(strings.TrimSuffix(caption.Role(intel.Role(role))+","+doubt, ","))
}

// Ruling says who made a ruling, when and why.
func Ruling(r intel.Ruling) string {
	return Remark(intel.Remark{Time: r.Time, Author: r.Author, Note: r.Note, TLP: r.TLP})
}

// Link says what is held of two names, and on whose word.
func Link(l intel.NameLink) (pair, by string) {
	sign, by := " = ", string(l.By)
	if l.Ruling != nil {
		if by = Ruling(*l.Ruling); l.Ruling.Verdict == intel.Different {
			sign = " is not "
		}
	} else if l.By == intel.ByReports {
		by = caption.Count(l.Reports, "report")
	}
	if l.Refused != "" {
		by += ", but " + l.Refused
	}
	return inert.Safe(l.A) + sign + inert.Safe(l.B), by
}
