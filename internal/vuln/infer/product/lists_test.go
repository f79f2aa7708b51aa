package product

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/vuln/infer/token"
)

// tagged returns the mention of "Gateway", by "Heron" if that is named.
func tagged(text string, confidence float64) []Mention {
	span := func(word string) intel.Span {
		if at := strings.Index(text, word); at >= 0 {
			return intel.Span{Start: at, End: at + len(word)}
		}
		return intel.Span{}
	}
	return []Mention{{span("Gateway"), span("Heron"), confidence}}
}

func TestAListIsFollowedToItsEnd(t *testing.T) {
	for text, want := range map[string]string{
		"Heron Gateway, Relay and Edge Agent contain a flaw.":                    "Relay|Edge Agent",
		"A flaw in Heron Gateway (HG) Software and Heron Relay Software could.":  "Relay",
		"It affects Gateway before 1.2, R-70 before 3.1, and R-80 before 3.2.":   "R-70|R-80",
		"In Gateway (All versions), Relay 4M (230V) (All versions < V2.1), too.": "Relay 4M",
		"In Gateway before 1.2, Parser could crash.":                             "",
		"In Gateway, Parser could crash.":                                        "",
		"Gateway 2.3 and LTS 2.1 leak.":                                          "",
		"The Gateway, Forms, Tickets and More WordPress plugin leaks.":           "",
	} {
		var names []string
		for _, m := range newList(text, token.Split(text), tagged(text, 1)).rest() {
			names = append(names, text[m.Start:m.End])
		}
		if got := strings.Join(names, "|"); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

// marked returns a text without its braces, and a mention for what each pair holds, the first one the surest.
func marked(text string) (plain string, mentions []Mention) {
	for part := range strings.SplitSeq(text, "}") {
		before, name, found := strings.Cut(part, "{")
		if plain += before + name; found {
			mentions = append(mentions, Mention{Span: intel.Span{Start: len(plain) - len(name), End: len(plain)}, Confidence: 1 / float64(1+len(mentions))})
		}
	}
	return plain, mentions
}

func TestWhatStandsBeforeVersionsIsMended(t *testing.T) {
	for text, want := range map[string]string{
		"{Quillpost} is a mail plugin for the {Ledger} suite. It is fixed in 2.1.":               "Quillpost",
		"Quillpost is a mail relay on {Ledger}. It is fixed in 2.1.":                             "Quillpost",
		"There is a flaw in {Ledger} before 2.1.":                                                "Ledger",
		"The {Tidy Gallery} – Album and {Slider} plugin for WordPress leaks in versions to 2.1.": "Tidy Gallery",
		"{Quillpost} add-on for {Ledger} and {Relay} before 2.1 leaks.":                          "Quillpost",
		"{Quillpost} for Linux and {Ledger} before 2.1 leak.":                                    "Quillpost|Ledger",
		"{Gateway} and {Relay} leak: Gateway 1.2, Relay before 3.1.":                             "Gateway|Relay|Gateway|Relay",
		"Edge Agent and {Relay} leak. Versions affected are Edge Agent: 8, 9; {Relay}: 2.":       "Relay|Edge Agent|Relay",
	} {
		plain, mentions := marked(text)
		var names []string
		for _, m := range mended(plain, token.Split(plain), mentions) {
			names = append(names, plain[m.Start:m.End])
		}
		if got := strings.Join(names, "|"); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func TestAPartIsNoProduct(t *testing.T) {
	for text, want := range map[string]int{
		"In Gateway driver, there is a possible overflow.": 0,
		"The Gateway module has a flaw.":                   0,
		"The Gateway module 1.2 has a flaw.":               1,
		"In Gateway 1.2, there is a possible overflow.":    1,
	} {
		if got := withoutParts(token.Split(text), tagged(text, 0.3)); len(got) != want {
			t.Errorf("%q gave %v", text, got)
		}
	}
}
