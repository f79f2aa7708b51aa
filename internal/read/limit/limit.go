// Package limit states how much input the readers accept.
package limit

import (
	"fmt"
	"io"
	"time"
)

// Limits bounds what one input may cost.
type Limits struct {
	// FileBytes bounds a file, a download or standard input.
	FileBytes int64
	// UnpackedBytes bounds the parts of a DOCX that are decompressed.
	UnpackedBytes int64
	// TextBytes bounds the text that a document yields.
	TextBytes int
	// Lines bounds a text file, each of whose lines may cost some hundreds of bytes.
	Lines int
	// Cells bounds the cells of its tables, for the same reason.
	Cells int
	// Pages bounds a PDF.
	Pages int
	// PDFMemoryBytes and PDFTime bound the PDF engine.
	PDFMemoryBytes int64
	PDFTime        time.Duration
	// Pixels bounds a picture, and PictureTime the OCR of one.
	Pixels      int
	PictureTime time.Duration
	// Pictures bounds how many of a document's pictures are read, and OCRTime the sum of their times.
	Pictures int
	OCRTime  time.Duration
	// FetchTime bounds a download, redirects included.
	FetchTime time.Duration
}

// Default returns limits that lie well above the largest published reports.
func Default() Limits {
	return Limits{
		FileBytes:      200 << 20,
		UnpackedBytes:  200 << 20,
		TextBytes:      20 << 20,
		Lines:          1_000_000,
		Cells:          4_000_000,
		Pages:          2000,
		PDFMemoryBytes: 1 << 30,
		PDFTime:        2 * time.Minute,
		Pixels:         50_000_000,
		PictureTime:    2 * time.Minute,
		Pictures:       500,
		OCRTime:        30 * time.Minute,
		FetchTime:      time.Minute,
	}
}

// Exceeded returns the error for something that is larger than a limit in bytes.
func Exceeded(what string, limit int64) error {
	if limit < 1<<20 {
		return fmt.Errorf("%s is larger than the limit of %d bytes", what, limit)
	}
	return fmt.Errorf("%s is larger than the limit of %d MB", what, limit>>20)
}

// ReadAll reads r to its end, and fails as soon as it has given more than limit bytes.
func ReadAll(r io.Reader, what string, limit int64) ([]byte, error) {
	data, err := io.ReadAll(io.LimitReader(r, limit+1))
	if int64(len(data)) > limit {
		return nil, Exceeded(what, limit)
	}
	return data, err
}
