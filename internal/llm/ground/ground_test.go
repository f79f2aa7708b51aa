package ground

import (
	"testing"

	"pgregory.net/rapid"
)

func TestMentions(t *testing.T) {
	const text = "AGENT-TESLA isn't Heron. Gate came later. 海莲花组织使用Denis木马. Nebelkrähe's loader is old."
	for name, want := range map[string]string{
		"Agent Tesla": "AGENT-TESLA", "海莲花": "海莲花", "Denis": "Denis", "NEBELKRÄHE": "Nebelkrähe",
		"Hero": "", "HeronGate": "", "Emotet": "", "": "", "s": "",
	} {
		got := ""
		for _, span := range New(text).Mentions(name) {
			got += text[span.Start:span.End]
		}
		if got != want {
			t.Errorf("%q: got %q", name, got)
		}
	}
}

func TestAQuotationHasTheWordsThatWereGiven(t *testing.T) {
	piece := rapid.SampledFrom([]string{"the", "İ", "ß", "Loader", "木马", " ", "\n", ". ", "-", "“", "7"})
	join := func(t *rapid.T, most int) (text string) {
		for _, p := range rapid.SliceOfN(piece, 0, most).Draw(t, "pieces") {
			text += p
		}
		return text
	}
	rapid.Check(t, func(t *rapid.T) {
		quote := join(t, 6)
		text := join(t, 20) + " " + quote + " " + join(t, 20)
		span, ok := New(text).Quotation(quote)
		if ok != (len(Fold(quote)) >= 3) || ok && Fold(text[span.Start:span.End]) != Fold(quote) {
			t.Fatalf("%q in %q: %v, %t", quote, text, span, ok)
		}
	})
}
