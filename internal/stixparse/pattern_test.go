package stixparse_test

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/dossier-cti/dossier/internal/stixparse"
)

func parse(pattern string) stixparse.Pattern {
	return (&stixparse.Object{Pattern: pattern}).Comparisons()
}

func TestTheGrammarOfPatterns(t *testing.T) {
	for pattern, want := range map[string]string{
		`[a:b == 'x']`: "[[{a b [x]}]]",
		`[a:b='x'OR a:b NOT='y' OR a:b <> 'z' OR a:b NOT IN ('w')]`:                   "[[{a b [x]}] [{a b []}] [{a b []}] [{a b []}]]",
		`[a:b IN ('x', 4, 'y)') OR a:b IN ()]`:                                        "[[{a b [x y)]}] [{a b []}]]",
		`[a:b = h'0f' OR a:b = b'eA==' OR a:b = t'2020-01-01T00:00:00Z']`:             "[[{a b [0f]}] [{a b []}] [{a b []}]]",
		"[a:b = /* 'w' */ 'x' /* OR a:b = 'y' */] // OR [a:b = 'z']\nOR [a:b = '//']": "[[{a b [x]}] [{a b [//]}]]",
		`[x_url:hashes.'SHA-1' = 'x' OR a:hashes."MD5" = 'y' OR a:b[2].c = 'z']`:      "[[{x_url hashes.SHA-1 [x]}] [{a hashes.MD5 [y]}] [{a b[*].c [z]}]]",
		`[a:b = 'C:\Temp\\it\'s']`:                                                    `[[{a b [C:\Temp\it's]}]]`,
		`[EXISTS a:c AND a:b = 'x' OR NOT EXISTS a:d]`:                                "[[{a c []} {a b [x]}] [{a d []}]]",
		`[a:b = 'x'] OR [a:b = 'y'] FOLLOWEDBY [a:b = 'z']`:                           "[[{a b [x]} {a b [y]} {a b [z]}]]",
		`[a:b = 'x'] REPEATS 9 TIMES OR [a:b = 'y'] WITHIN 5 SECONDS`:                 "[[{a b [x]} {  []}] [{a b [y]}]]",
		`[a:b = 'x']] AND [a:b = 'y`:                                                  "[[{a b [x]} {a b []}]]",
		strings.Repeat("(", 60) + `[a:b = 'x']`:                                       "[]",
	} {
		if got := fmt.Sprint(parse(pattern)); got != want {
			t.Errorf("%s: got %s, want %s", pattern, got, want)
		}
	}
}

// expression returns a random pattern, and the values of which any one alone would match it.
func expression(random *rand.Rand, depth int, next *int) (text string, sufficient []string) {
	operand := func() (string, []string) {
		if depth > 0 && random.IntN(3) == 0 {
			text, sufficient := expression(random, depth-1, next)
			return "(" + text + ")", sufficient
		}
		*next++
		return fmt.Sprintf("[a:b = '%d']", *next), []string{fmt.Sprint(*next)}
	}
	text, term := operand()
	inSequence := false
	for range random.IntN(4) {
		operator := []string{"OR", "OR", "OR", "AND", "FOLLOWEDBY"}[random.IntN(5)]
		more, values := operand()
		if text += " " + operator + " " + more; operator == "OR" {
			sufficient, term = append(sufficient, term...), values
		} else {
			term, inSequence = nil, inSequence || operator == "FOLLOWEDBY"
		}
	}
	if inSequence {
		return text, nil
	}
	return text, append(sufficient, term...)
}

func TestAValueStandsAloneOnlyIfItSuffices(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 500 {
		text, want := expression(random, 3, new(0))
		var got []string
		for _, alternative := range parse(text) {
			if len(alternative) == 1 {
				got = append(got, alternative[0].Values...)
			}
		}
		if !slices.Equal(got, want) {
			t.Fatalf("%s: got %v, want %v", text, got, want)
		}
	}
}

// Any text is read without a panic, and comes back whole from a literal.
func FuzzPattern(f *testing.F) {
	f.Add(`[file:hashes.'SHA-1' IN ('a', h'0f') /* c */ AND x:y[*].z NOT = 'it\'s'] REPEATS 2 TIMES`)
	f.Fuzz(func(t *testing.T, text string) {
		parse(text)
		literal := "'" + strings.NewReplacer(`\`, `\\`, `'`, `\'`).Replace(text) + "'"
		want := stixparse.Pattern{{{Type: "a", Property: "b", Values: []string{text}}}, {{Type: "c", Property: "d"}}}
		if got := parse("[a:b = " + literal + " OR c:d LIKE " + literal + "]"); text != "" && !reflect.DeepEqual(got, want) {
			t.Errorf("got %q", got)
		}
	})
}
