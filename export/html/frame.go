package html

import (
	"crypto/sha256"
	"encoding/base64"
)

// The room for a picture: the column of text, and the shape of a portrait page.
const figureWidth, figureHeight = 950, 1300

func (p page) head(title, style string) {
	hash := sha256.Sum256([]byte(style))
	p.put(`<!doctype html>
<html lang="en"><head><meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'sha256-$'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="format-detection" content="telephone=no, email=no, address=no, date=no">
<title>$</title>
<style>`, base64.StdEncoding.EncodeToString(hash[:]), title)
	p.raw(style)
	p.put("</style></head><body>\n")
}

type section struct {
	id, title string
	write     func()
}

// contents ends the header with a link to each section.
func (p page) contents(all []section) {
	p.put("<nav>")
	for _, s := range all {
		p.put(`<a href="#$">$</a>`, s.id, s.title)
	}
	p.put("</nav></header>\n")
}

func (p page) sections(all []section) {
	for _, s := range all {
		p.put(`<section id="$"><h2>$</h2>`, s.id, s.title)
		s.write()
		p.put("</section>\n")
	}
}
