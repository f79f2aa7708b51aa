package docx

import (
	"cmp"
	"strconv"
	"strings"
)

// A toggle is a property that may be inherited.
type toggle int8

const (
	inherited toggle = iota
	off
	on
)

func toggled(set bool) toggle {
	if set {
		return on
	}
	return off
}

// A format holds the properties of a paragraph or run that show its part in the document.
type format struct {
	style string
	// level is a heading's depth, or bodyLevel where a paragraph is said to be none.
	level int
	// size is in half points.
	size                                          int
	title, list, mono, bold, hidden, raised, page toggle
	// section says that the paragraph ends a section.
	section *section
}

const bodyLevel = 10

// A section's type says how it starts, though its properties stand at its end.
type section struct{ continuous bool }

// over fills what f leaves open from base.
func (f format) over(base format) format {
	f.level, f.size = cmp.Or(f.level, base.level), cmp.Or(f.size, base.size)
	f.title, f.list, f.mono = cmp.Or(f.title, base.title), cmp.Or(f.list, base.list), cmp.Or(f.mono, base.mono)
	f.bold, f.hidden = cmp.Or(f.bold, base.bold), cmp.Or(f.hidden, base.hidden)
	f.raised, f.page = cmp.Or(f.raised, base.raised), cmp.Or(f.page, base.page)
	return f
}

// read takes in the children of a pPr or rPr element.
func (f *format) read(p *parser) {
	for e := range p.children() {
		value := e.attribute("val")
		number, _ := strconv.Atoi(value)
		switch e.name {
		case "pStyle", "rStyle":
			f.style = value
		case "outlineLvl":
			f.level = min(max(number, 0)+1, bodyLevel)
		case "numPr":
			for e := range p.children() {
				if e.name == "numId" {
					f.list = toggled(e.on())
				}
			}
		case "pageBreakBefore":
			f.page = toggled(e.on())
		case "sectPr":
			f.section = readSection(p)
		case "rFonts":
			if font := e.attribute("ascii"); font != "" {
				f.mono = toggled(isMonospace(font))
			}
		case "sz":
			f.size = number
		case "b":
			f.bold = toggled(e.on())
		case "vanish":
			f.hidden = toggled(e.on())
		case "vertAlign":
			f.raised = toggled(value == "superscript")
		}
	}
}

func readSection(p *parser) *section {
	s := &section{}
	for e := range p.children() {
		if value := e.attribute("val"); e.name == "type" {
			s.continuous = value == "continuous" || value == "nextColumn"
		}
	}
	return s
}

func isMonospace(font string) bool {
	for word := range strings.FieldsSeq(strings.ToLower(font)) {
		switch word {
		case "mono", "monospace", "code", "courier", "consolas", "console", "menlo", "monaco", "inconsolata", "typewriter":
			return true
		}
	}
	return false
}

// styles holds each style by its id. A style's own style field names the one that it is based on.
type styles map[string]format

func readStyles(a *archive, parts []string) styles {
	s := styles{}
	for _, part := range append(parts, "word/styles.xml") {
		a.read(part, func(p *parser) {
			for e := range p.children() {
				if e.name == "style" {
					s[e.attribute("styleId")] = readStyle(p)
				}
			}
		})
	}
	return s
}

func readStyle(p *parser) format {
	var own, named format
	for e := range p.children() {
		switch e.name {
		case "name":
			named = formatNamed(e.attribute("val"))
		case "basedOn":
			own.style = e.attribute("val")
		case "pPr", "rPr":
			own.read(p)
		}
	}
	return own.over(named)
}

// formatNamed knows the built-in styles, whose names stay English in every language.
func formatNamed(name string) format {
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	if digit, ok := strings.CutPrefix(name, "heading"); ok && len(digit) == 1 && digit >= "1" && digit <= "9" {
		return format{level: int(digit[0] - '0')}
	}
	switch {
	case name == "title":
		return format{level: 1, title: on}
	case name == "subtitle":
		return format{level: bodyLevel, title: off}
	case strings.HasPrefix(name, "listbullet"), strings.HasPrefix(name, "listnumber"):
		return format{list: on}
	case strings.HasPrefix(name, "code"), name == "sourcecode", name == "htmlpreformatted":
		return format{mono: on}
	}
	return format{}
}

// resolve fills what f leaves open from its style and that style's ancestors.
func (s styles) resolve(f format) format {
	const maxAncestors = 16 // styles may be based on each other in a ring
	id := f.style
	for i := 0; id != "" && i < maxAncestors; i++ {
		style, ok := s[id]
		if !ok {
			style = formatNamed(id)
		}
		f, id = f.over(style), style.style
	}
	return f
}
