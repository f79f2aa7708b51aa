// Package phrase words what a knowledge base says, for the terminal and the workbench alike.
// What it returns is defanged and on one line, unless it says otherwise.
package phrase

import (
	"slices"
	"strings"
	"time"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/inert"
)

// Node names a thing, with ATT&CK's id for it.
func Node(n intel.Node) string {
	name := inert.Value(&intel.Observable{Kind: intel.ObservableKind(n.Kind), Value: n.Name})
	switch {
	case n.AttackID == "", n.AttackID == name:
		return name
	case intel.EntityKind(n.Kind).IsThreat():
		return name + " (" + n.AttackID + ")"
	}
	return n.AttackID + " " + name
}

// Day writes a date, or nothing for the zero time.
func Day(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return t.Format(time.DateOnly)
}

// Joined puts the facts that are known on one line.
func Joined(facts []string) string {
	return strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " · ")
}

// Remark says who gave a word, when and why.
func Remark(r intel.Remark) string {
	return Joined([]string{inert.Line(r.Author), Day(r.Time), inert.Line(caption.Marking(r.TLP)), inert.Safe(r.Note)})
}
