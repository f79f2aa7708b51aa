package markdown

import (
	"html"
	"strings"
)

// link handles a closing bracket. The HTML reader decides whether a target is worth keeping.
func (in *inliner) link(at int) int {
	if len(in.brackets) == 0 {
		return in.emit("]", 1)
	}
	open := in.brackets[len(in.brackets)-1]
	in.brackets = in.brackets[:len(in.brackets)-1]
	target, length := cutTarget(in.source[at+1:])
	if length == 0 || isDefangingMark(in.source[open.end:at]) {
		return in.emit("]", 1)
	}
	in.pieces[open.piece] = `<a href="` + html.EscapeString(target) + `">`
	if before := open.piece - 1; before >= 0 && strings.HasSuffix(in.pieces[before], "!") {
		// A picture's description is mostly its file name.
		in.pieces[before] = strings.TrimSuffix(in.pieces[before], "!")
		in.pieces = in.pieces[:open.piece+1]
		clear(in.emphases)
	}
	return in.emit("</a>", 1+length+attributesLength(in.source[at+1+length:]))
}

func isDefangingMark(label string) bool {
	switch label {
	case ".", ":", "://", "/", "@", "dot", "at":
		return true
	}
	return false
}

// cutTarget reads (target) or (target "title"), and returns its length, or 0 if text starts with neither.
func cutTarget(text string) (target string, length int) {
	if !strings.HasPrefix(text, "(") {
		return "", 0
	}
	const maxParentheses = 4
	depth := 0
	for i := 0; i < len(text) && text[i] != '\n' && depth <= maxParentheses; i++ {
		switch text[i] {
		case '(':
			depth++
		case ')':
			depth--
		}
		if depth == 0 {
			target, title, _ := strings.Cut(strings.TrimSpace(text[1:i]), " ")
			if title != "" && !strings.ContainsAny(title[:1], `"'=`) && !strings.HasPrefix(target, "<") {
				break
			}
			return strings.ReplaceAll(strings.Trim(target, "<>"), literal, ""), i + 1
		}
	}
	return "", 0
}

// attributesLength returns the length of the {:target="_blank"} that Jekyll allows after a link.
func attributesLength(text string) int {
	if !strings.HasPrefix(text, "{:") {
		return 0
	}
	return strings.IndexByte(text[:min(len(text), maxMarkupBytes)], '}') + 1
}
