package technique

import (
	"regexp"
	"strings"
	"testing"
)

func FuzzWrittenIDs(f *testing.F) {
	for _, seed := range []string{"T1059.001", "[t1059]", "techniques/T1059/001/", "T10-\n59 \n[.]003", "TA0002 TA505", "T1059.", "T1021.001/.002", "T"} {
		f.Add(seed)
	}
	canonical := regexp.MustCompile(`^(TA\d{4}|T\d{4}(\.0\d\d)?)$`)
	unwrap := strings.NewReplacer("-\n", "", " \n", "", "\n", "", "[.]", ".", "/", ".")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for w := range writtenIDs(text) {
			// Shorthand writes only the end of an id.
			written := strings.TrimLeft(strings.ToUpper(unwrap.Replace(text[w.Start:w.End])), ", .")
			if w.Start < end || !strings.HasSuffix(w.id, written) || !canonical.MatchString(w.id) {
				t.Fatalf("read %q at %d as %q", written, w.Start, w.id)
			}
			end = w.End
			isProductCode(text, w)
		}
	})
}

func TestShorthandForSiblings(t *testing.T) {
	var got string
	for w := range writtenIDs("T1021.001/.002/004, T1059/2024 and T1003.001/T1055") {
		got += w.id + " "
	}
	if want := "T1021.001 T1021.002 T1021.004 T1059 T1003.001 T1055 "; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
