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

	attackWords prose.Cues = "att ck|mitre|technique*|tactic*|ttp*"

	// nearBytes is how far from an id its context is read.
	nearBytes = 80
)

// addStated enters the ids that the report gives.
func (l *ledger) addStated(in report) {
	written := slices.DeleteFunc(slices.Collect(writtenIDs(in.Doc.Text)), func(w writtenID) bool {
		return resolve(l.attack, w) == "" || isProductCode(in.Doc.Text, w)
	})
	// "Quadro T1200" is a product, unless the report shows somewhere that it speaks of ATT&CK.
	usesAttack := slices.ContainsFunc(written, func(w writtenID) bool { return l.readsAsID(in, w) })
	copies := matrixCopies(l.attack, written)
	for _, w := range written {
		if !usesAttack && followsName(in.Doc.Text, w) {
			continue
		}
		id := resolve(l.attack, w)
		var around passage
		if i := intel.Locate(in.passages, w.Start); i >= 0 {
			around = in.passages[i]
		}
		c := claim{match: w.Span, confidence: statedConfidence, method: MethodID, statedAs: w.id, setAside: around.objection(w.Span)}
		if around.inRule || around.section == outline.References {
			c.confidence = asideConfidence
		}
		if l.attack.Retired(id) {
			c.setAside = reasonRetired
		} else if len(overlapping(copies, w.Span)) > 0 {
			c.setAside = reasonMatrix
		}
		l.add(id, c)
	}
}

// resolve returns the id to report for a written one, or "" if ATT&CK never had it.
func resolve(attack *catalog.Attack, w writtenID) string {
	if isTactic(w.id) {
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

// readsAsID reports whether the context shows that an id is ATT&CK's.
func (l *ledger) readsAsID(in report, w writtenID) bool {
	text := in.Doc.Text
	if isTactic(w.id) || strings.Contains(w.id, ".") || in.Outline.At(w.Start) == outline.AttackTable ||
		w.Start > 0 && strings.ContainsAny(text[w.Start-1:w.Start], "[(") {
		return true
	}
	near := text[max(0, w.Start-nearBytes):min(len(text), w.End+nearBytes)]
	t, active := l.attack.Technique(w.id)
	return prose.NewPhrase(near).Has(attackWords) || active && strings.Contains(prose.Key(near), prose.Key(t.Name))
}
