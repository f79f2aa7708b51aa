package ranges

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// A role is what some tokens do in the grammar.
type role uint8

const (
	other role = iota
	version
	name
	// These stand before a version.
	below
	upTo
	from
	above
	// to needs a version on both sides.
	to
	// These stand after one.
	andEarlier
	andLater
	exclusive
	// update opens what refines a version, as in "7.3 Update 1".
	update
	separator
	// label says that a version follows, and filler says nothing.
	label
	filler
	// These open clauses about versions that are mended, that never had the flaw, and that have it.
	remedy
	exemption
	affliction
	// foreign opens something that has numbers but is not the product.
	foreign
	stop
)

type cue struct {
	words []string
	role  role
}

// cues lists the phrases of each role by their first word, the longest first.
var cues = sync.OnceValue(func() map[string][]cue {
	byFirst := map[string][]cue{}
	for r, phrases := range map[role]string{
		below: "before|prior to|prior|earlier than|older than|lower than|less than|smaller than|below|<|until|previous to|pre|preceding|" +
			"up to but not including|up to , but not including|up to but excluding|up to ( excluding )|up to excluding|but not including|& lt ;|through <|to before",
		upTo: "through|thru|up to|upto|up through|up until|<=|≤|= <|< =|& lt ; =|up to and including|up to , and including|up to ( and including )|up to including|" +
			"through and including|to and including|to and include|before and including|prior to and including|prior to , and including|until and including|ending with|through <=|" +
			"less than or equal to|lower than or equal to|before or equal to|prior to or equal to|earlier than and including|at or below|at or before|on or before|on and before|at and before|including and prior to",
		from:  "from|since|starting|starting from|starting with|starting in|starting at|beginning with|beginning in|beginning from|>=|≥|> =|between|introduced in|as of|greater than or equal to",
		above: "after|>|later than|newer than|greater than|higher than|above|starting after",
		to:    "to|-|–|~|- >|→|though",
		andEarlier: "and earlier|or earlier|and prior|or prior|and below|or below|and before|or before|and older|or older|and lower|or lower|and previous|or previous|or less|" +
			"and under|and versions prior|and all previous|and all prior|and all earlier|and all versions prior|and all versions before|and possibly earlier|and possibly prior|and probably earlier|& earlier|& prior|& below|& before|and its earlier|and likely earlier",
		andLater:  "and later|or later|and above|or above|and newer|or newer|and greater|or greater|and higher|or higher|and up|to the latest|to latest|through the latest|through latest|onwards|onward|+|and after",
		exclusive: "exclusive|excluding|not included",
		update:    "update|patch level|sp|service pack|fix pack|hotfix|hot fix|hf|beta|alpha|rc|mr|cu|fp",
		separator: ",|and|but|or|&|/|;|and / or|as well as",
		label: "version|versions|ver|v|version ( s )|release|releases|build|builds|firmware|revision|rev|fw|ver .|v .|rev .|" +
			"versions that are affected are|version that is affected is|versions affected are|versions are|versions include|version is",
		filler: "all|the|any|:|(|)|[|]|`|'|\"|*|=|_|®|™|released|software|plugin|plugins|package|lts|stable|series|branch|branches|x|of|number|numbers|inclusive|including|edition|" +
			"( r )|( tm )|theme|extension|module|library|gem|crate|devices|routers|router|following",
		remedy: "fixed|fix|fixes|patched|patch|patches|resolved|resolves|addressed|addresses|upgrade|upgrading|upgraded|update to|updating|updated|remediated|mitigated|corrected|" +
			"cherrypick|cherry - pick|backported|solved|repaired|remedied",
		exemption:  "not affected|unaffected|not vulnerable|not impacted|not affect|not impact",
		affliction: "affects|affected|affecting|affect|vulnerable|impacts|impacted|impacting",
		foreign:    "cvss|base score|score|tls|tlsv|ssl|http|section|line|port|ip|address|rfc|cve|cwe|id|zdi|vdb|oauth|saml|snmp|x .|ieee|bluetooth|usb|than",
	} {
		for phrase := range strings.SplitSeq(phrases, "|") {
			words := strings.Fields(phrase)
			byFirst[words[0]] = append(byFirst[words[0]], cue{words, r})
		}
	}
	for _, list := range byFirst {
		slices.SortFunc(list, func(a, b cue) int { return cmp.Compare(len(b.words), len(a.words)) })
	}
	return byFirst
})

// cueAt returns the role and length of the longest phrase that the tokens start with.
func cueAt(tokens []token.Token) (role, int) {
	for _, c := range cues()[tokens[0].Lower] {
		if len(c.words) <= len(tokens) && slices.EqualFunc(c.words, tokens[:len(c.words)], func(w string, t token.Token) bool { return w == t.Lower }) {
			return c.role, len(c.words)
		}
	}
	return other, 1
}
