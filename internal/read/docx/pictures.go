package docx

import (
	"archive/zip"
	"context"
	"errors"
	"image"
	"io"
	"slices"
	"strconv"

	"github.com/dossier-cti/dossier/internal/read/ocr"
	"github.com/dossier-cti/dossier/internal/read/raster"
)

// A picture is an image in the body. It follows the paragraph or row that holds it.
type picture struct {
	// id names its relation.
	id string
	// small says that it is shown no larger than a logo.
	small bool
	// reading is nil for decoration and repeats.
	reading *ocr.Reading
}

// isSmall reads the extent of a drawing.
func isSmall(extent element) bool {
	const unitsPerPoint = 12700
	width, _ := strconv.ParseFloat(extent.attribute("cx"), 64)
	height, _ := strconv.ParseFloat(extent.attribute("cy"), 64)
	return !ocr.IsFigure(width/unitsPerPoint, height/unitsPerPoint)
}

// readPictures fills in the readings.
func (r *bodyReader) readPictures(ctx context.Context, blocks []block, reader *ocr.Reader) error {
	var all []*picture
	textBytes := 0
	for _, b := range blocks {
		textBytes += len(b.plainText())
		all = append(all, b.pictures...)
	}
	fileOf := func(p *picture) *zip.File { return r.archive.parts[partKey(r.parts[p.id])] }
	// A linked picture has no part, and is never fetched.
	all = slices.DeleteFunc(all, func(p *picture) bool { return p.small || fileOf(p) == nil })
	// Converters store a logo anew for each page, so copies are told by their checksum.
	copies := map[uint32]int{}
	for _, p := range all {
		copies[fileOf(p).CRC32]++
	}
	var chosen []*picture
	var pictures []ocr.Picture
	for _, p := range all {
		file := fileOf(p)
		if n := copies[file.CRC32]; n > 0 && n <= ocr.MostCopies {
			delete(copies, file.CRC32)
			chosen = append(chosen, p)
			pictures = append(pictures, ocr.Picture{Figure: textBytes > ocr.CaptionBytes, Lack: "its text is in pictures", Load: r.loader(file)})
		}
	}
	readings, err := reader.Read(ctx, pictures)
	for i, p := range chosen {
		p.reading = &readings[i]
	}
	return err
}

func (r *bodyReader) loader(file *zip.File) func(context.Context) (*image.RGBA, error) {
	refusal := r.archive.admit(file)
	return func(ctx context.Context) (*image.RGBA, error) {
		if refusal != nil {
			return nil, refusal
		}
		in, err := file.Open()
		if err != nil {
			return nil, damaged(err)
		}
		defer func() { _ = in.Close() }()
		data, err := io.ReadAll(in)
		if err != nil {
			return nil, damaged(err)
		}
		if !raster.Is(data) {
			return nil, errors.New("some are drawings such as EMF, so save the document as PDF")
		}
		return raster.Load(ctx, data, r.limits)
	}
}
