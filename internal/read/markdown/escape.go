package markdown

import "strings"

// literal stands before a character that a backslash escaped.
const literal = "\x00"

// unescape puts literal in place of the backslashes that are escapes, as in
// evil\[.\]com or C:\\Temp\\a\_b, and leaves those that belong to a path.
func unescape(text string) string {
	text = strings.ReplaceAll(text, literal, "")
	if !strings.Contains(text, `\`) {
		return text
	}
	// A path may go on after the spaces in "Program Files (x86)".
	const maxPathWords = 3
	var out strings.Builder
	sincePath := maxPathWords
	for text != "" {
		end := strings.IndexAny(text, " \t\n") + 1
		if end == 0 {
			end = len(text)
		}
		word := text[:end]
		switch sincePath++; {
		case !strings.Contains(word, `\`):
			out.WriteString(word)
		case isPath(word), sincePath < maxPathWords && !strings.Contains(word, `\[`):
			out.WriteString(word)
			sincePath = 0
		default:
			writeEscaped(&out, word)
		}
		if strings.HasSuffix(word, "\n") {
			sincePath = maxPathWords
		}
		text = text[end:]
	}
	return out.String()
}

// isPath reports whether some backslash in a word cannot be an escape.
func isPath(word string) bool {
	first := strings.IndexByte(word, '\\')
	root := strings.TrimLeft(word[:first], "*_`\"'(")
	doubled := strings.HasPrefix(word[first:], `\\`)
	if doubled && root == "" && !strings.HasPrefix(word[first:], `\\\`) ||
		!doubled && (len(root) == 2 && root[1] == ':' || strings.HasSuffix(root, "%") || strings.HasPrefix(root, "HK") && len(root) > 3 && root != "HKEY" ||
			root == "Global" || root == "Local") {
		return true
	}
	for i := first; i < len(word); i++ {
		if word[i] != '\\' {
			continue
		}
		if i++; i == len(word) || !strings.ContainsRune("\\_*[]()#|<>`~.-+!&\n", rune(word[i])) || word[i] == '\n' && i-1 > first {
			return true
		}
	}
	return false
}

func writeEscaped(out *strings.Builder, word string) {
	for i := 0; i < len(word); i++ {
		if word[i] == '\\' {
			if i++; word[i] != '\n' { // before one it only forces the break
				out.WriteString(literal)
			}
		}
		out.WriteByte(word[i])
	}
}
