package brief

import (
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
)

// Gist returns a brief that has only its statements and tallies.
func Gist(report *intel.Report) *Brief {
	return &Brief{Statements: statements(report, linksOf(report)), Tallies: tallies(report)}
}

// Headlines returns the few statements that open a brief.
func (b *Brief) Headlines() (headlines []Statement) {
	const limit = 6
	for _, s := range b.Statements {
		needless := s.Implied && slices.ContainsFunc(headlines, func(h Statement) bool { return h.Verb == s.Verb })
		if len(headlines) < limit && !needless && s.Verb != caption.Verb(intel.CommunicatesWith) {
			headlines = append(headlines, s)
		}
	}
	return headlines
}

// Short returns the objects that a headline names, and how many more there are.
func (s Statement) Short() (objects []Item, more int) {
	const limit = 6
	n := min(len(s.Objects), limit)
	return s.Objects[:n], len(s.Objects) - n
}

// Ending returns the words of a headline that follow its verb, with each object as a function words it.
func (s Statement) Ending(word func(Item) string) (text string) {
	objects, more := s.Short()
	for i, object := range objects {
		text += Separator(i, len(objects)+more) + word(object)
	}
	if more > 0 {
		text += " and " + strconv.Itoa(more) + " more"
	}
	if s.Implied {
		text += " (" + Implied + ")"
	}
	return text + "."
}

// Found returns the tallies as a sentence, or "".
func (b *Brief) Found() string {
	var found []string
	for _, t := range b.Tallies {
		found = append(found, strconv.Itoa(t.N)+" "+t.Noun)
	}
	if found == nil {
		return ""
	}
	return "Found: " + strings.Join(found, ", ") + "."
}

// Noted returns an item's label and name, and then its note.
func (item Item) Noted() string {
	text := strings.TrimSpace(item.Label + " " + item.Name)
	if item.Note != "" {
		text += " (" + item.Note + ")"
	}
	return text
}
