package cli

import (
	"strings"
	"testing"
)

func TestOnlyUnreadPicturesAreCounted(t *testing.T) {
	var out strings.Builder
	n := notices{w: &out}
	for range 5 {
		n.tell("a.pdf: not read: page 1: pictures; to read them, use --ocr all")
		n.tell("b.pdf: not read: page 2: a broken font")
	}
	n.finish()
	if got := out.String(); strings.Count(got, "a.pdf") != 2 || strings.Count(got, "b.pdf") != 5 || !strings.Contains(got, "3 further reports") {
		t.Error(got)
	}
}
