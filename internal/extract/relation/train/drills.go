package train

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/extract/relation/cast"
	"github.com/dossier-cti/dossier/internal/extract/relation/pair"
	"github.com/dossier-cti/dossier/internal/prose"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

//go:embed drills.txt
var drills string

// addDrills teaches the sentence classifiers our own sentences, each also as a lesson against the reverse. They are never scored.
func addDrills(statements, verbs *lesson) {
	const weight = 4
	verb := -1
	for line := range strings.Lines(drills) {
		switch line = strings.TrimSpace(line); line[0] {
		case '#':
		case '[':
			verb = slices.Index(pair.Verbs(), intel.RelationType(strings.Trim(line, "[]")))
		default:
			for _, p := range pair.Find(drillCast(line)) {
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
}

func drillCast(sentence string) *cast.Cast {
	doc := plain.Read(sentence).Document()
	var names []entity.Found
	for word := range prose.Words(doc.Text, intel.Span{End: len(doc.Text)}) {
		if name := doc.Slice(word); name == "S" || name == "T" {
			names = append(names, entity.Found{Entity: intel.Entity{Kind: intel.Malware, Name: name}, Mentions: []intel.Span{word}})
		}
	}
	return cast.New(entity.Input{Doc: doc, Outline: outline.Of(doc)}, names, nil)
}
