package inventory

import (
	"bufio"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/gzip"
	"golang.org/x/text/transform"

	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/wide"
)

const (
	maxBytes = 16 << 30
	// Past the first freeBytes, a gzipped file may unpack to maxExpansion times its size.
	freeBytes    = 64 << 20
	maxExpansion = 200
	// headBytes is how far the format is looked for.
	headBytes = 64 << 10
)

// open returns a file's content, unpacked and in UTF-8.
func open(file io.Reader) (*bufio.Reader, error) {
	packed := &meter{source: file}
	r := bufio.NewReader(packed)
	if head, _ := r.Peek(2); string(head) == "\x1f\x8b" {
		unpacked, err := gzip.NewReader(r)
		if err != nil {
			return nil, fmt.Errorf("the gzip file is damaged: %w", err)
		}
		r = bufio.NewReader(&meter{source: unpacked, packed: packed})
	}
	head, _ := r.Peek(3)
	decoder := wide.Decoder(head)
	if decoder == nil {
		decoder = transform.Nop
	}
	if string(head) == "\ufeff" {
		_, _ = r.Discard(len(head)) // It has been peeked at.
	}
	return bufio.NewReaderSize(transform.NewReader(r, decoder), headBytes), nil
}

// A meter limits the bytes that pass. It repeats an error, which a peek would use up.
type meter struct {
	source io.Reader
	// packed measures what the source unpacks, if it does.
	packed *meter
	count  int64
	err    error
}

func (m *meter) Read(p []byte) (n int, err error) {
	if m.err != nil {
		return 0, m.err
	}
	n, m.err = m.source.Read(p)
	switch m.count += int64(n); {
	case m.count > maxBytes:
		m.err = limit.Exceeded("the file", maxBytes)
	case m.packed == nil:
	case m.count > freeBytes+maxExpansion*m.packed.count:
		m.err = fmt.Errorf("it unpacks to more than the limit of %d times its size", maxExpansion)
	case m.err != nil && !errors.Is(m.err, io.EOF):
		m.err = fmt.Errorf("the gzip file is damaged or cut short: %w", m.err)
	}
	return n, m.err
}
