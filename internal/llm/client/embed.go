package client

import (
	"context"
	"encoding/json"
	"math"
	"slices"

	"github.com/dossier-cti/dossier/internal/ml/linear"
)

// Embed returns a vector of length 1 for each text, from the endpoint's model of embeddings.
func (s *Session) Embed(ctx context.Context, texts []string) (vectors [][]float32, _ error) {
	const batch = 256
	model := s.client.options.Embeddings
	for some := range slices.Chunk(texts, batch) {
		found, err := obtain(s, []any{model, some}, false, func(spend func(tokens)) ([][]float32, error) {
			body, err := s.client.post(ctx, "embeddings", map[string]any{"model": model, "input": some})
			if err != nil {
				return nil, err
			}
			return vectorsIn(body, len(some), spend)
		})
		if err != nil {
			return nil, err
		}
		vectors = append(vectors, found...)
	}
	return vectors, nil
}

func vectorsIn(body []byte, count int, spend func(tokens)) ([][]float32, error) {
	var response struct {
		Data []struct {
			Index     int
			Embedding []float32
		}
		Usage tokens
	}
	if json.Unmarshal(body, &response) != nil || len(response.Data) != count {
		return nil, errNotAPI
	}
	spend(response.Usage)
	vectors := make([][]float32, count)
	for _, item := range response.Data {
		v := item.Embedding
		length := float32(math.Sqrt(float64(linear.Dot(v, v))))
		if item.Index < 0 || item.Index >= count || vectors[item.Index] != nil || length < 1e-9 || length > 1e9 {
			return nil, errNotAPI
		}
		for i := range v {
			v[i] /= length
		}
		vectors[item.Index] = v
	}
	return vectors, nil
}
