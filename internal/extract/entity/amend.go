package entity

import (
	"slices"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/language"
)

// Amend overrules the models where they could only guess, in text that they cannot read. It then
// takes a second reader's entities, each of which replaces the one with its id or is added.
func (in Input) Amend(found, changes []Found) []Found {
	for i, f := range found {
		switch {
		case !in.Foreign:
		case f.Kept() && f.isGuess():
			found[i].SetAside = "only guessed, in text that is not English"
		case f.SetAside == inPassing && f.Attack != nil && in.opensWith(f):
			found[i].SetAside, found[i].Confidence = "", likely
		}
	}
	for _, change := range changes {
		if i := slices.IndexFunc(found, func(f Found) bool { return f.ID == change.ID }); i >= 0 {
			found[i].Entity = change.Entity
		} else {
			found = append(found, change)
		}
	}
	return found
}

// isGuess reports whether an entity rests on the wording around it, none of which is English. In German, any noun looks like a name.
func (f Found) isGuess() bool {
	const byShapeAlone = 0.9
	english := func(e intel.Evidence) bool { return language.Englishness(e.Quote) > 0 }
	known := f.Kind.IsThreat() && (f.Method != methodTagger || f.Confidence >= byShapeAlone)
	return !known && !slices.ContainsFunc(f.Evidence, english)
}

// opensWith reports whether the first sentences name an entity, which in any language makes it a subject.
func (in Input) opensWith(f Found) bool {
	const opening = 4
	return intel.Locate(in.Doc.Sentences, f.Mentions[0].Start) < opening
}

// Mentioned returns an entity with its mentions, id and evidence.
func Mentioned(doc *intel.Document, e intel.Entity, mentions []intel.Span) Found {
	f := Found{Entity: e, Mentions: mentions}
	f.cite(doc)
	return f
}
