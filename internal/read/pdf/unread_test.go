package pdf_test

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/ocr/ocrtest"
	"github.com/dossier-cti/dossier/internal/read/pdf/pdftest"
)

func TestImagesAreUnreadAndBlankPagesAreNot(t *testing.T) {
	var source pdftest.Document
	source.Page().Image(0, 0, pdftest.Width, pdftest.Height)
	source.Page()
	doc := mustRead(t, newReader(t, options(limit.Default())), source.Bytes())
	if len(doc.Pages) != 2 || len(doc.Unread) != 1 || doc.Unread[0].Page != 1 || !strings.Contains(doc.Unread[0].Reason, "image") {
		t.Errorf("got pages %v and gaps %v", doc.Pages, doc.Unread)
	}
}

func TestGarbledText(t *testing.T) {
	const sentence = "The backdoor calls bad.example and then good.example"
	private, accents := map[byte]string{}, map[byte]string{}
	for c := byte('!'); c <= '~'; c++ {
		private[c] = string(0xe000 + rune(c))
	}
	for i, r := range []rune("ǻčđěģħķŀňǿřșț") {
		accents["acdeghklnorst"[i]] = string(r)
	}
	r := newReader(t, options(limit.Default()))
	for name, c := range map[string]struct {
		remap      map[byte]string
		text, want string
		garbled    bool
	}{
		"one private letter": {map[byte]string{'b': "\ue003"}, sentence, "The �ackdoor calls ��� and then good.example", true},
		"a wrapped hash":     {map[byte]string{'3': "\ue003"}, "The sample has the hash " + hashA[:32] + "\n" + hashA[32:], "The sample has the hash ���\n���", true},
		"a whole font":       {private, sentence, "�", true},
		"look-alike accents": {accents, sentence, sentence, true},
		"German":             {map[byte]string{'A': "ä", 'O': "ö", 'U': "ü", 'Z': "ß"}, "grOZere SchAden fUr alle", "größere Schäden für alle", false},
	} {
		t.Run(name, func(t *testing.T) {
			source := pdftest.Document{Remap: c.remap}
			source.Page().Text(72, 130, regular, 10, "Readable.").Lines(72, 200, remapped, 10, strings.Split(c.text, "\n")...)
			doc := mustRead(t, r, source.Bytes())
			if want := "Readable.\n\n" + c.want; doc.Text != want {
				t.Errorf("got %q, want %q", doc.Text, want)
			}
			if garbled := len(doc.Unread) == 1 && strings.Contains(doc.Unread[0].Reason, "garbled"); garbled != c.garbled {
				t.Errorf("gaps are %v", doc.Unread)
			}
		})
	}
}

func TestMastheadIsNoGap(t *testing.T) {
	for top, gaps := range map[float64]int{70: 0, 400: 1} {
		var source pdftest.Document
		source.Page().Text(72, 300, regular, 10, "It flew south.").Picture(72, top, ocrtest.Draw("The Joint Advisory of the Harbour Agencies"))
		source.Page().Text(72, 300, regular, 10, "It came back.")
		source.Page().Text(72, 300, regular, 10, "It stayed.")
		if doc := mustRead(t, newReader(t, options(limit.Default())), source.Bytes()); len(doc.Unread) != gaps {
			t.Errorf("a picture at %v gives %v", top, doc.Unread)
		}
	}
}
