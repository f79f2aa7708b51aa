package scan

import (
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	maxPath = 1024

	unixRoots = " etc tmp var usr bin sbin dev home opt root proc lib lib64 mnt boot run srv data sdcard storage system " +
		"Library Users Applications System Volumes private "
	// spacedNames are the names in Windows itself that a space divides, where a line break or the path's end could hide it.
	spacedNames prose.Cues = "program files|common files|windows nt|windows defender|start menu|application data|local settings|" +
		"internet explorer|internet settings|terminal server|session manager|control panel|shell folders|user data|login data|" +
		"all users|documents and|and settings|image file|file execution|execution options|user shell|active setup|installed components|" +
		"time protection|local state|web data|application support"
)

func (s *scanner) windowsPath(i, wordEnd int) int {
	rootEnd := s.windowsRoot(i, wordEnd)
	if rootEnd == 0 {
		return 0
	}
	end := s.segmentsEnd(i, rootEnd)
	// "<number>\n" is an escape.
	if end <= rootEnd+1 || end == rootEnd+2 && s.text[i] == '<' {
		return 0
	}
	return s.emit(i, end, Match{Kind: Path, Value: s.text[i:rootEnd] + joinSegments(s.text[rootEnd:end])})
}

// windowsRoot returns the end of a drive, variable or server name that a backslash follows, or 0.
func (s *scanner) windowsRoot(i, wordEnd int) int {
	isName := func(c byte) bool { return isAlnum(c) || c == '_' }
	end := 0
	switch c := s.text[i]; {
	case wordEnd == i+1 && isLetter(c) && s.at(wordEnd) == ':':
		end = i + 2
	case c == '%' || c == '<':
		if end = s.peek(i+1, 40, func(c byte) bool { return isName(c) || c == ' ' }) + 1; end < i+4 || !oneOf(s.at(end-1), "%>") {
			return 0
		}
	case c == '$' && strings.EqualFold(s.ahead(i, 5), "$env:"):
		end = s.peek(i+5, 40, isName)
	case c == '\\' && s.at(i+1) == '\\' && !isAlnum(s.at(i-1)) && s.at(i+2) == '.':
		end = i + 3
	}
	if end == 0 || s.at(end) != '\\' {
		return 0
	}
	return end
}

