package client

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/ml/linear"
)

// Whatever an endpoint sends, the key is in nothing that is made of it, and each vector has the length 1.
func FuzzResponses(f *testing.F) {
	const key = "sk-0123456789"
	f.Add(`{"choices": [{"message": {"content": "<think>{</think>{\"word\": \"` + key + `\"}"}}], "usage": null}`)
	f.Add(`{"choices": [{"message": {"content": [{"type": "text", "text": "{}"}]}, "finish_reason": "length"}]}`)
	f.Add(`{"error": {"message": "` + key + `"}}`)
	f.Add(`{"data": [{"index": 1, "embedding": [3, 4]}, {"embedding": [1e30, 1e-30]}]}`)
	c := &Client{options: Options{Key: key}}
	f.Fuzz(func(t *testing.T, body string) {
		reply, err := c.completionIn([]byte(body))
		if _, failure := decode[map[string]any](reply.text, reply.failure); strings.Contains(fmt.Sprint(reply.text, err, failure), key) {
			t.Errorf("%+v, %v", reply, err)
		}
		vectors, _ := vectorsIn([]byte(body), 2, func(tokens) {})
		for _, v := range vectors {
			if length := float64(linear.Dot(v, v)); !(math.Abs(length-1) < 0.01) {
				t.Errorf("%v has the length %v", v, length)
			}
		}
	})
}
