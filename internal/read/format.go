package read

import (
	"bytes"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gabriel-vasile/mimetype"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/read/raster"
)

type format string

const (
	formatPDF      format = "pdf"
	formatHTML     format = "html"
	formatDOCX     format = "docx"
	formatMarkdown format = "markdown"
	formatCSV      format = "csv"
	formatText     format = "text"
	formatImage    format = "image"
)

// Supported reports whether a walk through a folder should take a file, going by its extension.
func Supported(name string) bool { return labelled(name, "") != "" }

// IsImage reports whether a file's extension is that of an image that can be read. In a folder, most are no reports.
func IsImage(name string) bool {
	return slices.Contains([]string{".png", ".jpg", ".jpeg", ".jfif", ".tif", ".tiff", ".gif", ".bmp", ".webp"}, strings.ToLower(filepath.Ext(name)))
}

// labelled returns the format that a name's extension claims, or failing that a Content-Type.
func labelled(name, contentType string) format {
	switch strings.ToLower(filepath.Ext(name)) {
	case ".pdf":
		return formatPDF
	case ".html", ".htm", ".xhtml":
		return formatHTML
	case ".docx", ".docm":
		return formatDOCX
	case ".md", ".markdown":
		return formatMarkdown
	case ".csv", ".tsv":
		return formatCSV
	case ".txt", ".text", ".log":
		return formatText
	}
	mediaType, _, _ := strings.Cut(contentType, ";")
	switch strings.ToLower(strings.TrimSpace(mediaType)) {
	case "text/html", "application/xhtml+xml":
		return formatHTML
	case "text/markdown", "text/x-markdown":
		return formatMarkdown
	case "text/csv", "text/tab-separated-values":
		return formatCSV
	case "text/plain":
		return formatText
	}
	return ""
}

// content is an input whose format is known: data for PDF, DOCX and images, and text for the rest.
type content struct {
	format format
	data   []byte
	text   string
	// undecoded counts the characters that text lacks.
	undecoded int
}

// openingBytes is how much of an input decides what it is.
const openingBytes = 4096

func identify(in *intel.Original) (content, error) {
	switch {
	case isPDF(in.Data):
		return content{format: formatPDF, data: in.Data}, nil
	case bytes.HasPrefix(in.Data, []byte("PK\x03\x04")):
		return content{format: formatDOCX, data: in.Data}, nil
	case raster.Is(in.Data):
		return content{format: formatImage, data: in.Data}, nil
	case isEncryptedOffice(in.Data):
		return content{}, errors.New("it is password-protected; open it in Word and save a copy without the password")
	}
	data := marked(in.Data)
	if !isText(data) {
		return content{}, unknownType(mimetype.Detect(in.Data))
	}
	text, undecoded, err := decode(data, in.ContentType)
	if err != nil {
		return content{}, fmt.Errorf("it cannot be decoded; save it as UTF-8: %w", err)
	}
	text = withoutColours(text)
	trimmed := strings.TrimSpace(text)
	if trimmed == "" {
		return content{}, errors.New("it is empty")
	}
	found, err := identifyText(trimmed, labelled(in.FileName, in.ContentType))
	return content{format: found, text: text, undecoded: undecoded}, err
}

// isPDF allows for bytes before the header, as viewers do, but not for a text that quotes it.
func isPDF(data []byte) bool {
	before, _, found := bytes.Cut(data[:min(len(data), 1024)], []byte("%PDF-"))
	return found && (len(bytes.TrimSpace(before)) == 0 ||
		bytes.Contains(data[max(0, len(data)-64):], []byte("%%EOF")))
}

// isEncryptedOffice recognises the compound file in which Word wraps a DOCX that has a password.
func isEncryptedOffice(data []byte) bool {
	const stream = "E\x00n\x00c\x00r\x00y\x00p\x00t\x00e\x00d\x00P\x00a\x00c\x00k\x00a\x00g\x00e"
	return bytes.HasPrefix(data, []byte("\xd0\xcf\x11\xe0")) && bytes.Contains(data, []byte(stream))
}

