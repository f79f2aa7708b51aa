package stiximport_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/export/stix"
)

func TestOwnBundlesComeBackAsTheyWent(t *testing.T) {
	extractor := dossier.New(dossier.Options{})
	defer extractor.Close()
	for _, path := range []string{"examples/report.md", "cmd/dossier/testdata/reports/every-kind.txt", "cmd/dossier/testdata/reports/relations.txt"} {
		want, err := extractor.File(t.Context(), "../../"+path)
		if err != nil {
			t.Fatal(err)
		}
		var bundle bytes.Buffer
		if err := stix.Write(&bundle, want); err != nil {
			t.Fatal(err)
		}
		got := imported(t, bundle.String())
		if a, b := claims(got), claims(want); !slices.Equal(a, b) {
			only := func(a, b []string) []string {
				return slices.DeleteFunc(slices.Clone(a), func(line string) bool { return slices.Contains(b, line) })
			}
			t.Errorf("%s: gained %q, lost %q", path, only(a, b), only(b, a))
		}
		if a, b := got.Document, want.Document; a.TLP != b.TLP || a.Publisher != b.Publisher || !a.Published.Equal(b.Published) || a.Unread != nil {
			t.Errorf("%s: got %+v with the gaps %v, want %+v", path, a.Metadata, a.Unread, b.Metadata)
		}
	}
}
