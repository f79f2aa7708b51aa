package ranges

import (
	"path"
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

// An item is a version with what stands around it.
type item struct {
	// Span takes in the words that bound it.
	intel.Span
	value string
	// bound is below, upTo, from or above, or other if the version stands alone.
	bound role
	// trailing is true if the bound came after the version.
	trailing bool
	// leads is true if it came before the product's name too, and so may hold for other products: "before Ledger 2, Relay 3".
	leads           bool
	link            link
	product         int
	refined, closed bool
	// whole is true for "all versions of 9.0", which is a branch and no one version.
	whole bool
	// headed is true for a start that holds only within its release.
	headed bool
	// clause is remedy or exemption if the version is named as safe, and else other.
	clause role
}

func (it item) ends() bool { return it.bound == below || it.bound == upTo }

// A link is what joins an item to the one before.
type link uint8

const (
	apart link = iota
	// listed items have a separator between them, and adjacent ones nothing but a bound or a label.
	listed
	adjacent
)

// A reader goes once through the symbols.
type reader struct {
	text    string
	items   []item
	product int
	clause  role
	// exempting is true in a list that "does not affect:" opens, whose items may be sentences.
	exempting bool
	// The rest describes what came since the last version or other word.
	gap gap
	// sinceName counts the other words since a product was named in this sentence.
	sinceName int
}

type gap struct {
	link              link
	bound             role
	start             int
	labelled, foreign bool
	whole             bool
	// between is true after that word, and coded after an identifier with a number in it.
	between, coded bool
	// leads is true if a name came after the bound.
	leads bool
}

const far = 100

func readItems(text string, symbols []symbol) []item {
	r := reader{text: text, product: -1, sinceName: far}
	for i, s := range symbols {
		switch s.role {
		case version:
			// "20.4 versions" says that it is one.
			if i+1 < len(symbols) && symbols[i+1].role == label && strings.Contains(text[s.Start:s.End], ".") {
				r.gap.labelled = true
			}
			// In "fixed in Host 4.3: Acme 5.7" the first is the system that the fix is for.
			if r.clause == remedy && strings.HasPrefix(text[s.End:], ": ") {
				r.dropList()
			} else {
				r.version(s)
			}
		case name:
			r.name(s)
		case below, upTo, from, above:
			r.gap.bound, r.gap.start = s.role, s.Start
			r.gap.between = strings.EqualFold(text[s.Start:s.End], "between")
		case to:
			if r.gap.link == adjacent && r.gap.bound == other {
				r.gap.bound, r.gap.start = upTo, s.Start
			}
		case andEarlier, andLater, exclusive:
			r.trail(s)
		case separator:
			if r.gap.link == adjacent {
				r.gap.link = listed
			}
		case label:
			r.gap.labelled = true
			r.gap.whole = r.gap.whole || hasPrefixFold(text[max(0, s.Start-len("all ")):], "all versions of ")
		case remedy, exemption:
			r.openClause(symbols[:i], s)
		case affliction:
			r.clause, r.gap, r.exempting = other, gap{}, false
		case stop:
			if r.gap, r.sinceName = (gap{}), far; !r.exempting {
				r.clause = other
			}
		default:
			if !r.reachesOver(s, symbols[i+1:]) {
				r.gap = gap{foreign: s.role == foreign}
			}
			r.sinceName++
		}
	}
	return r.items
}

// reachesOver reports whether a bound still holds after a word, as in "before API version 2.1" and "before SRP 1.09".
func (r *reader) reachesOver(word symbol, rest []symbol) bool {
	// A label holds too, over the name of a part: "versions S4CORE 101, 102".
	if r.gap.labelled && len(rest) > 1 && rest[0].role == version && rest[1].role == separator && word.role == other {
		written := r.text[word.Start:word.End]
		return written == strings.ToUpper(written)
	}
	if r.gap.bound != below || len(rest) == 0 {
		return false
	}
	if next := rest[0]; next.role == version && !next.embedded && word.role == other && strings.Contains(r.text[next.Start:next.End], ".") {
		return true
	}
	return slices.ContainsFunc(rest[:min(2, len(rest))], func(s symbol) bool { return s.role == label || s.role == name })
}

// dropList drops the versions that are joined by slashes to the present one: "5.0/4.5:".
func (r *reader) dropList() {
	for n := len(r.items); n > 0 && r.items[n-1].product == r.product && strings.HasPrefix(r.text[r.items[n-1].End:], "/"); n-- {
		r.items = r.items[:n-1]
	}
	r.gap = gap{}
}

func (r *reader) name(s symbol) {
	r.product, r.sinceName, r.gap.leads = s.product, 0, r.gap.bound != other
	if r.gap.link == adjacent && r.gap.bound == other {
		r.gap.link = listed
	}
}

func (r *reader) version(s symbol) {
	written := r.text[s.Start:s.End]
	if !r.accepts(s, written) {
		r.gap = gap{foreign: r.gap.foreign, coded: s.embedded}
		return
	}
	it := item{Span: s.Span, value: bare(written), bound: r.gap.bound, link: r.gap.link, product: r.product, refined: s.refined, closed: s.closed, clause: r.clause}
	// "And in version 9.4" adds one to the list, with no bound.
	it.closed = it.closed || it.bound == other && strings.HasSuffix(r.text[:s.Start], " and in version ")
	it.whole = r.gap.whole || slices.ContainsFunc([]string{" (all versions)", " all versions;", " all versions,", " all versions."}, func(p string) bool { return hasPrefixFold(r.text[s.End:], p) })
	if it.bound != other {
		it.Start, it.leads = r.gap.start, r.gap.leads
	} else if r.gap.between && it.link == listed {
		it.bound, it.link = upTo, adjacent
	}
	r.items = append(r.items, it)
	r.gap = gap{link: adjacent, between: r.gap.between && it.bound == from}
}

// accepts tells a version from the other numbers of a text. The less it looks like one, the more must speak for it.
func (r *reader) accepts(s symbol, written string) bool {
	const longest = 48
	g := r.gap
	dots, bounded := strings.Count(written, "."), g.bound != other
	switch {
	case g.foreign && !bounded || isAddress(written) || isPage(written) || len(written) > longest || strings.HasPrefix(written, "0x"):
		return false
	case dots == 0 && g.link == adjacent && r.items[len(r.items)-1].refined:
		return false // "Update 8 through 36"
	case dots == 0 && g.coded && !bounded:
		return false // "Sep-2024 Release 1"
	case s.embedded:
		return r.sinceName == 0 && (dots > 0 || g.labelled || g.link != apart)
	case bounded && isDate(written):
		return true
	case dots > 0:
		return bounded || g.labelled || g.link != apart || r.sinceName <= 3 || dots > 1 || !isDigit(written[0])
	}
	// A plain number needs a label, a list, or a name close before it.
	near := r.sinceName == 0 || r.sinceName <= 3 && (g.bound == below || g.bound == upTo && len(written) > 3) || r.sinceName == 1 && r.clause == remedy
	return g.labelled || near || g.link != apart && (bounded || g.link == listed)
}

func hasPrefixFold(text, prefix string) bool {
	return strings.EqualFold(text[:min(len(text), len(prefix))], prefix)
}

func isDate(written string) bool {
	_, err := time.Parse(time.DateOnly, written)
	return err == nil
}

func isAddress(written string) bool {
	return written == "127.0.0.1" || strings.HasPrefix(written, "192.168.") || strings.HasPrefix(written, "169.254.")
}

// isPage is true of the end of "export-v2.php".
func isPage(written string) bool {
	return slices.Contains([]string{".php", ".asp", ".aspx", ".jsp", ".cgi", ".html"}, path.Ext(written))
}

// trail applies a bound that follows its version.
func (r *reader) trail(s symbol) {
	if r.gap.link == apart {
		return
	}
	switch last := &r.items[len(r.items)-1]; {
	case s.role == exclusive && last.bound == upTo:
		last.bound, last.End = below, s.End
	case last.bound != other && last.bound != from:
	case s.role == andEarlier:
		last.bound, last.trailing, last.End = upTo, true, s.End
	case s.role == andLater:
		last.bound, last.End = from, s.End
	}
	r.gap = gap{link: adjacent}
}

// openClause starts a clause about safe versions, and reaches back in "Versions 1.2 and 2.1 contain a patch".
func (r *reader) openClause(before []symbol, s symbol) {
	r.gap, r.clause, r.exempting = gap{}, s.role, s.role == exemption && strings.HasPrefix(r.text[s.End:], ":")
	if rest := r.text[s.End:]; strings.HasPrefix(rest, " in ") || strings.HasPrefix(rest, " to ") {
		return
	}
	if len(r.items) == 0 {
		// "Fix" also opens a title, such as a commit's.
		if s.role == remedy && (r.product < 0 && !strings.HasSuffix(r.text[:s.End], "ed") || strings.HasPrefix(r.text[s.End:], ":")) {
			r.clause = other
		}
		return
	}
	if !justAfter(before, r.items[len(r.items)-1]) {
		return
	}
	for k := len(r.items) - 1; k >= 0; k-- {
		it := &r.items[k]
		// What "does not affect" follows is no subject of it, and what lies below a fix is affected.
		if s.role == exemption && !strings.HasSuffix(r.text[s.Start:s.End], "ed") || s.role == remedy && it.ends() {
			return
		}
		if it.clause = s.role; it.link == apart {
			return
		}
	}
}

// justAfter reports whether an item is among the last few symbols of a clause.
func justAfter(symbols []symbol, it item) bool {
	const reach = 4
	for _, s := range slices.Backward(symbols[max(0, len(symbols)-reach):]) {
		if s.role == stop || s.role == affliction || s.End <= it.End {
			return s.End <= it.End
		}
	}
	return false
}
