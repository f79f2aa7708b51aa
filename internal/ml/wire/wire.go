// Package wire writes and reads the arrays that weights files are made of: a
// count, then little-endian values. Reading is a copy, so models load fast.
package wire

import (
	"encoding/binary"
	"errors"
	"unsafe"

	"golang.org/x/sys/cpu"
)

// ErrDamaged is the error for data that ends early or contradicts itself.
var ErrDamaged = errors.New("the weights are damaged")

// Number lists the types that an array may hold.
type Number interface {
	int8 | uint8 | uint16 | uint32 | float32 | float64
}

// Append adds an array to data.
func Append[T Number](data []byte, values []T) []byte {
	data = binary.LittleEndian.AppendUint32(data, uint32(len(values)))
	data, _ = binary.Append(data, binary.LittleEndian, values) // It fails only for types that Number rules out.
	return data
}

// A Reader reads arrays in the order of their writing. After a fault it returns empty ones.
type Reader struct {
	data    []byte
	damaged bool
}

// NewReader returns a reader of data.
func NewReader(data []byte) *Reader { return &Reader{data: data} }

// Read returns the next array. It allocates no more than the data holds.
func Read[T Number](r *Reader) []T {
	const countBytes = 4
	if !r.Require(len(r.data) >= countBytes) {
		return nil
	}
	count, rest := uint64(binary.LittleEndian.Uint32(r.data)), r.data[countBytes:]
	size := count * uint64(binary.Size(T(0)))
	if !r.Require(size <= uint64(len(rest))) {
		return nil
	}
	values := make([]T, count)
	if cpu.IsBigEndian {
		_, _ = binary.Decode(rest[:size], binary.LittleEndian, values) // The sizes agree.
	} else {
		// Decoding value by value takes several times as long, which shows in every short run.
		copy(unsafe.Slice((*byte)(unsafe.Pointer(unsafe.SliceData(values))), size), rest)
	}
	r.data = rest[size:]
	return values
}

// Require records a fault unless ok. It reports whether all is well so far.
func (r *Reader) Require(ok bool) bool {
	r.damaged = r.damaged || !ok
	return !r.damaged
}

// Close returns [ErrDamaged] if there was a fault or data is left over.
func (r *Reader) Close() error {
	if !r.Require(len(r.data) == 0) {
		return ErrDamaged
	}
	return nil
}
