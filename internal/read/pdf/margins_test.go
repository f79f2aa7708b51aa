package pdf_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/pdf/pdftest"
)

func TestRunningTextGoesToTheMarginsAndRepeatedContentStays(t *testing.T) {
	var source pdftest.Document
	for i := range 4 {
		p := source.Page().Text(72, 30, regular, 8, "Example CERT").Text(500, 30, bold, 8, "TLP:AMBER")
		// The same rows at the same places, from the top of each page to its foot.
		for y := 70.0; y < 730; y += 20 {
			p.Text(72, y, regular, 10, "192.0.2.1").Text(300, y, regular, 10, "C2 server")
		}
		p.Text(280, 770, regular, 8, fmt.Sprintf("Page %d of 4", i+1))
		p.Raw("BT /Helvetica 60 Tf 0.7 0.7 -0.7 0.7 200 300 Tm (DRAFT) Tj ET")
	}
	d, err := newReader(t, options(limit.Default())).Read(t.Context(), source.Bytes())
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"Example CERT", "TLP:AMBER", "Page 1 of 4", "DRAFT"}; !slices.Equal(d.Margins, want) {
		t.Errorf("margins are %q, want %q", d.Margins, want)
	}
	if got, want := outline(d.Document()), slices.Repeat([]string{"table-row: 192.0.2.1|C2 server"}, 4*33); !slices.Equal(got, want) {
		t.Errorf("got %d blocks, want %d: %q", len(got), len(want), slices.Compact(got))
	}
}

func TestAddressesThatCountUpAreNoPageNumbers(t *testing.T) {
	var source pdftest.Document
	for i := range 4 {
		source.Page().Text(72, 40, regular, 10, fmt.Sprintf("192.0.2.%d", i+1)).Text(72, 200, regular, 10, "More.")
	}
	if text := mustRead(t, newReader(t, options(limit.Default())), source.Bytes()).Text; strings.Count(text, "192.0.2.") != 4 {
		t.Errorf("got %q", text)
	}
}
