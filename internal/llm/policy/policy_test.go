package policy

import (
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/intel"
)

func TestPermit(t *testing.T) {
	const all, open = "- CLEAR GREEN AMBER AMBER+STRICT RED", "CLEAR GREEN"
	for _, c := range []struct {
		address, model string
		clearance      intel.TLP
		want           string
	}{
		{"http://127.0.0.1:11434/v1", "m", "", all},
		{"http://[::1]:8080/v1", "m", "", all},
		{"HTTP://LocalHost:8080", "m", "", all},
		{"http://127.0.0.1:11434/v1", "m", intel.TLPGreen, open},
		{"http://127.0.0.1:11434/v1", "big:120b-cloud", "", open},
		{"https://llm.example/v1", "m", "", open},
		{"http://localhost.llm.example/v1", "m", "", open},
		{"http://127.0.0.1.llm.example/v1", "m", "", open},
		{"http://192.0.2.7/v1", "m", "", open},
		{"https://llm.example/v1", "m", intel.TLPAmber, "- CLEAR GREEN AMBER"},
	} {
		e, err := New(c.address, c.model, c.clearance)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for level := range strings.FieldsSeq(all) {
			if e.Permit(intel.TLP(strings.Trim(level, "-"))) == nil {
				got = append(got, level)
			}
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%v may be sent %v", c, got)
		}
	}
}

func TestRefusalSaysHowToDeclare(t *testing.T) {
	e, _ := New("https://llm.example/v1", "m", intel.TLPGreen)
	for marking, want := range map[intel.TLP]string{"": "--llm-clearance amber", intel.TLPRed: "--llm-clearance red", "SECRET": "--llm-clearance red"} {
		if err := e.Permit(marking); err == nil || !strings.HasSuffix(err.Error(), want) {
			t.Errorf("%q: %v", marking, err)
		}
	}
}

func TestAddresses(t *testing.T) {
	for _, address := range []string{"https://llm.example", "https://llm.example/v1/", " https://llm.example/v1/chat/completions"} {
		if e, err := New(address, "m", ""); err != nil || e.URL("embeddings") != "https://llm.example/v1/embeddings" {
			t.Errorf("%q: %v", address, err)
		}
	}
	for _, address := range []string{"", "secret.example/v1", "ftp://secret.example", "https://me:secret@llm.example/v1", "https://llm.example/v1?key=secret"} {
		if _, err := New(address, "m", ""); err == nil || strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: %v", address, err)
		}
	}
}

func TestOnlyTLSGoesThroughAProxy(t *testing.T) {
	for address, want := range map[string]bool{"http://localhost:1/v1": false, "https://127.0.0.1:1/v1": false, "http://llm.example/v1": false, "https://llm.example/v1": true} {
		e, _ := New(address, "m", "")
		if got := e.HTTP(time.Second).Transport.(*http.Transport).Proxy != nil; got != want {
			t.Errorf("%s: %t", address, got)
		}
	}
	if onlyLoopback("tcp", "192.0.2.7:80", nil) == nil || onlyLoopback("tcp", "[::1]:80", nil) != nil {
		t.Error("localhost must resolve to loopback")
	}
}
