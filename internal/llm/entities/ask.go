package entities

import (
	"context"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/passages"
	"github.com/dossier-cti/dossier/internal/llm/schema"
)

// A name is the model's word on one entity.
type name struct {
	Name    string
	Kind    intel.EntityKind
	Aliases []string
	// English is a country's name or a sector's term.
	English string
}

// A statement is the model's word on one relation.
type statement struct {
	Source, Target string
	Type           intel.RelationType
	Firmness       intel.Firmness
}

const longestName = 60

func verbs() []intel.RelationType {
	return []intel.RelationType{intel.Uses, intel.Drops, intel.Downloads, intel.VariantOf, intel.AttributedTo, intel.Targets, intel.Exploits}
}

// ask asks for each type in turn.
func (r *reading) ask(ctx context.Context) (names []name, statements []statement, _ error) {
	const mostAliases = 5
	chunks, err := r.condensed(ctx)
	if err != nil {
		return nil, nil, err
	}
	text := schema.Text(longestName)
	aliases := schema.With("aliases", schema.List(mostAliases, text))
	named := func(last schema.Field, kinds ...intel.EntityKind) schema.Schema {
		return schema.Object(schema.With("name", text), schema.With("kind", schema.OneOf(kinds...)), last)
	}
	for _, chunk := range chunks {
		for _, q := range []schema.Field{
			schema.With("software", named(aliases, intel.Malware, intel.Tool)),
			schema.With("attackers", named(aliases, intel.Actor, intel.Campaign)),
			schema.With("victims", named(schema.With("english", text), intel.Country, intel.Sector, intel.Organisation)),
		} {
			found, err := list[name](ctx, r, chunk, q)
			if err != nil {
				return nil, nil, err
			}
			names = append(names, found...)
		}
		if r.Relations {
			found, err := list[statement](ctx, r, chunk, schema.With("relations", schema.Object(
				schema.With("source", text), schema.With("type", schema.OneOf(verbs()...)), schema.With("target", text),
				schema.With("firmness", schema.OneOf(intel.Stated, intel.Likely, intel.Possible)),
			)))
			if err != nil {
				return nil, nil, err
			}
			statements = append(statements, found...)
		}
	}
	return names, statements, nil
}

// list puts the question with a name, whose answers have a shape.
func list[T any](ctx context.Context, r *reading, chunk passages.Chunk, q schema.Field) ([]T, error) {
	const tokensEach = 50
	_, room := r.session.Room()
	// A short text has few names, and a weak model repeats itself until the list is full.
	most := min(mostItems, room/tokensEach, 4+len(chunk)/3)
	answer, err := client.Ask(ctx, r.session, client.Question[struct{ Found []T }]{
		Name: q.Name, Messages: chunk.Ask(q.Name, r.Catalog.SectorCodes()), Schema: schema.Object(schema.With("found", schema.List(most, q.Value))),
	})
	return answer.Found[:min(len(answer.Found), mostItems)], err
}

// condensed returns the narrative if it fits in one chunk, and else its summary.
func (r *reading) condensed(ctx context.Context) ([]passages.Chunk, error) {
	const longestPoint, tokensEach, mostRounds = 240, 80, 3
	_, room := r.session.Room()
	most := min(room/tokensEach, mostItems)
	chunks := passages.Chunks(r.session, r.Narrative.Numbered())
	for round := 0; r.Condense && len(chunks) > 1 && round < mostRounds; round++ {
		var points []passages.Line
		for _, chunk := range chunks {
			answer, err := client.Ask(ctx, r.session, client.Question[struct{ Points []string }]{
				Name: "condense", Messages: chunk.Ask("condense", most),
				Schema: schema.Object(schema.With("points", schema.List(most, schema.Text(longestPoint)))),
			})
			if err != nil {
				return nil, err
			}
			for _, point := range answer.Points[:min(len(answer.Points), most)] {
				points = append(points, passages.Line{Text: point[:min(len(point), 3*longestPoint)]})
			}
		}
		chunks = passages.Chunks(r.session, points)
	}
	return chunks, nil
}
