package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/dossier-cti/dossier/internal/llm/llmtest"
)

// model serves a language model at $LLM that knows what a JSON file says, and one that is down at $DOWN: model TRUTH.
func model(ts *testscript.TestScript, _ bool, args []string) {
	var truth llmtest.Truth
	ts.Check(json.Unmarshal([]byte(ts.ReadFile(args[0])), &truth))
	mux := http.NewServeMux()
	mux.Handle("/v1/", &llmtest.Server{Model: llmtest.Expert(truth)})
	mux.HandleFunc("/down/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Retry-After", "0")
		llmtest.Refuse(w, http.StatusServiceUnavailable, "Overloaded for "+r.Header.Get("Authorization"))
	})
	server := httptest.NewServer(mux)
	ts.Defer(server.Close)
	ts.Setenv("LLM", server.URL+"/v1")
	ts.Setenv("DOWN", server.URL+"/down/v1")
}
