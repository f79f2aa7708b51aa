package engine

import "github.com/tetratelabs/wazero/experimental"

// A heap is the memory of the current PDFium instance. The runtime's own would be
// copied as it grew, doubling the peak, and would not tell us when the cap was hit.
type heap struct {
	limit     uint64
	bytes     []byte
	release   func()
	exhausted bool
}

// Allocate implements experimental.MemoryAllocator.
func (h *heap) Allocate(initial, most uint64) experimental.LinearMemory {
	h.limit = min(max(h.limit, initial), most)
	h.bytes, h.release = reserve(h.limit)
	h.exhausted = false
	return h
}

// Reallocate implements experimental.LinearMemory.
func (h *heap) Reallocate(size uint64) []byte {
	if size > h.limit {
		h.exhausted = true
		return nil
	}
	if size <= uint64(cap(h.bytes)) {
		h.bytes = h.bytes[:size]
	} else {
		h.bytes = append(h.bytes, make([]byte, size-uint64(len(h.bytes)))...)
	}
	return h.bytes
}

// Free implements experimental.LinearMemory.
func (h *heap) Free() {
	if h.release != nil {
		h.release()
	}
	h.bytes, h.release = nil, nil
}
