package technique

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	statedConfidence = 0.99
	// asideConfidence is for an id in a rule's tags or a list of references, which may reach wider than the report.
	asideConfidence = 0.8

	attackWords     prose.Cues = "att ck|mitre|technique*|tactic*|ttp*"
	productOpenings prose.Cues = "model|part|part number|part no|p n|serial|serial number|sku|ticket|order|invoice|room|flight|form"
	productEndings  prose.Cues = "processor*|cpu*|gpu*|chip*|soc|series|model*|laptop*|workstation*|tablet*|printer*|graphics|board*"

	// nearBytes is how far from an id its context is read.
	nearBytes = 80
)

// addStated enters the ids that the report gives.
func (l *ledger) addStated(in Input) {
	written := slices.DeleteFunc(slices.Collect(writtenIDs(in.Doc.Text)), func(w writtenID) bool {
		return resolve(l.attack, w) == "" || isProductCode(in.Doc.Text, w)
	})
	// Two different ids that both exist are hardly chance. One alone needs its context.
	several := slices.ContainsFunc(written, func(w writtenID) bool { return w.id != written[0].id })
	var around passage
	for _, w := range written {
		id := resolve(l.attack, w)
		if !several && !l.readsAsID(in, w, id) {
			continue
		}
		if i := intel.Locate(in.Doc.Sentences, w.Start); i >= 0 && in.Doc.Sentences[i] != around.Span {
			around = passageAt(in, in.Doc.Sentences[i])
		}
		c := claim{match: w.Span, confidence: statedConfidence, method: methodID, statedAs: w.id, setAside: around.objection(w.Span)}
		if around.inRule || around.section == outline.References {
			c.confidence = asideConfidence
		}
		if l.attack.Retired(id) {
			c.setAside = reasonRetired
		}
		l.add(id, c)
	}
}

// resolve returns the id to report for a written one, or "" if ATT&CK never had it.
func resolve(attack *catalog.Attack, w writtenID) string {
	if w.isTactic() {
		ref, _ := attack.Ref(w.id)
		return ref.ID
	}
	// A sub-technique that is newer than the catalogue still names its parent.
	parent, _, _ := strings.Cut(w.id, ".")
	for _, id := range [...]string{w.id, parent} {
		if t, ok := attack.Technique(id); ok {
			return t.ID
		}
		if attack.Retired(id) {
			return id
		}
	}
	return ""
}

// isProductCode recognises part numbers, file names and other look-alikes by what touches them.
func isProductCode(text string, w writtenID) bool {
	if strings.Contains(w.id, ".") {
		return false
	}
	before, after := text[max(0, w.Start-nearBytes):w.Start], text[w.End:min(len(text), w.End+nearBytes)]
	token := before[strings.LastIndexAny(before, " \t\n([")+1:]
	if strings.Contains(strings.ToLower(token), "attack.") {
		return false
	}
	if len(token) > 1 && strings.ContainsAny(token[len(token)-1:], `-_/\=.`) && !isJoinable(token[:len(token)-1]) {
		return true
	}
	if len(after) > 1 && isAlphanumeric(after[1]) {
		rest := after[1:]
		if i := strings.IndexAny(rest, " \t\n)],.:;"); i >= 0 {
			rest = rest[:i]
		}
		if strings.ContainsAny(after[:1], "-_") && !isJoinable(rest) || after[0] == '.' && 'a' <= rest[0] {
			return true
		}
	}
	// The word has to be on the id's own line and cell.
	before = before[strings.LastIndexAny(before, "\t\n([")+1:]
	if i := strings.IndexAny(after, "\t\n)],.:;"); i >= 0 {
		after = after[:i]
	}
	return prose.NewPhrase(before).EndsWith(productOpenings) || prose.NewPhrase(after).StartsWith(productEndings)
}

// isJoinable accepts what writers join to an id: another id, or a word of its name, as in "T1566-Phishing".
func isJoinable(token string) bool {
	for range writtenIDs(token) {
		return true
	}
	const shortestWord = 4
	return len(token) >= shortestWord && !strings.ContainsAny(token, `0123456789/\.`) && token != strings.ToUpper(token)
}

// readsAsID reports whether the context shows that a report's only id is ATT&CK's.
func (l *ledger) readsAsID(in Input, w writtenID, id string) bool {
	text := in.Doc.Text
	if w.isTactic() || strings.Contains(w.id, ".") || in.Outline.At(w.Start) == outline.AttackTable ||
		w.Start > 0 && strings.ContainsAny(text[w.Start-1:w.Start], "[(") {
		return true
	}
	near := text[max(0, w.Start-nearBytes):min(len(text), w.End+nearBytes)]
	t, active := l.attack.Technique(id)
	return prose.NewPhrase(near).Has(attackWords+"|attack*|actor*|adversar*|malware") ||
		active && strings.Contains(prose.Key(near), prose.Key(t.Name))
}
