package encoder

import (
	"encoding/binary"
	"math"
	"sync"

	"github.com/dossier-cti/dossier/internal/ml/encoder/kernel"
	"github.com/dossier-cti/dossier/internal/ml/encoder/wordpiece"
	"github.com/dossier-cti/dossier/internal/ml/wire"
)

// magic opens a weights file, and changes with its layout.
const magic = "encoder1"

// A Model is a sentence encoder. It is safe for concurrent use.
type Model struct {
	shape
	vocabulary *wordpiece.Vocabulary
	embeddings embeddings
	layers     []layer

	kernels *kernel.Set
	passes  sync.Pool
}

type shape struct {
	dim, heads, maxTokens int
	// A layer's feed-forward network is the sum of several narrow blocks, whose
	// activations stay in the cache and are quantised more finely than one wide matrix.
	blocks, blockSize int
	epsilon           float32
}

// A layer's parameters are in the layouts that package kernel defines.
type layer struct {
	heads               [][]byte // each makes one head's queries, keys and values
	merge               []byte
	attentionNorm, norm []byte
	blocks              []block
}

type block struct{ up, down []byte }

// Decode returns the model in a file from training/encoder/export.py. The
// model computes from data where it lies, so the caller must not change it.
func Decode(data []byte) (*Model, error) {
	r := &reader{data: data}
	r.require(string(r.take(1, len(magic))) == magic)
	m := newModel(r.shape())
	layers, pieces, textBytes := r.number(1, 64), r.number(1, math.MaxInt32), r.number(1, math.MaxInt32)
	if r.damaged {
		return nil, wire.ErrDamaged
	}

	var ok bool
	m.vocabulary, ok = wordpiece.New(r.take(pieces, wordpiece.EntryBytes), r.take(1, textBytes))
	r.require(ok)
	m.embeddings = embeddings{
		words:     r.take(pieces, wordBytes(m.dim)),
		positions: r.take(m.maxTokens, 4*m.dim),
		norm:      r.take(1, kernel.NormBytes(m.dim)),
	}
	for i := 0; i < layers && !r.damaged; i++ {
		m.layers = append(m.layers, r.layer(m.shape, r.linear))
	}
	if r.damaged || len(r.data) > 0 {
		return nil, wire.ErrDamaged
	}
	return m, nil
}

func newModel(s shape) *Model {
	m := &Model{shape: s, kernels: kernel.Sets()[0]}
	m.passes.New = func() any { return newPass(m) }
	return m
}

// A reader cuts a file into its parts. After a fault it returns empty ones.
type reader struct {
	data    []byte
	damaged bool
}

func (r *reader) shape() shape {
	const widest = kernel.MaxInputs
	s := shape{
		dim: r.number(1, widest), heads: r.number(1, widest), maxTokens: r.number(2, kernel.Width),
		blocks: r.number(1, widest), blockSize: r.number(1, widest),
		epsilon: math.Float32frombits(uint32(r.number(0, int(math.Float32bits(1))))),
	}
	r.require(s.dim%(s.heads*kernel.Panel) == 0 && s.blockSize%kernel.Panel == 0)
	return s
}

func (r *reader) linear(outputs, inputs int) []byte {
	return r.take(1, kernel.LinearBytes(outputs, inputs))
}

func (r *reader) layer(s shape, linear func(outputs, inputs int) []byte) (l layer) {
	for range s.heads {
		l.heads = append(l.heads, linear(3*s.dim/s.heads, s.dim))
	}
	l.merge = linear(s.dim, s.dim)
	l.attentionNorm = r.take(1, kernel.NormBytes(s.dim))
	for range s.blocks {
		l.blocks = append(l.blocks, block{up: linear(s.blockSize, s.dim), down: linear(s.dim, s.blockSize)})
	}
	l.norm = r.take(1, kernel.NormBytes(s.dim))
	return l
}

// number returns the next uint32, or least if that is missing or out of range.
func (r *reader) number(least, most int) int {
	if b := r.take(1, 4); b != nil {
		if n := int(binary.LittleEndian.Uint32(b)); r.require(least <= n && n <= most) {
			return n
		}
	}
	return least
}

func (r *reader) take(count, size int) (part []byte) {
	if r.require(count <= len(r.data)/size) {
		part, r.data = r.data[:count*size:count*size], r.data[count*size:]
	}
	return part
}

func (r *reader) require(ok bool) bool {
	r.damaged = r.damaged || !ok
	return !r.damaged
}
