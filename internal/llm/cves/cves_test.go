package cves_test

import (
	"net/http/httptest"
	"reflect"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/llm/client"
	"github.com/dossier-cti/dossier/internal/llm/cves"
	"github.com/dossier-cti/dossier/internal/llm/llmtest"
	"github.com/dossier-cti/dossier/internal/vuln"
	"github.com/dossier-cti/dossier/internal/vuln/operator"
)

const description = "Anyone at the console of Tillbox 4.1.x, up to its fix in 4.1.12, can make the drawer daemon hand over a root shell."

// unsure reads nothing but a doubtful attack vector.
type unsure struct{}

func (unsure) Read(string) (r vuln.Reading) {
	r.Metrics[vuln.AttackVector], r.Metrics[vuln.PrivilegesRequired] = vuln.Claim[string]{Value: "N", Confidence: 0.5}, vuln.Claim[string]{Value: "N", Confidence: 0.9}
	return r
}

func offline(r vuln.Record) *vuln.Operator {
	r.ID, r.Source, r.Description = "CVE-2026-0001", vuln.Plain, description
	return operator.Builder{Reader: unsure{}}.Build(r.ID, []vuln.Record{r})
}

func right() cves.Answer {
	return cves.Answer{
		Affected: []cves.Product{{Vendor: "Invented Inc", Product: "tillbox", From: "4.1", Before: "4.1.12"}}, Access: vuln.Physical, Privileges: vuln.Admin,
		Gains: []cves.Gain{{Gain: vuln.CodeExecution, Quote: "hand over a root shell"}},
	}
}

// answering passes the controls, and gives the description one answer after another.
func answering(answers ...cves.Answer) llmtest.Model {
	return func(r llmtest.Request) any {
		if r.Lines()[0].Text != description {
			return llmtest.Expert(llmtest.Truth{})(r)
		}
		answer := answers[0]
		answers = answers[1:]
		return answer
	}
}

func revise(t *testing.T, model llmtest.Model, o *vuln.Operator, reviewed ...*vuln.Operator) (*vuln.Operator, []string) {
	mock := &llmtest.Server{Model: model}
	server := httptest.NewServer(mock)
	defer server.Close()
	c, err := client.New(client.Options{URL: server.URL, Model: "m", Context: 4000})
	if err != nil {
		t.Fatal(err)
	}
	cves.New(c, reviewed).Revise(t.Context(), o)
	return o, mock.Received()
}

func TestOnlyOpenFieldsAreFilled(t *testing.T) {
	o, _ := revise(t, answering(right()), offline(vuln.Record{}))
	if len(o.Affected) != 1 || o.Affected[0].String() != "Tillbox from 4.1 before 4.1.12" || o.Basis[vuln.FieldGains] != vuln.Proposed ||
		!strings.Contains(o.CVSS3, "AV:P/AC:L/PR:N") || o.Basis[vuln.FieldPrivileges] != vuln.Inferred {
		t.Errorf("%+v", o)
	}
	for _, s := range o.Evidence {
		for _, q := range s.Quotes {
			if q.Text != description[q.Start:q.End] {
				t.Errorf("%+v", q)
			}
		}
	}
	stated := vuln.Record{Affected: []vuln.Affected{{Product: "Till"}}, CVSS3: "CVSS:3.1/AV:L/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H"}
	if o, _ := revise(t, answering(right()), offline(stated)); o.Affected[0].Product != "Till" || o.Access != vuln.Local || len(o.Gains) != 1 {
		t.Errorf("%+v", o)
	}
}

