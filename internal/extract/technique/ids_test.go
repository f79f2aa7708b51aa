package technique

import (
	"regexp"
	"strings"
	"testing"
)

func FuzzWrittenIDs(f *testing.F) {
	for _, seed := range []string{"T1059.001", "[t1059]", "techniques/T1059/001/", "T10-\n59 \n[.]003", "TA0002 TA505", "T1059.", "T"} {
		f.Add(seed)
	}
	canonical := regexp.MustCompile(`^(TA\d{4}|T\d{4}(\.0\d\d)?)$`)
	unwrap := strings.NewReplacer("-\n", "", " \n", "", "\n", "", "[.]", ".", "/", ".")
	f.Fuzz(func(t *testing.T, text string) {
		end := 0
		for w := range writtenIDs(text) {
			if written := strings.ToUpper(unwrap.Replace(text[w.Start:w.End])); w.Start < end || written != w.id || !canonical.MatchString(w.id) {
				t.Fatalf("read %q at %d as %q", written, w.Start, w.id)
			}
			end = w.End
			isProductCode(text, w)
		}
	})
}
