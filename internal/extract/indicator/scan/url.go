package scan

import (
	"net/netip"
	"strings"
	"unicode/utf8"

	"github.com/dossier-cti/dossier/internal/prose"
)

const maxURL = 8192

// url reads a URL whose scheme is the word from i to wordEnd.
func (s *scanner) url(i, wordEnd int) int {
	at := s.afterSlashes(wordEnd)
	if at == 0 {
		return 0
	}
	scheme, defanged := canonicalScheme(strings.ToLower(s.text[i:wordEnd]))
	if scheme == "" {
		return 0
	}
	user := ""
	if n := strings.IndexAny(s.ahead(at, 100), "@/ \n\t"); n > 0 && s.text[at+n] == '@' {
		user, at = s.text[at:at+n+1], at+n+1
	}
	host, end := s.urlHost(at)
	if host == "" {
		return 0
	}
	authority := host
	if strings.Contains(host, ":") {
		authority = "[" + host + "]"
	}
	return s.finishURL(i, end, Match{Value: scheme + "://" + user + authority, Host: host, Defanged: defanged})
}

// afterSlashes returns the end of the "://" at i, or 0. Authors also disarm it as ":\\" or drop its colon.
func (s *scanner) afterSlashes(i int) int {
	for _, slashes := range [...]string{"://", `:\/\/`, `:\\`, ": //", ":\n//", ":/\n/", "//"} {
		if strings.HasPrefix(s.text[i:], slashes) {
			i += len(slashes)
			return max(i, s.nextLine(i))
		}
	}
	return 0
}

func canonicalScheme(scheme string) (canonical string, defanged bool) {
	base, secure := strings.CutSuffix(scheme, "s")
	switch {
	case prose.Among(scheme, "http https ftp ftps sftp tftp ldap ldaps rmi ws wss tcp udp tls ssh smb irc socks5 dns"):
		return scheme, false
	case prose.Among(base, "hxxp hxtp htxp hxxx hxp hxxxp hxxtp meow"):
		canonical = "http"
	case base == "fxp" || base == "fxx":
		canonical = "ftp"
	default:
		return "", false
	}
	if secure {
		canonical += "s"
	}
	return canonical, true
}

func (s *scanner) urlHost(i int) (host string, end int) {
	if s.at(i) == '[' {
		inside, _, _ := strings.Cut(s.ahead(i+1, 46), "]")
		if address, err := netip.ParseAddr(inside); err == nil && address.Is6() && address.Zone() == "" && s.at(i+len(inside)+1) == ']' {
			return address.String(), i + len(inside) + 2
		}
		return "", 0
	}
	if host, end = s.hostAt(i, true); host != "" {
		return host, end
	}
	// The line may have ended inside the host.
	cut := s.peek(i, maxHost, func(c byte) bool { return isAlnum(c) || c == '.' || c == '-' })
	next := s.nextLine(cut)
	if next == 0 || isUpper(s.at(next)) {
		return "", 0
	}
	end = s.hostEnd(next)
	name := s.text[i:cut] + unwrapped(s.text[next:end])
	if address, ok := canonicalIPv4(name); ok {
		return address, end
	}
	if domain, ok := canonicalDomain(name, true); ok {
		return domain, end
	}
	return "", 0
}

// bareURL emits a URL with no scheme, if a path follows the host that ends at end.
func (s *scanner) bareURL(i, end int, host, doubt string) int {
	slash := s.portEnd(end)
	if s.at(slash) != '/' || !isInk(s.at(slash+1)) || oneOf(s.at(slash+1), `,;)]"'<`) || s.at(slash+1) == '.' && !isAlnum(s.at(slash+2)) {
		return 0
	}
	// "10.1.2.3/10.1.2.4" is a list.
	if other, _ := s.hostAt(slash+1, false); other != "" && (isDigit(other[len(other)-1]) || strings.HasSuffix(other, ".com")) {
		return 0
	}
	if doubt == DoubtSuffix || doubt == DoubtName && !some(s.text[i:end], isUpper) {
		doubt = ""
	}
	return s.finishURL(i, end, Match{Value: host, Host: host, Doubt: doubt})
}

func (s *scanner) portEnd(i int) int {
	if end := s.peek(i+1, 5, isDigit); s.at(i) == ':' && end > i+1 && !isAlnum(s.at(end)) {
		return end
	}
	return i
}

