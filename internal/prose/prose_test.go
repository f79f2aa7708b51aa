package prose_test

import (
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

func TestSentences(t *testing.T) {
	for _, want := range [][]string{
		{"It runs a.exe v1.2 in the U.S. East region.", "Then it stops!", "Why?"},
		{"See Fig. 3, e.g. The loader.", "It said “done.”", "It is written in C.", "3 hosts fell."},
		{"The loader starts and then it goes\non to the next line of the page."},
		{"木马下载载荷。", "然后退出。"},
	} {
		text := strings.Join(want, " ")
		var got []string
		for _, span := range prose.Sentences(text, []intel.Block{{Span: intel.Span{End: len(text)}, Kind: intel.Paragraph}}) {
			got = append(got, text[span.Start:span.End])
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// TestCuesAgreeWithRegexps checks the hand-rolled matching against the obvious, slow way.
func TestCuesAgreeWithRegexps(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	words := func(n int) string {
		var picked []string
		for range n {
			picked = append(picked, []string{"a", "ab", "abc", "b", "ba", "é"}[random.IntN(6)])
		}
		return strings.Join(picked, " ")
	}
	for range 3000 {
		phrase := prose.NewPhrase(strings.ToUpper(strings.ReplaceAll(words(random.IntN(4)), " ", ", ")))
		cues := words(1+random.IntN(2)) + []string{"", "*"}[random.IntN(2)] + "|" + words(2)
		pattern := " (" + strings.ReplaceAll(cues, "*", `\S*`) + ") "
		for pattern, got := range map[string]bool{
			pattern: phrase.Has(prose.Cues(cues)), "^" + pattern: phrase.StartsWith(prose.Cues(cues)),
			pattern + "$": phrase.EndsWith(prose.Cues(cues)), "^" + pattern + "$": phrase.Is(prose.Cues(cues)),
		} {
			if want := regexp.MustCompile(pattern).MatchString(string(phrase)); got != want {
				t.Fatalf("%q against %q: got %t", phrase, pattern, got)
			}
		}
	}
}
