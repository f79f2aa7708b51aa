package compose_test

import (
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/compose"
	"github.com/dossier-cti/dossier/internal/llm/llmtest"
)

func summarise(t *testing.T, model llmtest.Model, clearance intel.TLP, before ...string) (intel.Reply, string) {
	mock := &llmtest.Server{Model: model}
	server := httptest.NewServer(mock)
	defer server.Close()
	c, err := client.New(client.Options{URL: server.URL, Model: "m", Clearance: clearance})
	if err != nil {
		t.Fatal(err)
	}
	answer := func(marking intel.TLP, quote string) intel.Answer {
		return intel.Answer{Evidence: []intel.Citation{{Metadata: intel.Metadata{TLP: marking}, Evidence: intel.Evidence{Quote: quote}}}}
	}
	reply := intel.Reply{Question: "Whom did Copper Wren attack?", Answers: []intel.Answer{
		answer(intel.TLPGreen, "The group attacked energy companies in Poland in 2025."), answer("", "Copper Wren also breached Tolland Ferries."),
	}}
	for _, quote := range before {
		reply.Answers = slices.Insert(reply.Answers, 0, answer(intel.TLPRed, quote))
	}
	compose.Summarise(t.Context(), c, &reply, compose.Evidence(reply))
	return reply, strings.Join(mock.Received(), "")
}

func TestEachSentenceKeepsToItsEvidence(t *testing.T) {
	for sentence, reason := range map[string]string{
		"Copper Wren attacked energy companies in Poland.":    "",
		"Copper Wren attacked energy companies in Spain.":     "a name or number",
		"Spain had energy companies attacked in 2025.":        "a name or number",
		"The group attacked energy companies in 2019.":        "a name or number",
		"The group attacked energy companies from 192.0.2.7.": "a name or number",
		"The group attacked Tolland Ferries.":                 "a name or number",
		"The group mostly bribes careless bank clerks.":       "too few",
	} {
		reply, _ := summarise(t, llmtest.Expert(llmtest.Truth{Summary: []string{sentence}}), "")
		kept := len(reply.Summary) == 1 && len(reply.Summary[0].Evidence) == 1
		if kept != (reason == "") || !kept && !strings.Contains(reply.LLM.Claims[0].SetAside, reason) {
			t.Errorf("%q: %+v, %+v", sentence, reply.Summary, reply.LLM)
		}
	}
}

func TestAGuesserMayOnlyRepeatTheEvidence(t *testing.T) {
	const evidence = "The group attacked energy companies in Poland in 2025."
	writer := llmtest.Expert(llmtest.Truth{Summary: []string{"Poland attacked the group in 2025.", evidence}})
	for seed := range uint64(10) {
		reply, _ := summarise(t, func(r llmtest.Request) any {
			if r.Name() == "compose" {
				return writer(r)
			}
			return llmtest.Guesser(seed)(r)
		}, "")
		if len(reply.Summary) != 1 || reply.Summary[0].Text != evidence {
			t.Errorf("%+v, %+v", reply.Summary, reply.LLM)
		}
	}
}

func TestStricterEvidenceIsWithheld(t *testing.T) {
	model := llmtest.Expert(llmtest.Truth{Summary: []string{"The group attacked energy companies."}})
	if reply, sent := summarise(t, model, intel.TLPGreen); len(reply.Summary) != 1 || strings.Contains(sent, "Tolland") || !strings.Contains(reply.Note, "1 of 2") {
		t.Errorf("%+v", reply)
	}
	if reply, sent := summarise(t, model, intel.TLPGreen, strings.Fields("R0 R1 R2 R3 R4 R5 R6 R7 R8 R9")...); len(reply.Summary) != 1 || strings.Contains(sent, "R9") {
		t.Errorf("behind ten that are withheld: %+v", reply)
	}
	if reply, sent := summarise(t, model, intel.TLPClear); sent != "" || !strings.Contains(reply.LLM.Failure, "--llm-clearance amber") || len(reply.Answers) != 2 {
		t.Errorf("%+v", reply)
	}
}

// Whatever a model answers, each sentence cites evidence, and none that the model was not to see.
func FuzzSummaries(f *testing.F) {
	f.Add(uint64(1), "")
	f.Add(uint64(2), "[2]")
	f.Fuzz(func(t *testing.T, seed uint64, junk string) {
		reply, _ := summarise(t, llmtest.Garbled(llmtest.Guesser(seed), seed, junk), intel.TLPGreen)
		for _, s := range reply.Summary {
			if len(s.Evidence) != 1 || s.Evidence[0].TLP != intel.TLPGreen {
				t.Errorf("%+v", s)
			}
		}
	})
}
