package workbench

import (
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier"
	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/server/servertest"
)

var bases = flag.String("bases", "", "the SQLite knowledge bases to compare, between commas; each is copied first")

// BenchmarkPages times the server's part of the inbox and of the example's review page.
func BenchmarkPages(b *testing.B) {
	for base := range strings.FieldsFuncSeq(*bases, func(r rune) bool { return r == ',' }) {
		data, err := os.ReadFile(base)
		copied := filepath.Join(b.TempDir(), "dossier.db")
		if err == nil {
			err = os.WriteFile(copied, data, 0o600)
		}
		if err != nil {
			b.Fatal(err)
		}
		s := servertest.StartOn(b, copied)
		interests := intel.Interests{Sectors: []string{"Energy"}, Countries: []string{"Germany"}, Products: []string{"Exchange"}}
		if _, err := s.Base.SetInterests(b.Context(), interests); err != nil {
			b.Fatal(err)
		}
		id := s.Add("report.md", string(dossier.Example().Data), "").SHA256
		for _, page := range [][2]string{{"ranked", "/"}, {"by-date", "/?order=date"}, {"filtered", "/?entity=APT28"}, {"review", "/reports/" + id}} {
			b.Run(filepath.Base(base)+"/"+page[0], func(b *testing.B) {
				client := s.AsOwner()
				client.Get(page[1]).Want(200)
				for b.Loop() {
					client.Get(page[1])
				}
			})
		}
	}
}
