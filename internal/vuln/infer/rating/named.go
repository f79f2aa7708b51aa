package rating

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/ml/wire"
	"github.com/dossier-cti/dossier/internal/vuln/infer/corpus"
	"github.com/dossier-cti/dossier/internal/vuln/infer/wording"
)

// A glossary finds a weakness that a description calls by CWE's own name for it. Many CNAs open with one,
// and most weaknesses are too rare for the network to learn.
type glossary struct {
	// numbers holds the weakness for the hash of each name, and 0 for that of its first two or more words.
	numbers map[uint32]uint32
	// sieve has a bit for each hash, which spares nearly all words a search of the map.
	sieve [1 << 12]uint64
}

// namedChance is how often a name is right on the newest records, where the network says otherwise.
const namedChance = 0.7

func newGlossary(numbers map[uint32]uint32) *glossary {
	g := &glossary{numbers: numbers}
	for hash := range numbers {
		g.sieve[hash>>20] |= 1 << (hash & 63)
	}
	return g
}

// find returns the weakness with the longest name among the words, and where that stands, or else "".
func (g *glossary) find(words []wording.Word) (id string, span intel.Span) {
	longest := 0
	for first := range words {
		hash := words[first].Hash
		for last := first + 1; last < len(words); last++ {
			if hash = wording.Join(hash, words[last].Hash); g.sieve[hash>>20]&(1<<(hash&63)) == 0 {
				break
			}
			number, known := g.numbers[hash]
			if !known {
				break
			}
			if number != 0 && last-first > longest {
				longest, id, span = last-first, weaknessPrefix+strconv.Itoa(int(number)), intel.Span{Start: words[first].Start, End: words[last].End}
			}
		}
	}
	return id, span
}

// trainGlossary takes the names of three words or more, less those that NVD mostly files elsewhere:
// its "heap-based buffer overflow" is an out-of-bounds write.
func trainGlossary(records []corpus.Record, weaknesses []corpus.Weakness) *glossary {
	const fewestCases, since = 8, "2020"
	all, named, followed := glossaryOf(weaknesses), map[string]int{}, map[string]int{}
	for _, r := range records {
		if r.Source != corpus.NVD || r.Published < since || len(r.CWEs) == 0 {
			continue
		}
		id, _ := all.find(wording.Read(r.Description).Words)
		if named[id]++; slices.Contains(r.CWEs, id) {
			followed[id]++
		}
	}
	return glossaryOf(slices.DeleteFunc(slices.Clone(weaknesses), func(w corpus.Weakness) bool {
		return named[w.ID] >= fewestCases && 2*followed[w.ID] < named[w.ID]
	}))
}

func glossaryOf(weaknesses []corpus.Weakness) *glossary {
	const fewestWords = 3
	numbers := map[uint32]uint32{}
	for _, w := range weaknesses {
		name, _, _ := strings.Cut(w.Name, "(") // The brackets hold a short name, which a text may leave out.
		words := wording.Read(name).Words
		number, err := strconv.ParseUint(strings.TrimPrefix(w.ID, weaknessPrefix), 10, 32)
		if len(words) < fewestWords || err != nil {
			continue
		}
		hash := words[0].Hash
		for _, word := range words[1:] {
			hash = wording.Join(hash, word.Hash)
			numbers[hash] += 0
		}
		numbers[hash] = uint32(number)
	}
	return newGlossary(numbers)
}

func (g *glossary) append(data []byte) []byte {
	var pairs []uint32
	for _, hash := range slices.Sorted(maps.Keys(g.numbers)) {
		pairs = append(pairs, hash, g.numbers[hash])
	}
	return wire.Append(data, pairs)
}

func readGlossary(r *wire.Reader) *glossary {
	pairs, numbers := wire.Read[uint32](r), map[uint32]uint32{}
	if r.Require(len(pairs)%2 == 0) {
		for pair := range slices.Chunk(pairs, 2) {
			numbers[pair[0]] = pair[1]
		}
	}
	return newGlossary(numbers)
}
