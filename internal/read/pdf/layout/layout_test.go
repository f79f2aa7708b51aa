package layout

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// scatter draws a page of text blocks, grids and stray words at random. Each word is different.
func scatter(seed uint64) (page.Page, []string) {
	random := rand.New(rand.NewPCG(seed, 0))
	fonts := []*page.Font{{}, {Bold: true}, {Mono: true}}
	p := page.Page{Box: page.Box{Right: 4000, Bottom: 4000}}
	var texts []string
	for range 1 + random.IntN(8) {
		left, top := 1000+500*random.Float32(), 1000+700*random.Float32()
		size, font := 4+16*random.Float32(), fonts[random.IntN(len(fonts))]
		across, down := size*(3+4*random.Float32()), size*(0.5+2*random.Float32())
		rows, columns, ruled, byColumn := 1+random.IntN(12), 1+random.IntN(6), random.IntN(3) == 0, random.IntN(3) == 0
		for i := range rows * columns {
			row, column := i/columns, i%columns
			if byColumn {
				row, column = i%rows, i/rows
			}
			x, y := left+across*float32(column), top+down*float32(row)
			if ruled {
				p.Strokes = append(p.Strokes, page.Box{Left: x - 2, Top: y + 0.3*size, Right: x + across, Bottom: y + 0.3*size})
			}
			if random.IntN(6) > 0 {
				texts = append(texts, fmt.Sprintf("<w%d>", len(texts)))
				p.Words = append(p.Words, page.Word{
					Text: texts[len(texts)-1], Font: font, Size: size, Spaced: random.IntN(2) == 0,
					Left: x, Right: x + 3*size*random.Float32(), Baseline: y,
				})
			}
		}
	}
	return p, texts
}

func textOf(doc Document) string {
	var text strings.Builder
	for _, p := range doc.Pages {
		for _, b := range p.Blocks {
			text.WriteString(b.Text + strings.Join(b.Cells, "\t") + "\n")
		}
	}
	return text.String()
}

// However words lie, each comes out exactly once, and the same way every time.
func FuzzArrange(f *testing.F) {
	for seed := range uint64(400) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		p, words := scatter(seed)
		doc, err := Arrange(t.Context(), []page.Page{p})
		if err != nil {
			t.Fatal(err)
		}
		text := textOf(doc)
		for _, word := range words {
			if n := strings.Count(text, word); n != 1 {
				t.Fatalf("%s occurs %d times in %q", word, n, text)
			}
		}
		p, _ = scatter(seed)
		if again, _ := Arrange(t.Context(), []page.Page{p}); !reflect.DeepEqual(doc, again) {
			t.Fatal("a second run gave another layout")
		}
	})
}

// Quadratic work on this many words would take minutes.
func TestHugePagesTakeLinearTime(t *testing.T) {
	const n = 100_000
	random := rand.New(rand.NewPCG(1, 0))
	for name, place := range map[string]func(i int) (x, y int){
		"one line":    func(i int) (int, int) { return 40 * i, 5000 },
		"one column":  func(i int) (int, int) { return 0, 12 * i },
		"two columns": func(i int) (int, int) { return 100 * (i % 2), 12 * (i / 2) },
		"one spot":    func(int) (int, int) { return 0, 5000 },
		"grid":        func(i int) (int, int) { return 40 * (i % 300), 12 * (i / 300) },
		"staircase":   func(i int) (int, int) { return 20*i + 60*(i%2), 12 * (i / 2) },
		"top edge":    func(i int) (int, int) { return 40 * (i / 2), 20 + 30*(i%2) },
		"noise":       func(int) (int, int) { return random.IntN(20_000), random.IntN(200_000) },
	} {
		t.Run(name, func(t *testing.T) {
			p, font := page.Page{Box: page.Box{Right: 5e6, Bottom: 5e6}}, &page.Font{}
			for i := range n {
				x, y := place(i)
				p.Words = append(p.Words, page.Word{
					Text: fmt.Sprint("W", i), Font: font, Size: 10, Left: float32(x), Right: float32(x + 20), Baseline: float32(y + 10),
				})
			}
			start := time.Now()
			doc, _ := Arrange(t.Context(), []page.Page{p})
			if words, took := strings.Count(textOf(doc), "W"), time.Since(start); words != n || took > 10*time.Second {
				t.Errorf("got %d words in %v", words, took)
			}
		})
	}
}
