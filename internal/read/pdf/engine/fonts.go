package engine

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/read/pdf/page"
)

// fonts gathers what a document's glyphs show about its fonts, whose own flags are often wrong.
type fonts struct {
	lib    *library
	all    []*font
	byName map[string]*font
	// byHandle is valid for one page, after which PDFium may reuse a handle.
	byHandle map[uint32]*font
}

type font struct {
	page.Font
	// drawn says that this is a Type 3 font, whose glyphs are drawings.
	drawn bool
	// seen holds the characters that have been examined.
	seen             map[rune]struct{}
	seenASCII        [128]bool
	unmapped, mapped int
	// narrow and wide hold the widths of glyphs that differ in a proportional font.
	narrow, wide []float32
}

func newFonts(lib *library) *fonts {
	return &fonts{lib: lib, byName: map[string]*font{}, byHandle: map[uint32]*font{}}
}

func (f *fonts) turnPage() { clear(f.byHandle) }

func (f *fonts) of(object uint32) *font {
	handle := f.lib.call("FPDFTextObj_GetFont", object)
	if known := f.byHandle[handle]; known != nil {
		return known
	}
	name := strings.ToLower(strings.TrimRight(string(f.lib.text("FPDFFont_GetBaseFontName", handle)), "\x00"))
	// Fonts that share a name may differ in their maps. The size of the font's program tells them apart.
	f.lib.call("FPDFFont_GetFontData", handle, 0, 0, f.lib.scratch)
	key := name + string(f.lib.results()[:4])
	found := f.byName[key]
	if found == nil || name == "" {
		found = &font{drawn: name == "", seen: map[rune]struct{}{}}
		found.Bold = containsAny(name, "bold", "black", "heavy", "demi", "-medi", "cmbx", "-bd")
		found.Mono = containsAny(name, "courier", "consol", "menlo", "monaco", "cmtt", "typewriter") ||
			strings.Contains(name, "mono") && !strings.Contains(name, "monotype")
		found.Icons = containsAny(name, "dings", "dingbat", "awesome")
		f.byName[key] = found
		f.all = append(f.all, found)
	}
	f.byHandle[handle] = found
	return found
}

// observe examines the first glyph for each character. Its width is a share of the font's size.
func (f *font) observe(lib *library, text, index uint32, char rune, width float32) {
	if char >= 0 && int(char) < len(f.seenASCII) {
		if f.seenASCII[char] {
			return
		}
		f.seenASCII[char] = true
	} else {
		if _, ok := f.seen[char]; ok {
			return
		}
		f.seen[char] = struct{}{}
	}
	if lib.call("FPDFText_HasUnicodeMapError", text, index) == 1 {
		f.unmapped++
	} else {
		f.mapped++
	}
	switch {
	case strings.ContainsRune("iljtfr.,:I", char):
		f.narrow = append(f.narrow, width)
	case strings.ContainsRune("abdeghmnopuwABCDMNORW", char):
		f.wide = append(f.wide, width)
	}
}

// settle draws the conclusions, once every page has been read.
func (f *fonts) settle() {
	for _, font := range f.all {
		font.Unmapped = font.unmapped > font.mapped
		if len(font.narrow) > 0 && len(font.wide) > 1 && !font.Unmapped {
			font.Mono = font.Mono || slices.Min(font.narrow) > 0.88*slices.Max(font.wide)
		}
	}
}

func containsAny(name string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(name, part) })
}
