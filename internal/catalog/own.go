package catalog

import (
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// Slot is where a name has one owner: malware and tools share theirs.
func Slot(kind intel.EntityKind, name string) string {
	if kind == intel.Tool {
		kind = intel.Malware
	}
	return string(kind) + " " + prose.Key(name)
}

// Findable reports whether a text can be searched for a name.
func Findable(name string) bool {
	index := NewIndex[bool](1)
	index.Set(name, true)
	for range index.Find(name, intel.Span{End: len(name)}) {
		return len(prose.Key(name)) > 1 && strings.ContainsFunc(name, unicode.IsLetter)
	}
	return false
}

// WithOwn returns a view of the catalogue that also has a user's entries. They come first under each of their names.
func (c *Catalog) WithOwn(entries []Entry) *Catalog {
	view := *c
	// Those that the catalogue has already keep their precedence.
	view.own = slices.Concat(entries, c.own)
	view.names = sync.OnceValue(func() *Index[[]*Entry] {
		index := c.loadNames()
		for _, own := range view.own {
			own.Own, own.AttackID = true, attackIDOf(own, index)
			for _, name := range own.Names {
				others, _ := index.Get(name)
				index.Set(name, append([]*Entry{&own}, others...))
			}
		}
		return index
	})
	return &view
}

// attackIDOf returns the id that ATT&CK has for an entry's names, if it has just one.
func attackIDOf(own Entry, index *Index[[]*Entry]) string {
	var ids []string
	for _, name := range own.Names {
		entries, _ := index.Get(name)
		for _, e := range entries {
			if e.Kind == own.Kind && e.AttackID != "" {
				ids = append(ids, e.AttackID)
			}
		}
	}
	if ids = slices.Compact(ids); len(ids) == 1 {
		return ids[0]
	}
	return ""
}
