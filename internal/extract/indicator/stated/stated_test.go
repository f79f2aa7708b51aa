package stated_test

import (
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/stated"
)

func TestAValueTakesItsStandardFormOrIsRefused(t *testing.T) {
	for kind, values := range map[intel.ObservableKind]map[string]string{
		intel.DomainName:  {"_a.b-c.Example.net": "_a.b-c.example.net", "-a.example.net": "", "::ffff:45.9.1.1": "45.9.1.1", "45.9.1.77/24": "45.9.1.0/24"},
		intel.URL:         {"tcp://wren/a b": "tcp://wren/a%20b", "a.example.net:81/x": "a.example.net:81/x", "a:b": "", "/gate.php": "", "http://": ""},
		intel.Email:       {"a@b.example": "a@b.example", "@": "", "a@b": ""},
		intel.RegistryKey: {"HKCU": "HKEY_CURRENT_USER", `hklm\a b\"c"`: `HKEY_LOCAL_MACHINE\a b\"c"`, `Software\a`: `Software\a`},
	} {
		for value, want := range values {
			if o, ok := stated.As(kind, value); ok != (want != "") || ok && o.Value != want {
				t.Errorf("%s: got %q, %t", value, o.Value, ok)
			}
		}
	}
}
