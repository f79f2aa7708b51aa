package encoder

import (
	"bytes"
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	"github.com/dossier-cti/dossier/internal/ml/encoder/kernel"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

func tiny(t testing.TB) (*Model, []byte) {
	t.Helper()
	data, err := os.ReadFile("testdata/tiny.bin")
	if err != nil {
		t.Fatal(err)
	}
	m, err := Decode(data)
	if err != nil {
		t.Fatal(err)
	}
	return m, data
}

// everyLength returns texts that run from no token to more than the model reads.
func everyLength() (texts []string) {
	const long = "the loader runs a task; passwords leak (again) in cafés. "
	for n := range 3 * len(long) {
		texts = append(texts, strings.Repeat(long, 3)[:n])
	}
	return texts
}

// The digest holds CPUs to one another, where no one machine runs all the sets. A new fixture changes it.
func TestEverySetGivesTheSameBits(t *testing.T) {
	const want = "b33788724e6ac75c"
	for _, set := range kernel.Sets() {
		m, _ := tiny(t)
		m.kernels = set
		data, _ := binary.Append(nil, binary.LittleEndian, slices.Concat(m.Vectors(everyLength())...))
		if got := fmt.Sprintf("%.8x", sha256.Sum256(data)); got != want {
			t.Errorf("%s gives the digest %s, want %s", set.Name, got, want)
		}
	}
}

func TestVectorsIgnoreTheirNeighbours(t *testing.T) {
	m, _ := tiny(t)
	rapid.Check(t, func(t *rapid.T) {
		texts := rapid.SliceOfN(rapid.StringMatching(`[a-e .]{0,60}`), 0, 12).Draw(t, "texts")
		together := m.Vectors(texts)
		if len(together) != len(texts) {
			t.Fatalf("got %d vectors", len(together))
		}
		for i, vector := range together {
			if len(vector) != m.Dim() || !slices.Equal(vector, m.Vectors(texts[i : i+1])[0]) {
				t.Fatalf("%q has another vector when alone", texts[i])
			}
		}
	})
}

func TestLargeCallsAtOnce(t *testing.T) {
	m, _ := tiny(t)
	texts := []string{"run", "", "the task"}
	const copies = window/2 + 1
	want := slices.Repeat(m.Vectors(texts), copies)
	var callers sync.WaitGroup
	for range 4 {
		callers.Go(func() {
			if !slices.EqualFunc(m.Vectors(slices.Repeat(texts, copies)), want, slices.Equal) {
				t.Error("the vectors differ from those of a small call")
			}
		})
	}
	callers.Wait()
}

func TestPackLeavesFewGaps(t *testing.T) {
	var sequences []sequence
	for length := 2; length <= 64; length++ {
		sequences = append(sequences, sequence{tokens: make([]int32, length)})
	}
	// They hold 2079 tokens.
	if batches := pack(sequences, 128); len(batches) != 17 {
		t.Errorf("got %d batches, want 17", len(batches))
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	_, data := tiny(t)
	withNumber := func(i int, n uint32) []byte {
		changed := bytes.Clone(data)
		binary.LittleEndian.PutUint32(changed[len(magic)+4*i:], n)
		return changed
	}
	for name, damaged := range map[string][]byte{
		"empty":                nil,
		"short":                data[:len(data)-1],
		"long":                 append(bytes.Clone(data), 0),
		"another layout":       append([]byte("encoder0"), data[len(magic):]...),
		"no heads":             withNumber(1, 0),
		"uneven heads":         withNumber(1, 5),
		"too many tokens":      withNumber(2, kernel.Width+1),
		"a negative epsilon":   withNumber(5, 0xbf800000),
		"a huge vocabulary":    withNumber(7, 1<<31-1),
		"a piece out of range": withNumber(9, 1<<20),
		"an id out of range":   withNumber(10, 1<<31),
	} {
		if _, err := Decode(damaged); !errors.Is(err, wire.ErrDamaged) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

// FuzzDecode patches a good file, since few others would get past the sizes.
func FuzzDecode(f *testing.F) {
	_, good := tiny(f)
	f.Add(uint32(0), []byte(magic), uint32(0), "the loader")
	f.Add(uint32(len(magic)+4), []byte{1}, uint32(0), "one head")
	f.Add(uint32(44), []byte{0, 0, 0, 0, 9}, uint32(0), "!")
	f.Add(uint32(len(good)-8), []byte{0, 0, 0xc0, 0x7f}, uint32(0), "not a number")
	f.Add(uint32(0), []byte{}, uint32(100), "")
	f.Fuzz(func(t *testing.T, at uint32, patch []byte, cut uint32, text string) {
		data := bytes.Clone(good)
		copy(data[at%uint32(len(data)):], patch)
		m, err := Decode(slices.Clip(data[:len(data)-int(cut%uint32(len(data)))]))
		if err != nil {
			return
		}
		if vector := m.Vectors([]string{text})[0]; len(vector) != m.Dim() {
			t.Errorf("got %d numbers, want %d", len(vector), m.Dim())
		}
	})
}
