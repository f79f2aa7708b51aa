package mention_test

import (
	"testing"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
)

func TestCore(t *testing.T) {
	for name, want := range map[string]string{
		"the Heronet RAT": "Heronet", "Win32/Heronet.A": "Heronet", "Trojan-Spy.AndroidOS.Heronet.bc": "Heronet", "Heronet Exploit Kit": "Heronet",
		"Copper Wren Group": "Copper Wren", "Android Heronet": "Android Heronet", "TEMP.Heron": "TEMP.Heron", "Ransomware": "Ransomware", "++": "++",
	} {
		if got := mention.Core(name); got != want {
			t.Errorf("%q: got %q, want %q", name, got, want)
		}
	}
}
