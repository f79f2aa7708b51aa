package pddl

import (
	"regexp"
	"strings"
	"testing"
)

// FuzzToken holds any text to PDDL's grammar of a name, and its letter case to making no difference.
func FuzzToken(f *testing.F) {
	for _, text := range []string{"", ".", "(and ?x) ; \n", "-1.2", "製品\xff", strings.Repeat("a+", 200)} {
		f.Add(text)
	}
	name := regexp.MustCompile(`^part-[a-z0-9][a-z0-9_-]{0,120}$`)
	f.Fuzz(func(t *testing.T, text string) {
		if token := Token("part", text); !name.MatchString(token) || Token("part", "A"+text) != Token("part", "a"+text) {
			t.Fatal(token)
		}
	})
}

func TestTokens(t *testing.T) {
	if got := Token("p", " Café  (Pro) 1.2-3"); got != "p-cafe-pro-1_2-3" {
		t.Error(got)
	}
	for _, pair := range [][2]string{{"C", "C++"}, {"C", "C#"}, {"1.2.3", "1.2-3"}, {"製品 1", "另一个 1"}} {
		if Token("p", pair[0]) == Token("p", pair[1]) {
			t.Errorf("%q share a token", pair)
		}
	}
}

func TestConnectivesAreFlatAndNeverEmpty(t *testing.T) {
	a, b := Atom("a"), Atom("b")
	if got := And(Or(), And(a, Or(b)), a, Or(a, Or(Not(b), a))).String(); got != "(and (a) (b) (or (a) (not (b))))" {
		t.Error(got)
	}
}