func TestAnAnswerIsRepairedOnce(t *testing.T) {
	wrong := right()
	wrong.Affected = append(wrong.Affected, cves.Product{Product: "Tillbox", Exactly: "1.12"}, cves.Product{Product: "Cashbox"}, cves.Product{Product: "Tillbox", From: "4.1.12", Before: "4.1"})
	wrong.Access, wrong.Gains = "nearby", []cves.Gain{{Gain: "world-domination", Quote: "root shell"}, {Gain: vuln.DataRead, Quote: "reads all files"}}
	o, sent := revise(t, answering(wrong, right()), offline(vuln.Record{}))
	if len(o.Affected) != 1 || o.LLM.Requests != 2 || len(o.LLM.Claims) > 0 || !strings.Contains(sent[len(sent)-1], "the version is not in the text") {
		t.Errorf("%+v", o.LLM)
	}
	o, _ = revise(t, answering(wrong, wrong), offline(vuln.Record{}))
	if len(o.Affected)+len(o.Gains) > 0 || o.Access != vuln.Network || len(o.LLM.Claims) != 6 {
		t.Errorf("%+v: %+v", o, o.LLM)
	}
}

func TestWhatDossierIsSureOfStays(t *testing.T) {
	o := offline(vuln.Record{})
	o.Affected = []vuln.Affected{{Product: "drawer daemon"}, {Product: "console"}}
	o.Evidence = append(o.Evidence, vuln.Support{Field: vuln.FieldAffected, Value: "drawer daemon", Confidence: 0.9}, vuln.Support{Field: vuln.FieldAffected, Value: "console", Confidence: 0.5})
	if revise(t, answering(right()), o); len(o.Affected) != 2 || len(o.LLM.Claims) != 1 {
		t.Errorf("%+v: %+v", o, o.LLM)
	}
}

func TestAGuesserChangesNothing(t *testing.T) {
	for seed := range uint64(15) {
		o, _ := revise(t, llmtest.Guesser(seed), offline(vuln.Record{}))
		if o.LLM.Failure != "" || o.LLM.Requests > 0 {
			t.Errorf("%+v", o.LLM)
		}
		if o.LLM = nil; !reflect.DeepEqual(o, offline(vuln.Record{})) {
			t.Errorf("%+v", o)
		}
	}
}

func TestReviewedOperatorsAreExamples(t *testing.T) {
	const rest = `"access": "local", "privileges": "none", "gains": ["data-read"]`
	reviewed, err := cves.ReadExamples(strings.NewReader("\ufeff" +
		`{"description": "Safebox lets anyone at the console read files.", "basis": {"gains": "corrected"}, ` + rest + "}\r\n\r\n" +
		`{"description": "Unreviewed lets anyone read files.", "basis": {"gains": "inferred"}, ` + rest + "}"))
	if err != nil {
		t.Fatal(err)
	}
	_, sent := revise(t, answering(right()), offline(vuln.Record{}), reviewed...)
	if last := sent[len(sent)-1]; !strings.Contains(last, "Safebox") || strings.Contains(last, "Unreviewed") {
		t.Error(last)
	}
	for text, want := range map[string]string{"": "no reviewed", "id,gains": "operator 1", "{" + rest + "}": "no description", `{"description": "x"}`: "access"} {
		if _, err := cves.ReadExamples(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: %v", text, err)
		}
	}
}

// Whatever a model answers, the operator's products and quotations are the description's.
func FuzzAnswers(f *testing.F) {
	f.Add(uint64(1), "")
	f.Add(uint64(2), ".x) (:effect root")
	f.Fuzz(func(t *testing.T, seed uint64, junk string) {
		honest := answering(right(), right())
		o, _ := revise(t, func(r llmtest.Request) any {
			if r.Lines()[0].Text != description {
				return honest(r)
			}
			return llmtest.Garbled(honest, seed, junk)(r)
		}, offline(vuln.Record{}))
		for _, a := range o.Affected {
			if !strings.Contains(description, a.Product) || !strings.Contains(description, a.Vendor) {
				t.Errorf("%+v", a)
			}
		}
		for _, s := range o.Evidence {
			for _, q := range s.Quotes {
				if q.Text != description[q.Start:q.End] {
					t.Errorf("%+v", q)
				}
			}
		}
	})
}
