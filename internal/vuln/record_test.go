package vuln

import (
	"slices"
	"testing"
)

func TestNewestFirst(t *testing.T) {
	want := []string{"CVE-2031-10000", "CVE-2031-9999", "CVE-2030-20000", "GO-2031-0002", "GO-2031-0001"}
	if got := slices.SortedFunc(slices.Values(slices.Sorted(slices.Values(want))), NewestFirst); !slices.Equal(got, want) {
		t.Error(got)
	}
}
