package answer_test

import (
	"flag"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

var salads = flag.Int("questions", 100, "how many random questions to ask")

// FuzzAnyQuestionGetsAWholeReply relies on ask, which checks that each answer has its text, confidence and evidence.
func FuzzAnyQuestionGetsAWholeReply(f *testing.F) {
	words := strings.Fields(`who which what how many is did have we seen hit use uses by groups malware reports mention and or both but not the same as
		in 2023 since March last year European energy Poland Russian APT29 Mimikatz Log4Shell persistence get in ? ,
		198.51.100[.]7:443 2001:db8::/32 hxxp://a.example.com/b`)
	// Chance seldom spells a word, so the seeds are rows of them.
	random := rand.New(rand.NewPCG(1, 1))
	for range *salads {
		text := words[random.IntN(8)]
		for range 1 + random.IntN(7) {
			text += " " + words[random.IntN(len(words))]
		}
		f.Add(text)
	}
	s := storetest.Open(f, storetest.File(f))
	attack("Copper Wren", "Energy", "Poland", "").Dated(2023).Add(f, s)
	f.Fuzz(func(t *testing.T, text string) {
		base{t: t, store: s, viewer: store.Owner("ana")}.ask(text[:min(len(text), question.MaxBytes)])
	})
}
