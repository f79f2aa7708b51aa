package markdown

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// emphasis drops a pair of marks only where they stand around whole words, so
// that *.example.com, __init__.py and PROGRA~1 come through.
func (in *inliner) emphasis(at int) int {
	marks := in.run(at)
	end := at + len(marks)
	if len(marks) > 3 || marks[0] == '~' && len(marks) != 2 {
		return in.emit(marks, len(marks))
	}
	before, after := in.source[:at], in.source[end:]
	if open, ok := in.emphases[marks]; ok && canClose(marks, before, after) {
		delete(in.emphases, marks)
		if !isUnderscoredName(marks, in.source[open.end:at]) {
			in.pieces[open.piece] = ""
			return len(marks)
		}
	} else if canOpen(marks, before, after) {
		in.emphases[marks] = opener{len(in.pieces), end}
	}
	return in.emit(marks, len(marks))
}

func canOpen(marks, before, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	wildcard := marks == "*" && strings.ContainsRune(`.\/`, next)
	return after != "" && !unicode.IsSpace(next) && !wildcard &&
		(previous > unicode.MaxLatin1 || unicode.IsSpace(previous) || strings.ContainsRune(`([>"'*_~`, previous))
}

func canClose(marks, before, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	if unicode.IsSpace(previous) {
		return false
	}
	if marks == "**" || marks == "***" {
		return true
	}
	if marks == "*" && strings.ContainsRune(`\/`, previous) {
		return false
	}
	const maxPunctuationBytes = 8
	rest := strings.TrimLeft(after[:min(len(after), maxPunctuationBytes)], `.,:;!?)]"'*_~`)
	next, _ := utf8.DecodeRuneInString(rest)
	return next > unicode.MaxLatin1 || unicode.IsSpace(next) || next == '<' || next == '('
}

// isUnderscoredName accepts names such as __init__ and _MUTEX_NAME_.
func isUnderscoredName(marks, inner string) bool {
	return marks[0] == '_' && !strings.ContainsAny(inner, " \n.") &&
		(strings.Contains(inner, "_") || marks == "__" && strings.ToLower(inner) == inner)
}
