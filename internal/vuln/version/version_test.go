package version

import (
	"cmp"
	"strings"
	"testing"
)

func TestCompare(t *testing.T) {
	ascending := []string{"0.9", "1.0-beta", "1.0-rc2", "v1.0", "1.0a", "1.0.2", "1.0.10", "1.0.*", "1.099999999999999999999", "2"}
	for i, a := range ascending {
		for j, b := range ascending {
			if got := Compare(a, b); got != cmp.Compare(i, j) {
				t.Errorf("Compare(%s, %s) = %d", a, b, got)
			}
		}
	}
}

func TestNextBranch(t *testing.T) {
	for _, c := range [][3]string{
		{"1.14.11", "1.15.7", "1.15"}, {"1.14.11", "1.15.0", "1.15.0"}, {"10.2.7-h8", "10.2.9-h1", "10.2.8"},
		{"22.4R1-S2-EVO", "22.4R3-EVO", "22.4R2-EVO"}, {"1.14.2", "1.14.9", ""}, {"7", "9", ""},
	} {
		if got := NextBranch(c[0], c[1]); got != c[2] {
			t.Errorf("%s and %s gave %q", c[0], c[1], got)
		}
	}
}

func TestRanges(t *testing.T) {
	for text, want := range map[string]string{
		"= 3.1.0beta5":                                        "3.1.0beta5",
		"7.2, 7.3 and 7.4":                                    "7.2|7.3|7.4",
		">= 1.3.0, < 1.3.19":                                  "from 1.3.0 before 1.3.19",
		"<1.2, >2.0, <=2.4":                                   "before 1.2|after 2.0 through 2.4",
		"firmware Ver.2.37 and earlier":                       "through 2.37",
		"All versions < V7.5 SP2 Update 15":                   "before V7.5 SP2 Update 15",
		"All versions prior to and including 0.2.1":           "through 0.2.1",
		"4.4.0 to 4.7.7; 5.0 and later":                       "from 4.4.0 through 4.7.7|from 5.0",
		"3.7.0-3.10.14, 4.0 – 4.2":                            "from 3.7.0 through 3.10.14|from 4.0 through 4.2",
		"17.1 versions prior to 17.1R1-S7, 17.1R2-S2, 17.1R3": "from 17.1 before 17.1R1-S7|from 17.1R2 before 17.1R2-S2",
		"1.2.3-4.1":                                           "1.2.3-4.1",
		"All versions":                                        "",
		"All versions of 3.2 series":                          "?",
		"all except 2.0":                                      "?",
		"prior to 3005.2 or 3006.2":                           "?",
		"#":                                                   "?",
		"#. SP2":                                              "?",
		"1.0 2.0":                                             "?",
		"before":                                              "?",
	} {
		var words []string
		for _, r := range Ranges(text) {
			words = append(words, r.String())
		}
		if words == nil {
			words = []string{"?"}
		}
		if got := strings.Join(words, "|"); got != want {
			t.Errorf("%q gave %q", text, got)
		}
	}
}

func FuzzRanges(f *testing.F) {
	f.Add("<1.2, >2.0, <=2.4; 3.7.0-3.10.14 and V7.5 SP2 or later")
	f.Fuzz(func(t *testing.T, text string) {
		for _, r := range Ranges(text) {
			if r.Version != "" && r.String() != r.Version || r.StartIncluding != "" && r.StartExcluding != "" || r.EndIncluding != "" && r.EndExcluding != "" {
				t.Fatalf("%+v is neither one version nor one range", r)
			}
			for word := range strings.FieldsSeq(strings.Join([]string{r.Version, r.StartIncluding, r.StartExcluding, r.EndIncluding, r.EndExcluding}, " ")) {
				if !strings.Contains(text, word) {
					t.Fatalf("%q is not in the text", word)
				}
			}
		}
	})
}
