// Package graph reads a report as nodes and claims, under keys that all reports share.
package graph

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/intel"
)

// A Key names a node, as "family:name". Two names are two nodes, even of one actor: only a link joins them.
type Key string

// The families that are not kinds of entity.
const (
	// Software is malware and tools, which reports class differently.
	Software = "software"
	// Attack is ATT&CK's tactics, techniques and mitigations.
	Attack = "attack"
	// Value is observables.
	Value = "value"
)

// Family returns the first part of a key.
func (k Key) Family() string {
	family, _, _ := strings.Cut(string(k), ":")
	return family
}

// Name returns the second part of a key, which is folded.
func (k Key) Name() string {
	_, name, _ := strings.Cut(string(k), ":")
	return name
}

// Named returns the key of an entity with a name. A country is one node, as a victim or as an origin.
func Named(kind intel.EntityKind, name string) Key {
	switch kind {
	case intel.Malware, intel.Tool:
		kind = Software
	case intel.Origin:
		kind = intel.Country
	}
	return key(string(kind), Fold(name))
}

// Names reports whether [Named] gives this key. It tells most other names by their first letters.
func (k Key) Names(kind intel.EntityKind, name string) bool {
	rest := k.Name()
	for _, r := range name {
		if r = fold(r); r >= 0 {
			if first, size := utf8.DecodeRuneInString(rest); first == r {
				rest = rest[size:]
			} else if len(name) <= longest/utf8.UTFMax {
				return false
			}
		}
	}
	return Named(kind, name) == k
}

// AttackID returns the key of a tactic, technique or mitigation.
func AttackID(id string) Key { return key(Attack, id) }

// Observed returns the key of a refanged value. Letter case counts only in a URL.
func Observed(value string) Key {
	if strings.Contains(value, "://") {
		return key(Value, strings.TrimSuffix(value, "/"))
	}
	return key(Value, strings.ToLower(value))
}

// longest bounds a key, as an index takes none of any length.
const longest = 200

func key(family, name string) Key {
	if name = strings.ToValidUTF8(strings.ReplaceAll(name, "\x00", ""), ""); len(name) > longest {
		sum := sha256.Sum256([]byte(name))
		name = "#" + hex.EncodeToString(sum[:16])
	}
	return Key(family + ":" + name)
}

// Fold reduces a name to its letters and digits, of any script, in lower case.
func Fold(name string) string { return strings.Map(fold, name) }

func fold(r rune) rune {
	if unicode.IsLetter(r) || unicode.IsDigit(r) {
		return unicode.ToLower(r)
	}
	return -1
}

// IsThreat reports whether the node is an actor, a campaign or software, which may have several names.
func (k Key) IsThreat() bool {
	return k.Family() == Software || intel.EntityKind(k.Family()).IsThreat()
}
