package scan

import "strings"

func (s *scanner) email(i, _ int) int {
	const maxLocal = 64
	at := s.peek(i, maxLocal, func(c byte) bool { return isAlnum(c) || c == '.' || c == '_' || c == '-' || c == '+' })
	if s.at(at) != '@' || s.text[at-1] == '.' || strings.Contains(s.text[i:at], "..") {
		return 0
	}
	host, end := s.hostAt(max(at+1, s.nextLine(at+1)), true)
	// "root@10.1.2.3" is a log-in, and its address is read by itself.
	if host == "" || isDigit(host[len(host)-1]) {
		return 0
	}
	m := Match{Kind: Email, Value: strings.ToLower(s.text[i:at]) + "@" + host, Host: host}
	if s.followsBlank(i) {
		m.Doubt = DoubtPartial
	}
	return s.emit(i, end, m)
}
