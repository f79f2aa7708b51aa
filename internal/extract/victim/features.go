package victim

import (
	"strconv"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/wording"
	"github.com/dossier-cti/dossier/internal/prose"
)

// describe gives a mention its features. None says which country it is: who attacks and who is attacked is for the report to say.
func (m *Mention) describe(in entity.Input, text *wording.Text, c *Candidate) {
	const shortNote = 2000
	f, kind := &m.Features, string(markOf(c.Kind))
	words := text.Words(wording.Window(in.Doc, m.Span))
	before, after := words.Around(m.Span)
	beforeList, earlier := before.PastList()
	afterList, later := after.PastList()
	introduction, listed := text.Introduction(m.Start)
	if listed && len(beforeList) == 0 {
		// An entry in a list goes on from the sentence that introduces it.
		beforeList = introduction.Reversed()
	}

	f.Add("form", string(c.Kind), m.form)
	f.AddIf(c.Kind == intel.Sector || c.Kind == intel.System && m.form != unlistedForm, "phrase", prose.Key(in.Doc.Slice(m.Span)))
	f.AddIf(m.form == unlistedForm, "unlisted", beforeList.Path(1), afterList.At(0).Class)
	f.AddIf(before.First(6).Has("crew", "<actor>") && before.First(4).Has("sited", "sponsor", "tie", "from") && !before.First(6).Has("aim", "strike", "victim"), "home of", kind)
	f.AddIf(after.First(5).Has("crew", "<actor>") && !after.First(5).Has("and", "by", "with", "tongue"), "attacker's adjective", kind, m.form)
	f.Add("section", strconv.Itoa(int(in.Outline.At(m.Start))))
	f.Add("list", kind, wording.Scale(earlier+later))
	f.Add("length", wording.Scale(len(words)))
	f.Add("place", wording.Scale(intel.Locate(in.Doc.Sentences, m.Start)))
	f.AddIf(m.Start > max(shortNote, len(in.Doc.Text)*9/10), "closing")
	f.AddIf(beforeList.First(2).Has("aim", "strike"), "object")

	// Systems are spoken of in their own way; what marks a country as a victim marks a sector too.
	family := "victim"
	if c.Kind == intel.System {
		family = "system"
	}
	for _, side := range []struct {
		name       string
		near, past wording.Words
	}{{"before", before, beforeList}, {"after", after, afterList}} {
		near := side.near
		if near.At(0).Stem == "-" {
			near = near[1:]
		}
		f.Add(side.name, kind, near.At(0).Stem)
		f.Add(side.name, "two", kind, near.At(0).Stem, near.At(1).Stem)
		f.Add(side.name, "class", kind, m.form, near.At(0).Class)
		f.Add(side.name, "classes", kind, near.At(0).Class, near.At(1).Class)
		f.Add(side.name, "list", kind, side.past.At(0).Stem)
		f.Add(side.name, "path", family, side.past.Path(2))
		side.past.First(4).AddClasses(f, 1, side.name+" near "+kind)
		side.past.First(20).AddClasses(f, 0.7, side.name+" far "+family)
		side.past.First(8).AddStems(f, 0.5, side.name+" word "+family)
	}
	words.AddClasses(f, 0.5, "sentence "+family)
	words.First(60).AddStems(f, 0.25, "sentence word "+family)
	if listed {
		introduction.AddClasses(f, 0.7, "introduction "+family)
	} else {
		introduction.AddClasses(f, 0.25, "previous "+family)
	}
	m.list = list{kind, beforeList.At(0).End}
	if len(beforeList) == 0 {
		m.list.after = -1 - intel.Locate(in.Doc.Sentences, m.Start)
	}
	m.leaning = after.First(2).Has("tongue") || before.At(0).Stem == "-" && before.At(1).Stem == "pro"
	m.attack = words.Has("aim", "strike", "victim", "exploit", "flaw") || listed && introduction.Has("aim", "strike", "victim")
	m.excuse = excuseOf(words, m.Span, c.Kind)
}