// isText allows the few control characters that text printed from a PDF has.
// A list of signatures would not do: a report may well begin with "MZ" or "BM".
func isText(data []byte) bool {
	opening := data[:min(len(data), openingBytes)]
	if bytes.HasPrefix(opening, []byte(littleEndian)) || bytes.HasPrefix(opening, []byte(bigEndian)) {
		return !bytes.Contains(opening, []byte("\x00\x00\x00")) // UTF-16, but not UTF-32
	}
	controls := 0
	for _, b := range opening {
		if b < '\t' || b > '\r' && b < ' ' && b != '\x1b' {
			controls++
		}
	}
	return controls <= 1+len(opening)/20
}

// identifyText tells apart the formats that are written as text.
func identifyText(text string, label format) (format, error) {
	opening := text[:min(len(text), openingBytes)]
	if strings.HasPrefix(text, "<feed") || strings.HasPrefix(text, "<rss") {
		return "", errFeed
	}
	markup := false
	if strings.ContainsAny(text[:1], "<{%") || strings.Contains(opening, "MIME-Version:") {
		kind := mimetype.Detect([]byte(opening))
		switch kind.Extension() {
		case ".rss", ".atom", ".rtf", ".ps":
			return "", unknownType(kind)
		case ".svg", ".eml":
			// A page may open with a drawing, and a report with the headers of a phishing mail.
			if label == "" && !opensPage(opening) {
				return "", unknownType(kind)
			}
		}
		markup = kind.Extension() == ".html" || text[0] == '<' && (strings.Contains(opening, "</p>") || strings.Contains(opening, "</h"))
	}
	closed := strings.HasSuffix(text, ">")
	plainLabel := label == formatText || label == formatMarkdown || label == formatCSV
	switch {
	case opensPage(opening) && (closed || !plainLabel),
		markup && closed && !plainLabel,
		label == formatHTML && hasTags(text):
		return formatHTML, nil
	case label == formatCSV:
		return formatCSV, nil
	case label == formatMarkdown, label != formatText && looksLikeMarkdown(opening):
		return formatMarkdown, nil
	}
	return formatText, nil
}

// opensPage reports whether a text begins as a whole HTML document does.
func opensPage(opening string) bool {
	for strings.HasPrefix(opening, "<!--") || strings.HasPrefix(opening, "<?") {
		end := ">"
		if opening[1] == '!' {
			end = "-->"
		}
		_, opening, _ = strings.Cut(opening, end)
		opening = strings.TrimSpace(opening)
	}
	start := strings.ToLower(opening[:min(len(opening), len("<!doctype html"))])
	return start == "<!doctype html" || strings.HasPrefix(start, "<html") || strings.HasPrefix(start, "<head>")
}

// stopsShort reports whether a whole HTML document was cut off. One that only omits its closing tags still ends in a tag.
func stopsShort(page string) bool {
	page = strings.TrimSpace(page)
	tail := strings.ToLower(page[max(0, len(page)-openingBytes):])
	return opensPage(page) && !strings.HasSuffix(page, ">") && !strings.Contains(tail, "</html") && !strings.Contains(tail, "</body")
}

func hasTags(text string) bool {
	return text[0] == '<' || strings.Contains(text, "</") || strings.Contains(text, "<br") || strings.Contains(text, "<p>")
}

// looksLikeMarkdown asks for more than a leading "#", which also starts the comments in a list of indicators.
func looksLikeMarkdown(opening string) bool {
	if strings.HasPrefix(opening, "---") && strings.Contains(opening, "\ntitle:") {
		return true
	}
	if !strings.HasPrefix(opening, "# ") {
		return false
	}
	for _, mark := range []string{"\n## ", "\n```", "](", "**", "|--", "| --"} {
		if strings.Contains(opening, mark) {
			return true
		}
	}
	return false
}
