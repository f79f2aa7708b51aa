package markdown

import (
	"html"
	"strings"
	"unicode/utf8"
)

// maxMarkupBytes bounds the search for the end of a tag or link target, which keeps the work linear.
const maxMarkupBytes = 2048

// An inliner turns the text of one block into HTML.
type inliner struct {
	source string
	// pieces is the output. An opening mark is a piece of its own, to be replaced if its partner comes.
	pieces   []string
	brackets []opener
	emphases map[string]opener
	// absent holds the closing marks that the rest of the source is known to lack.
	absent map[string]bool
}

// An opener is a mark that waits for its partner: its piece, and where the source goes on after it.
type opener struct{ piece, end int }

func inline(source string) string {
	in := inliner{source: unescape(strings.TrimSpace(source)), emphases: map[string]opener{}, absent: map[string]bool{}}
	for at := 0; at < len(in.source); {
		plain := strings.IndexAny(in.source[at:], "\n`<&[]*_~"+literal)
		if plain < 0 {
			plain = len(in.source) - at
		}
		if plain > 0 {
			in.pieces = append(in.pieces, in.source[at:at+plain])
			at += plain
		} else {
			at += in.mark(at)
		}
	}
	return strings.Join(in.pieces, "")
}

// mark handles the special character at the given place, and returns how many bytes it took.
func (in *inliner) mark(at int) int {
	rest := in.source[at:]
	switch rest[0] {
	case '\n':
		return in.emit("<br>", 1)
	case literal[0]:
		return in.emit(html.EscapeString(rest[1:2]), 2)
	case '`':
		return in.codeSpan(at)
	case '<':
		return in.angle(at)
	case '&':
		return in.entity(rest)
	case '[':
		in.brackets = append(in.brackets, opener{len(in.pieces), at + 1})
		return in.emit("[", 1)
	case ']':
		return in.link(at)
	default:
		return in.emphasis(at)
	}
}

func (in *inliner) emit(piece string, taken int) int {
	in.pieces = append(in.pieces, piece)
	return taken
}

// find returns the distance from at to the next closing mark, or -1.
func (in *inliner) find(at int, closing string) int {
	if in.absent[closing] {
		return -1
	}
	i := strings.Index(in.source[at:], closing)
	in.absent[closing] = i < 0
	return i
}

// run returns the repeats of the character at the given place.
func (in *inliner) run(at int) string {
	rest := in.source[at:]
	return rest[:len(rest)-len(strings.TrimLeft(rest, rest[:1]))]
}

func (in *inliner) codeSpan(at int) int {
	ticks := in.run(at)
	start := at + len(ticks)
	length := in.find(start, ticks)
	if length < 0 {
		return in.emit(ticks, len(ticks))
	}
	code := strings.ReplaceAll(in.source[start:start+length], literal, `\`)
	return in.emit(strings.ReplaceAll(html.EscapeString(code), "\n", "<br>"), length+2*len(ticks))
}

// angle keeps placeholders such as C:\Users\<name> and quoted tags such as <script> as text.
func (in *inliner) angle(at int) int {
	if strings.HasPrefix(in.source[at:], "<!--") {
		if length := in.find(at, "-->"); length > 0 {
			return length + len("-->")
		}
	}
	rest := in.source[at:min(len(in.source), at+maxMarkupBytes)]
	end := strings.IndexAny(rest[1:], "<>") + 1
	if end == 0 || rest[end] != '>' {
		return in.emit("&lt;", 1)
	}
	tag := strings.ReplaceAll(rest[:end+1], literal, "")
	if inner := tag[1 : len(tag)-1]; !strings.ContainsAny(inner, " \n") && (strings.Contains(inner, "://") || strings.Contains(inner, "@")) {
		return in.emit(html.EscapeString(inner), end+1)
	}
	name := tagName(tag)
	complete := name == "br" || name == "wbr" || name == "img" && strings.Contains(tag, "src=") || tag[1] == '/'
	if (isInlineTag(name) || name == "li" || name == "ul") && (complete || in.closes(at, name)) {
		return in.emit(tag, end+1)
	}
	return in.emit("&lt;", 1)
}

func (in *inliner) closes(at int, name string) bool {
	return strings.Contains(in.source[at:min(len(in.source), at+maxMarkupBytes)], "</"+name+">")
}

// entity decodes only whole names, or the "&copy=1" of a URL would become a sign.
func (in *inliner) entity(rest string) int {
	const maxEntityBytes = 32
	name := rest[:strings.IndexByte(rest[:min(len(rest), maxEntityBytes)], ';')+1]
	if utf8.RuneCountInString(html.UnescapeString(name)) == 1 {
		return in.emit(name, len(name))
	}
	return in.emit("&amp;", 1)
}
