package spdx

import (
	"errors"
	"io"
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/read/limit"
)

// maxTagBytes bounds a document of tags and values, which is held whole.
const maxTagBytes = 512 << 20

// ReadTags lists the subject of a document of SPDX 2 in tags and values.
func ReadTags(r io.Reader, l *listing.Listing) error {
	data, err := limit.ReadAll(r, "the SPDX document", maxTagBytes)
	if err != nil {
		return err
	}
	var d document
	// Tags are those of the package before them. What is none's goes to one that is not kept.
	p := &pkg{}
	text := strings.ReplaceAll(string(data), "\r", "\n")
	if strings.LastIndex(text, "<text>") > strings.LastIndex(text, "</text>") {
		return errors.New("the SPDX document is cut short: its last <text> is not closed")
	}
	for rest := text; rest != ""; {
		var tag, value string
		switch tag, value, rest = nextTag(rest); tag {
		case "SPDXVersion":
			d.SPDXVersion = value
		case "DocumentName":
			d.Name = value
		case "Relationship":
			if words := strings.Fields(value); len(words) == 3 {
				d.Relationships = append(d.Relationships, relationship{words[0], words[1], words[2]})
			}
		case "PackageName":
			d.Packages = append(d.Packages, pkg{Name: value})
			p = &d.Packages[len(d.Packages)-1]
		case "FileName", "SnippetSPDXID":
			p = &pkg{}
		default:
			p.set(tag, value)
		}
	}
	return d.addVersion2(l)
}

func (p *pkg) set(tag, value string) {
	switch tag {
	case "SPDXID":
		p.SPDXID = value
	case "PackageVersion":
		p.VersionInfo = value
	case "PackageSourceInfo":
		p.SourceInfo = value
	case "PrimaryPackagePurpose":
		p.PrimaryPackagePurpose = value
	case "ExternalRef":
		// The category and the type come first.
		if words := strings.Fields(value); len(words) == 3 {
			p.ExternalRefs = append(p.ExternalRefs, reference{words[2]})
		}
	}
}

// nextTag reads a line, or all those of a value that is marked as text.
func nextTag(text string) (tag, value, rest string) {
	line, rest, _ := strings.Cut(text, "\n")
	tag, value, _ = strings.Cut(line, ":")
	if strings.HasPrefix(strings.TrimSpace(value), "<text>") && !strings.HasPrefix(tag, "#") {
		_, rest, _ = strings.Cut(text, "<text>")
		value, rest, _ = strings.Cut(rest, "</text>")
	}
	return strings.TrimSpace(tag), strings.TrimSpace(value), rest
}