// finishURL adds what follows the host to the match's value, and emits it.
func (s *scanner) finishURL(i, hostEnd int, m Match) int {
	end := s.portEnd(hostEnd)
	m.Value += s.text[hostEnd:end]
	// A disarmed URL may have a space or line break put before its path.
	if _, defanged := s.view.original(i, end); (s.at(end) == '\n' || s.at(end) == ' ' && (defanged || m.Defanged)) &&
		s.at(end+1) == '/' && isAlnum(s.at(end+2)) && s.at(end+3) != ' ' && !s.startsUnixPath(end+1) {
		end++
	}
	if pathStart := end; oneOf(s.at(end), "/?#") || strings.HasPrefix(s.text[end:], `\/`) {
		end = s.pathEnd(pathStart)
		for lines := 0; lines < 20 && s.urlGoesOn(pathStart, end); lines++ {
			end = s.pathEnd(s.nextLine(end))
		}
		raw := s.text[pathStart:end]
		path := trimURL(raw)
		if strings.HasSuffix(raw, "...") || strings.HasPrefix(s.text[end:], "…") || oneOf(s.at(end), "<{") && oneOf(s.at(end-1), "/") && s.at(end+1) != '/' {
			m.Doubt = DoubtPartial
		}
		end = pathStart + len(path)
		m.Value += strings.ReplaceAll(unwrapped(path), `\/`, "/")
	}
	m.Kind = URL
	s.emit(i, end, m)
	s.hashesInURL(hostEnd, end)
	return end
}

// pathEnd returns the end of a URL's path, query and fragment on one line.
func (s *scanner) pathEnd(i int) int {
	depth := 0
	for start, limit := i, min(len(s.text), i+maxURL); i < limit; i++ {
		switch c := s.text[i]; {
		case c >= utf8.RuneSelf:
			size := s.letterSize(i)
			if size == 0 {
				return i
			}
			i += size - 1
		case c == '(' || c == '[':
			depth++
		case c|0x20 == 'h' && (hasExtension(s.text[start:i]) || s.at(i+1)|0x20 == 'x' && s.at(i-1) != '=') && s.afterSlashes(s.peek(i, len("https"), isLetter)) > i+len("http"):
			// A table that was copied as text may glue one URL to the next.
			return i
		case c == ')' || c == ']':
			if depth--; depth < 0 {
				return i
			}
		case c == '\\' && s.at(i+1) == '/', c == '\'' && isLetter(s.at(i-1)) && isLetter(s.at(i+1)):
		case c <= ' ' || oneOf(c, "\"<>`\\^{}|'"):
			return i
		case (c == ',' || c == ';') && i > start && s.endsField(start, i):
			return i
		}
	}
	return i
}

// endsField tells a comma that divides values, as in a CSV row, from one inside a query.
func (s *scanner) endsField(start, i int) bool {
	if s.afterSlashes(s.peek(i+1, 6, isLetter)) > 0 {
		return true
	}
	return !strings.Contains(s.text[max(start, i-200):i], "=")
}

// trimURL drops the sentence's punctuation and a footnote's mark.
func trimURL(path string) string {
	if open := strings.LastIndexByte(path, '['); open > 0 && strings.HasSuffix(path, "]") && all(path[open+1:len(path)-1], isDigit) && path[open-1] == '.' {
		path = path[:open]
	}
	return strings.TrimRight(path, ".,;:!?*([ \n\r")
}

// urlGoesOn reports whether the next line holds the rest of a URL whose line ends at end.
func (s *scanner) urlGoesOn(pathStart, end int) bool {
	next := s.nextLine(end)
	if next == 0 || s.startsValue(next) {
		return false
	}
	rest := trimURL(s.text[next:s.pathEnd(next)])
	if rest == "" || rest[0] == '(' {
		return false
	}
	marked := strings.ContainsAny(rest, "/=&%_?") || strings.Contains(rest, ".") && !isDigit(rest[0]) ||
		len(rest) > 5 && some(rest, isDigit) && some(rest, isLetter) || strings.Count(rest, "-") > 1
	switch last := s.text[end-1]; {
	case oneOf(last, "-_&%"):
		return marked || !isCapitalised(rest)
	case last == '?' || last == '=':
		return marked
	case last == '.':
		return prose.Among(rest, fileExtensions)
	}
	path := s.text[pathStart:end]
	complete := prose.Among(strings.ToLower(path[strings.LastIndexByte(path, '.')+1:]), fileExtensions)
	// However short the line, a URL goes on if only the next line gives its path a file's extension.
	if joined := path + rest; !complete && isLower(rest[0]) && !isInk(s.at(next+len(rest))) && hasExtension(joined) &&
		(strings.Contains(rest, "/") || !strings.Contains(rest, ".") && s.at(next+len(rest)) != ' ') {
		return true
	}
	return marked && s.wrapsAt(end) && (!complete || oneOf(rest[0], "?/&")) && s.at(next+len(rest)) != ':'
}

// startsValue reports whether a URL, address, hash or CVE of its own starts at i.
func (s *scanner) startsValue(i int) bool {
	end := s.peek(i, 130, isAlnum)
	word := s.text[i:end]
	if scheme, _ := canonicalScheme(strings.ToLower(word)); scheme != "" && s.afterSlashes(end) > 0 || word == "CVE" || s.at(end) == '@' {
		return true
	}
	if all(word, isHex) && hashKindOfLength(len(word)) != "" && !isInk(s.at(end)) {
		return true
	}
	_, defanged := s.view.original(i, s.hostEnd(i))
	host, _ := s.hostAt(i, defanged)
	return host != "" && !prose.Among(host[strings.LastIndexByte(host, '.')+1:], sharedSuffixes)
}
