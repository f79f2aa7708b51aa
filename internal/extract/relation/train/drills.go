package train

import (
	_ "embed"
	"iter"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
	"github.com/dossier-cti/dossier/internal/extract/victim"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

var (
	//go:embed drills.txt
	drills string
	//go:embed places.txt
	placeDrills string
)

// addDrills teaches the sentence classifiers our own sentences, each also as a lesson against the reverse. They are never scored.
func addDrills(statements, verbs *lesson) {
	const weight = 4
	for heading, sentence := range drillsIn(drills) {
		verb := slices.Index(pair.Verbs(), intel.RelationType(heading))
		in, names := readDrill(sentence)
		for _, p := range pair.Find(cast.New(in, names, nil)) {
			related := verb >= 0 && p.Source.Name == "S"
			for _, s := range p.Statements {
				if s.Implied() {
					continue
				}
				statements.addToAll(s.Features, class(related), weight)
				if related {
					verbs.addToAll(s.Features, verb, weight)
				}
			}
		}
	}
}

// addPlaceDrills does the same for the classifier of victims' mentions.
func addPlaceDrills(mentions *lesson, cat *catalog.Catalog) {
	const weight = 3
	roles := map[string]victim.Role{"bystander": victim.Bystander, "victim": victim.Victim, "origin": victim.Origin}
	for heading, sentence := range drillsIn(placeDrills) {
		in, names := readDrill(sentence)
		for _, c := range victim.Candidates(in, cat, names) {
			if roles[heading] != victim.Origin || c.Kind == intel.Country {
				mentions.addToAll(c.Mentions[0].Features, int(roles[heading]), weight)
			}
		}
	}
}

// drillsIn yields each sentence of a file, after the heading that it stands under.
func drillsIn(file string) iter.Seq2[string, string] {
	return func(yield func(string, string) bool) {
		heading := ""
		for line := range strings.Lines(file) {
			if line = strings.TrimSpace(line); line[0] == '[' {
				heading = strings.Trim(line, "[]")
			} else if line[0] != '#' && !yield(heading, line) {
				return
			}
		}
	}
}

// readDrill takes S and T for malware, and X for an actor.
func readDrill(sentence string) (in entity.Input, names []entity.Found) {
	kinds := map[string]intel.EntityKind{"S": intel.Malware, "T": intel.Malware, "X": intel.Actor}
	doc := plain.Read(sentence).Document()
	for word := range prose.Words(doc.Text, intel.Span{End: len(doc.Text)}) {
		if name := doc.Slice(word); kinds[name] != "" {
			names = append(names, entity.Found{Entity: intel.Entity{Kind: kinds[name], Name: name}, Mentions: []intel.Span{word}})
		}
	}
	return entity.Input{Doc: doc, Outline: outline.Of(doc)}, names
}
