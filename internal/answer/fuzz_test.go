package answer_test

import (
	"testing"

	"github.com/dossier-cti/dossier/internal/answer/question"
	"github.com/dossier-cti/dossier/internal/store"
	"github.com/dossier-cti/dossier/internal/store/storetest"
)

// FuzzAnyQuestionGetsAWholeReply relies on ask, which checks that each answer has its text, confidence and evidence.
func FuzzAnyQuestionGetsAWholeReply(f *testing.F) {
	for _, seed := range []string{
		"who hit European energy between 2019 and March 2023, and how?", "how many Russian groups use Mimikatz or PsExec but not Log4Shell?",
		"have we seen 198.51.100[.]7:443, 2001:db8::/32 or hxxp://a.example.com/b?", "is Cozy Bear the same as APT29?", "how did APT29 get in?",
	} {
		f.Add(seed)
	}
	s := storetest.Open(f, storetest.File(f))
	attack("Copper Wren", "Energy", "Poland", "").Dated(2023).Add(f, s)
	f.Fuzz(func(t *testing.T, text string) {
		base{t: t, store: s, viewer: store.Owner("ana")}.ask(text[:min(len(text), question.MaxBytes)])
	})
}