func (s *scanner) registryKey(i int) int {
	end := s.peek(i, 20, func(c byte) bool { return isLetter(c) || c == '_' })
	hive := strings.ToUpper(s.text[i:end])
	for _, names := range [...][2]string{
		{"HKLM", "HKEY_LOCAL_MACHINE"}, {"HKCU", "HKEY_CURRENT_USER"}, {"HKCR", "HKEY_CLASSES_ROOT"},
		{"HKU", "HKEY_USERS"}, {"HKCC", "HKEY_CURRENT_CONFIG"},
	} {
		if hive != names[0] && hive != names[1] {
			continue
		}
		if s.at(end) == ':' {
			end++
		}
		if keyEnd := s.segmentsEnd(i, end); s.at(end) == '\\' && keyEnd > end+1 {
			return s.emit(i, keyEnd, Match{Kind: RegistryKey, Value: names[1] + strings.TrimRight(joinSegments(s.text[end:keyEnd]), `\`)})
		}
	}
	return 0
}

// segmentsEnd returns the end of the backslashed path that starts at start and whose root ends at i.
//
// Names may hold spaces, and prose does not say where they stop. Quotation marks
// settle it; otherwise a space belongs to the path if a backslash soon follows.
func (s *scanner) segmentsEnd(start, i int) int {
	if closing := s.quotedEnd(start); closing > i {
		if end := s.argumentsStart(i, closing); end == closing || hasExtension(s.text[:end]) {
			return end
		}
	}
	for limit := i + maxPath; i < limit; {
		i = s.pathWordEnd(i)
		next := s.pathGoesOn(start, i)
		if next == 0 {
			break
		}
		i = next
	}
	return start + len(strings.TrimRight(s.text[start:i], ".:!?*"))
}

// quotedEnd returns the offset of the mark that closes a quotation opening just before start, or 0.
func (s *scanner) quotedEnd(start int) int {
	opening, _ := utf8.DecodeLastRuneInString(s.text[:start])
	if !strings.ContainsRune("\"'`“‘”", opening) {
		return 0
	}
	n := strings.IndexAny(s.ahead(start, 260), "\"'`”’“\n\t")
	if n < 0 || isSpace(s.text[start+n]) {
		return 0
	}
	return start + len(strings.TrimRight(s.text[start:start+n], ".,; "))
}

// argumentsStart returns where a quoted command's path gives way to its arguments, or end if it has none.
func (s *scanner) argumentsStart(i, end int) int {
	for ; i < end; i++ {
		if s.text[i] == ' ' && (oneOf(s.at(i+1), "-/") || hasExtension(s.text[:i])) || s.text[i] == ',' {
			return i
		}
	}
	return end
}

// pathWordEnd skips the characters of a path up to a space. Placeholders such as <user name> stay whole.
func (s *scanner) pathWordEnd(i int) int {
	for limit := min(len(s.text), i+maxPath); i < limit; i++ {
		c := s.text[i]
		if bracket := strings.IndexByte("<[{(", c); bracket >= 0 {
			n := strings.IndexAny(s.ahead(i, 60), ">]})"[bracket:bracket+1]+"\t")
			if n < 0 || s.text[i+n] == '\t' || s.at(i+1) == '/' || hasExtension(s.text[:i]) {
				return i
			}
			i += n
			continue
		}
		if c >= utf8.RuneSelf {
			size := s.letterSize(i)
			if size == 0 {
				return i
			}
			i += size - 1
		} else if c <= ' ' || oneOf(c, "\"'`,;|>)]}=") || s.ahead(i+1, 2) == `:\` && isLetter(c) && hasExtension(s.text[:i]) {
			return i
		}
	}
	return i
}

// pathGoesOn returns where the path resumes after the space or line break at i, or 0 if it ends there.
func (s *scanner) pathGoesOn(start, i int) int {
	sofar := s.text[start:i]
	next := s.nextLine(i)
	wrapped := next > 0
	if !wrapped {
		next = i + 1
	}
	if !wrapped && s.at(i) != ' ' || hasExtension(sofar) || oneOf(s.at(i-1), ".:") || next >= len(s.text) || s.startsRoot(next) {
		return 0
	}
	word := s.text[next:s.pathWordEnd(next)]
	name, _, deeper := strings.Cut(word, `\`)
	switch {
	case word == "" || oneOf(word[0], "-/&+"):
		return 0
	case spacedPair(sofar, name), wrapped && deeper && wrapsAtSpace(sofar, name):
		return next
	case wrapped && s.wrapsAt(i) && (deeper || s.at(i-1) == '\\' && hasExtension(strings.TrimRight(word, "."))):
		return next
	case wrapped || s.at(i-1) == '\\':
		return 0
	case deeper && name != "" && !strings.Contains(name, ":"):
		return next
	}
	// A path that has its line or cell to itself ends with it.
	if hasExtension(word) && (start == 0 || oneOf(s.at(start-1), "\n\t")) && !isInk(s.at(next+len(word))) && s.at(next+len(word)) != ' ' {
		return next
	}
	// A name of several words: capitals lead to the next backslash or to an extension.
	for at, n := next, 0; n < 3 && (isUpper(s.at(at)) || isDigit(s.at(at))) && !s.startsRoot(at); n++ {
		end := s.pathWordEnd(at)
		if word = s.text[at:end]; strings.Contains(word, `\`) || s.at(at-1) == ' ' && hasExtension(strings.TrimRight(word, ".")) {
			return next
		}
		if at = end + 1; !oneOf(s.at(end), " \n") || s.at(end-1) == '.' {
			break
		}
	}
	return 0
}

func (s *scanner) startsRoot(i int) bool {
	return s.windowsRoot(i, s.peek(i, 2, isAlnum)) > 0 || strings.EqualFold(s.ahead(i, 2), "HK") || s.ahead(i, 2) == `\\`
}

// spacedPair reports whether the last word of a path and the next word are one of Windows's own names.
func spacedPair(path, next string) bool {
	last := path[strings.LastIndexAny(path, "\\/ \n-")+1:]
	return prose.NewPhrase(last + " " + next).Is(spacedNames)
}

// wrapsAtSpace reports whether a line broke between the words of a folder's name, as in "Microsoft SQL" and "Server".
func wrapsAtSpace(path, next string) bool {
	folder := path[strings.LastIndexByte(path, '\\')+1:]
	return strings.Contains(folder, " ") && isAlnum(path[len(path)-1]) && isCapitalised(next)
}

func hasExtension(path string) bool {
	tail := path[max(0, len(path)-8):]
	dot := strings.LastIndexByte(tail, '.')
	suffix := strings.ToLower(tail[dot+1:])
	return dot >= 0 && (prose.Among(suffix, fileExtensions) || prose.Among(suffix, sharedSuffixes))
}

// joinSegments undoes line breaks and the doubled backslashes of string literals.
func joinSegments(path string) string {
	joined := ""
	for line := range strings.SplitSeq(path, "\n") {
		line = strings.TrimSpace(line)
		name, _, _ := strings.Cut(line, `\`)
		if spacedPair(joined, name) || wrapsAtSpace(joined, name) || strings.LastIndexAny(joined, "<[") > strings.LastIndexAny(joined, ">]") {
			joined += " "
		}
		joined += line
	}
	for strings.Contains(joined, `\\`) {
		joined = strings.ReplaceAll(joined, `\\`, `\`)
	}
	return joined
}

func (s *scanner) startsUnixPath(i int) bool {
	end := s.peek(i+1, 16, isAlnum)
	return s.ahead(i, 2) == "~/" || s.at(i) == '/' && s.at(end) == '/' && prose.Among(s.text[i+1:end], unixRoots)
}

func (s *scanner) unixPath(i int) int {
	if before := s.at(i - 1); isAlnum(before) || oneOf(before, "/.]}%") || !s.startsUnixPath(i) || s.before(i, 6).EndsWith("get|post") {
		return 0
	}
	end := s.pathWordEnd(i)
	if next := s.peek(end+1, 16, isLetter); s.at(end) == ' ' && spacedPair(s.text[i:end], s.text[end+1:next]) {
		end = s.pathWordEnd(next)
	}
	path := strings.TrimRight(s.text[i:end], ".:!?*")
	if len(path) <= len("~/") || strings.Contains(path, "\n") {
		return 0
	}
	return s.emit(i, i+len(path), Match{Kind: Path, Value: path})
}
