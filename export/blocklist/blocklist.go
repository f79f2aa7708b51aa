// Package blocklist writes the values of any number of reports that are safe to block, one to a line.
// All other lines are empty or start with "#".
package blocklist

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"unicode"

	"github.com/dossier-cti/dossier/export/internal/batch"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/blocking"
)

// The list's own reasons to leave a value out.
const (
	disputed   = "a victim's or a legitimate service in another report"
	rejected   = "rejected by an analyst in another report"
	unverified = "read by OCR, and perhaps misread"
	divisible  = "not one word, so a reader of this list might take a part of it"
)

// A List gathers reports. Its zero value is ready for use.
type List struct {
	reports batch.Batch
	policy  blocking.Policy
	entries []entry
	// places holds the values' places in entries.
	places map[string]int
	// innocent holds what some report knows as a victim's or as a legitimate service.
	innocent map[string]bool
	// rejected holds what an analyst has rejected beyond one report.
	rejected map[string]bool
}

type entry struct {
	kind, value string
	// objection is why it is left out, or "" if any report gives grounds to block it.
	objection string
	// confirmed says that an analyst stands behind it in some report.
	confirmed bool
	// hashes holds the others that are known of its file.
	hashes []string
}

// Write writes the list of one report.
func Write(w io.Writer, report *intel.Report) error {
	var l List
	l.Add(report)
	return l.Write(w)
}

// Add takes a report's addresses and hashes. What one report knows as a victim's or
// as a legitimate service stays off the list, whatever the others say. So does
// what an analyst has rejected in one, and any other hash of that file, unless one has accepted it in another.
func (l *List) Add(report *intel.Report) {
	if l.reports.Add(report); l.places == nil {
		l.places, l.innocent, l.rejected = make(map[string]int, len(report.Observables)), map[string]bool{}, map[string]bool{}
	}
	for i := range report.Observables {
		switch o := &report.Observables[i]; o.Kind {
		case intel.IPv4, intel.IPv6, intel.DomainName, intel.URL, intel.Email:
			l.add(o, string(o.Kind), o.Value)
		case intel.File:
			for _, kind := range intel.FileHashes() {
				if o.File != nil && o.File.Hashes[kind] != "" {
					l.add(o, string(kind), o.File.Hashes[kind])
				}
			}
		default:
		}
	}
}

func (l *List) add(o *intel.Observable, kind, value string) {
	// The value may be a part of the report's text, all of which it would keep in memory.
	e := entry{kind: kind, value: strings.Clone(value), objection: l.policy.Objection(o)}
	switch {
	case o.Review == intel.Rejected && !o.OnlyHere:
		l.rejected[e.value] = true
		return
	case !o.Kept():
		return
	case o.Role == intel.RoleVictim || o.Role == intel.RoleService:
		l.innocent[e.value] = true
		return
	case o.Unverified && o.Role == intel.RoleAttacker:
		e.objection = unverified
	case o.Unverified || !o.Indicator:
		return
	case !oneWord(value):
		e.objection = divisible
	}
	i, met := l.places[value]
	if !met {
		i, l.places[e.value], l.entries = len(l.entries), len(l.entries), append(l.entries, e)
	}
	known := &l.entries[i]
	if known.confirmed = known.confirmed || o.Review.Confirmed(); e.objection == "" {
		known.objection = ""
	}
	if o.File == nil {
		return
	}
	for _, hash := range o.File.Hashes {
		if hash != value && !slices.Contains(known.hashes, hash) {
			known.hashes = append(known.hashes, strings.Clone(hash))
		}
	}
}

// objection returns why a value is left out when all reports are in, or "".
func (l *List) objection(e entry) string {
	switch {
	case e.objection != "":
		return e.objection
	case l.innocent[e.value]:
		return disputed
	case !e.confirmed && (l.rejected[e.value] || slices.ContainsFunc(e.hashes, func(hash string) bool { return l.rejected[hash] })):
		return rejected
	}
	return ""
}

// oneWord reports whether a reader that ends a line at a space or at "#" gets the value. Without
// its fragment a URL still names its page, unless only the site is left, as of a link to MEGA.
func oneWord(value string) bool {
	before, _, cut := strings.Cut(value, "#")
	_, path, _ := strings.Cut(strings.Replace(before, "://", "", 1), "/")
	return (!cut || path != "") && !strings.ContainsFunc(value, func(r rune) bool { return r == ' ' || !unicode.IsPrint(r) })
}

// Write writes the values by kind, each once, in the order in which they came.
// Those that it leaves out are only counted, as a careless reader would block what a comment names.
func (l *List) Write(w io.Writer) error {
	values, leftOut := map[string][]string{}, map[string]int{}
	for _, e := range l.entries {
		if why := l.objection(e); why == "" {
			values[e.kind] = append(values[e.kind], e.value)
		} else {
			leftOut[why]++
		}
	}
	out := bufio.NewWriter(w)
	writeHead(out, &l.reports)
	for _, why := range slices.Sorted(maps.Keys(leftOut)) {
		fmt.Fprintf(out, "# %d left out: %s\n", leftOut[why], why)
	}
	for kind := range strings.FieldsSeq("ipv4 ipv6 domain url email sha256 sha512 sha1 md5") {
		if len(values[kind]) > 0 {
			fmt.Fprintf(out, "\n# %s\n%s\n", kind, strings.Join(values[kind], "\n"))
		}
	}
	return out.Flush()
}
