package wordpiece

import (
	"encoding/binary"
	"slices"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"
)

// build numbers the pieces in their order, after the three special ones.
func build(t rapid.TB, pieces ...string) (*Vocabulary, []string) {
	pieces = append([]string{"[UNK]", "[CLS]", "[SEP]"}, pieces...)
	var index, text []byte
	for _, piece := range slices.Sorted(slices.Values(pieces)) {
		text = append(text, piece...)
		index = binary.LittleEndian.AppendUint32(index, uint32(len(text)))
		index = binary.LittleEndian.AppendUint32(index, uint32(slices.Index(pieces, piece)))
	}
	v, ok := New(index, text)
	if !ok {
		t.Fatalf("%q is refused", pieces)
	}
	return v, pieces
}

// The encoder's tests compare more kinds of text with Hugging Face's tokens.
func TestTokens(t *testing.T) {
	v, pieces := build(t, "load", "loader", "##er", "##s", "#", ".", "a", "##a")
	for text, want := range map[string]string{
		"":                                "",
		"Lóaders.":                        "loader ##s .",
		"loadx load":                      "[UNK] load",
		"lo\xffad":                        "load",
		"##s":                             "# # [UNK]",
		"a a a loaders a":                 "a a a loader",
		strings.Repeat("a", 100):          "a ##a ##a ##a",
		strings.Repeat("a", 1<<20) + " a": "[UNK] a",
	} {
		var got []string
		for _, id := range v.Tokens(text, 6) {
			got = append(got, pieces[id])
		}
		if !slices.Equal(got, strings.Fields("[CLS] "+want+" [SEP]")) {
			t.Errorf("%.20q gives %q, want %q", text, got, want)
		}
	}
}

func TestTheRestOfAHugeTextCostsNothing(t *testing.T) {
	v, _ := build(t, "a")
	text := strings.Repeat("a ", 10<<20)
	start := time.Now()
	for range 1000 {
		v.Tokens(text, 64)
		if time.Since(start) > 10*time.Second {
			t.Fatal("it reads past the limit")
		}
	}
}

func TestLongestPrefixEqualsASearchOfAll(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v, pieces := build(t, rapid.SliceOfDistinct(rapid.StringMatching(`[abc]{1,4}`), rapid.ID).Draw(t, "pieces")...)
		key := rapid.StringMatching(`[abc]{0,6}`).Draw(t, "key")
		want := ""
		for _, piece := range pieces {
			if strings.HasPrefix(key, piece) && len(piece) > len(want) {
				want = piece
			}
		}
		if id, length := v.longestPrefix([]byte(key)); length != len(want) || length > 0 && pieces[id] != want {
			t.Fatalf("got %q, of length %d, want %q", pieces[id], length, want)
		}
	})
}

func TestNewNeedsTheSpecialTokens(t *testing.T) {
	if _, ok := New([]byte{5, 0, 0, 0, 0, 0, 0, 0}, []byte("[UNK]")); ok {
		t.Error("a vocabulary without [CLS] is accepted")
	}
}

func FuzzTokens(f *testing.F) {
	v, _ := build(f, "a", "##a", "ab", "##b", "e", "##e", "解", ",")
	f.Add("Abba, é解\u200b\xff한", uint8(3))
	f.Add(strings.Repeat("é", 300), uint8(0))
	f.Fuzz(func(t *testing.T, text string, room uint8) {
		inner := func(text string, limit int) []int32 {
			ids := v.Tokens(text, limit)
			if len(ids) > limit || ids[0] != v.start || ids[len(ids)-1] != v.end {
				t.Fatalf("got %v", ids)
			}
			return ids[1 : len(ids)-1]
		}
		enough := 6*len(text) + 2
		all := inner(text, enough)
		if some := inner(text, int(room)+2); !slices.Equal(some, all[:min(len(all), int(room))]) {
			t.Errorf("%v is not the start of %v", some, all)
		}
		if twice := inner(text+" "+text, enough); !slices.Equal(twice, slices.Concat(all, all)) {
			t.Errorf("the text gives %v, but twice over %v", all, twice)
		}
	})
}
