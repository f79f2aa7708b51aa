package wording

import (
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/plain"
)

func TestNamesBecomeKindsAndWordsClasses(t *testing.T) {
	doc := plain.Read("Reed Loader dropped Silt, Rake and 3 more from its C&C.").Document()
	mark := func(name string, kind intel.EntityKind) Mark {
		at := strings.Index(doc.Text, name)
		return Mark{intel.Span{Start: at, End: at + len(name)}, kind}
	}
	rake := mark("Rake", intel.Tool)
	words := New(doc, []Mark{rake, mark("Reed Loader", intel.Malware), mark("Loader", intel.Tool), mark("Silt", intel.Malware)}).Words(doc.Sentences[0])
	if got := words.Path(10); got != "<malware> drop <malware> <tool> from talk" {
		t.Errorf("got %q", got)
	}
	before, _ := words.Around(rake.Span)
	if rest, names := before.PastList(); rest.At(0).Stem != stem("drops") || !rest.At(0).Past || names != 1 {
		t.Errorf("got %v after %d names", rest, names)
	}
}

func TestNoWordHasTwoClasses(t *testing.T) {
	for line := range strings.Lines(classesLexicon) {
		if fields := strings.Fields(line); fields[0] != "#" {
			for _, word := range fields[1:] {
				if got := classes()[stem(word)]; got != fields[0] {
					t.Errorf("%q is of %s and %s", word, fields[0], got)
				}
			}
		}
	}
}
