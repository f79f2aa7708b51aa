package engine

import (
	"bytes"
	"context"
	"image"

	"github.com/dossier-cti/dossier/internal/read/limit"
	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// Render draws a part of a page, upright. The caller keeps its size within bounds.
func (e *Engine) Render(ctx context.Context, data []byte, view page.View) (picture *image.RGBA, err error) {
	err = e.use(ctx, func(lib *library) (err error) {
		picture, err = render(lib, data, view, e.limits)
		return err
	})
	return picture, err
}

func render(lib *library, data []byte, v page.View, limits limit.Limits) (*image.RGBA, error) {
	const (
		white = 0xffffffff
		// withAnnotations draws what a reader sees, the boxes that redact a picture included.
		withAnnotations, redFirst = 0x01, 0x10
	)
	doc, err := open(lib, data, limits)
	if err != nil {
		return nil, err
	}
	handle := lib.call("FPDF_LoadPage", doc, v.Page)
	if handle == 0 {
		return nil, errDamaged
	}
	if v.Side > 0 {
		lib.call("FPDF_GetPageSizeByIndexF", doc, v.Page, lib.scratch)
		v.Sheet, v.Turn = page.Box{Right: lib.float(0), Bottom: lib.float(1)}, lib.call("FPDFPage_GetRotation", handle)
		v.Box, v.Scale = v.Sheet, float32(v.Side)/max(v.Sheet.Right, v.Sheet.Bottom, 1)
	}
	if v.HideText {
		eachText(lib, handle, func(object uint32) { lib.call("FPDFPageObj_SetIsActive", object, 0) })
	}
	pixels := func(points float32) uint32 { return uint32(int32(points * v.Scale)) }
	width, height := max(1, pixels(v.Box.Width())), max(1, pixels(v.Box.Height()))
	bitmap := lib.call("FPDFBitmap_Create", width, height, 0)
	if bitmap == 0 {
		return nil, outOfMemory(limits)
	}
	lib.call("FPDFBitmap_FillRect", bitmap, 0, 0, width, height, white)
	lib.call("FPDF_RenderPageBitmap", bitmap, handle,
		pixels(v.Sheet.Left-v.Box.Left), pixels(v.Sheet.Top-v.Box.Top), pixels(v.Sheet.Width()), pixels(v.Sheet.Height()),
		(v.Turn-lib.call("FPDFPage_GetRotation", handle))%4, withAnnotations|redFirst)
	at := lib.call("FPDFBitmap_GetBuffer", bitmap)
	if lib.err != nil {
		return nil, ErrCrashed
	}
	return &image.RGBA{
		Pix: bytes.Clone(lib.heap.bytes[at:][:4*width*height]), Stride: 4 * int(width), Rect: image.Rect(0, 0, int(width), int(height)),
	}, nil
}
