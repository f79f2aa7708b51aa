package techniques

import (
	"context"
	"errors"
	"strings"
	"sync"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/ml/linear"
)

// An Index holds the endpoint's vector of each technique, which it asks for once. It is safe for concurrent use.
type Index struct {
	Catalog *catalog.Catalog

	mu      sync.Mutex
	vectors [][]float32
}

// load returns a vector for each of the catalogue's techniques.
func (x *Index) load(ctx context.Context, r reading) (_ [][]float32, err error) {
	const opening = 400
	x.mu.Lock()
	defer x.mu.Unlock()
	if x.vectors != nil {
		return x.vectors, nil
	}
	var texts []string
	for _, t := range r.Attack.Techniques {
		description, err := x.Catalog.Description(t.ID)
		if err != nil {
			return nil, err
		}
		texts = append(texts, r.name(t.ID)+". "+strings.ToValidUTF8(description[:min(len(description), opening)], ""))
	}
	x.vectors, err = r.session.Public().Embed(ctx, texts)
	return x.vectors, err
}

// retrieveByEmbeddings gives each wording the techniques that are nearest to it.
func (r reading) retrieveByEmbeddings(ctx context.Context, wordings []wording) error {
	// Similarities differ too much between models to be chances. These are just enough for the model's choice to count.
	chanceByRank := [...]float64{0.2, 0.17, 0.15}
	if r.Sentences {
		for i, line := range r.Narrative.Numbered() {
			wordings = append(wordings, wording{i, line.Text})
		}
	}
	// The report goes first, as nothing at all is sent if the policy refuses it.
	vectors, err := r.session.Embed(ctx, textsOf(wordings))
	if err != nil || len(vectors) == 0 {
		return err
	}
	known, err := r.Index.load(ctx, r)
	if err != nil {
		return err
	}
	for i, vector := range vectors {
		similarities := map[string]float64{}
		for j, t := range r.Attack.Techniques {
			if len(vector) != len(known[j]) {
				return errors.New("the endpoint's embeddings differ in length")
			} else if r.Survey.Covers(t.Domain) {
				similarities[t.ID] = float64(linear.Dot(vector, known[j]))
			}
		}
		for rank, id := range likeliest(similarities)[:min(len(similarities), len(chanceByRank))] {
			// The similarity only orders the lines of one rank.
			r.suggest(wordings[i].line, id, chanceByRank[rank]+similarities[id]/100)
		}
	}
	return nil
}
