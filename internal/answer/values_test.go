package answer_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

func TestValuesAreFoundWithTheirNeighbours(t *testing.T) {
	each(t, func(t *testing.T, b base) {
		r := storetest.NewReport("Copper Wren used 198.51.100.7 and 198.51.101.9 and 2001:db8::7 and 203.0.113.0/28 too.",
			"It ran mail.relay.example and https://files.example/wren/a.bin too.", "Our lab is at quiet.example today.")
		r.Relate(r.Indicator(intel.IPv4, "198.51.100.7"), intel.Indicates, r.Entity(intel.Actor, "Copper Wren"), "used")
		for value, kind := range map[string]intel.ObservableKind{
			"198.51.101.9": intel.IPv4, "2001:db8::7": intel.IPv6, "203.0.113.0/28": intel.IPv4,
			"mail.relay.example": intel.DomainName, "https://files.example/wren/a.bin": intel.URL,
		} {
			r.Indicator(kind, value)
		}
		r.Add(t, b.store)
		secret := storetest.NewReport("It used 198.51.100.99 and hidden.example too.")
		secret.Document.TLP = intel.TLPRed
		secret.Indicator(intel.IPv4, "198.51.100.99")
		secret.Add(t, b.store)
		b.gives("have we seen 198.51.100.0/24?", "198.51.100.7", "198.51.100.99")

		b = b.as(intel.TLPAmber).reading(read("a guess", 0.9, r))
		for question, want := range map[string]string{
			"have we seen 198.51.100[.]7:443?":                               "Yes",
			"have we seen this address: 198.51.100.7":                        "Yes",
			"is 198.51.100.7 bad?":                                           "198.51.100.7",
			"what do we know about 198.51.100.7?":                            "198.51.100.7",
			"198.51.100.7":                                                   "198.51.100.7",
			"have we seen hxxp://198.51.100[.]7/login?":                      "198.51.100.7",
			"have we seen 198.51.100.0/24?":                                  "198.51.100.7",
			"have we seen 198.51.100.0/23?":                                  "198.51.100.7 198.51.101.9",
			"have we seen 198.51.10.0/24?":                                   "",
			"have we seen 2001:db8::/32?":                                    "2001:db8::7",
			"have we seen 203.0.113.9?":                                      "203.0.113.0/28",
			"have we seen 203.0.113.16?":                                     "",
			"have we seen relay[.]example?":                                  "mail.relay.example",
			"have we seen lay[.]example?":                                    "",
			"have we seen www.mail.relay[.]example?":                         "mail.relay.example",
			"have we seen 198.51.101.9, 192.0.2.1 and mail.relay[.]example?": "198.51.101.9 mail.relay.example",
		} {
			b.gives(question, strings.Fields(want)...)
		}
		equal(t, "whose it is", b.best("have we seen 198.51.100.7?").Detail, "attacker's, tied to Copper Wren")
		equal(t, "a shared host", b.best("have we seen https://files.example/other?").Detail, "its host · in a URL: attacker's")
		equal(t, "what is missing", b.ask("have we seen 198.51.101.9 or 192.0.2.1?").Note, "192.0.2.1 is not in your reports.")
		equal(t, "in the text alone", b.ask("have we seen quiet[.]example?").Note,
			"quiet.example is no finding, but a search of the text finds it in report "+intel.ShortID(r.ID())+".")
		equal(t, "not understood", b.reading().ask("did 198.51.100.0/24 wake the night shift?").Note, "Your reports do bear on 198.51.100.0/24: ask for it alone.")
		equal(t, "above the clearance", b.ask("have we seen hidden[.]example?").Note, "")
	})
}
