package scan

import "strings"

// cve reads an id, whichever dashes, spaces or line breaks a typesetter put in it.
func (s *scanner) cve(i int) int {
	yearStart := s.afterDash(i + len("CVE"))
	yearEnd := s.peek(yearStart, 5, isDigit)
	start := s.afterDash(yearEnd)
	end := s.peek(start, 8, isDigit)
	year, _ := number(s.text[yearStart:yearEnd], 4)
	if year < 1999 || year > 2099 || end-start < 4 || end-start > 7 || isLetter(s.at(end)) && s.at(end)|0x20 == 'x' {
		return 0
	}
	return s.emit(i, end, Match{Kind: CVE, Value: "CVE-" + s.text[yearStart:yearEnd] + "-" + s.text[start:end]})
}

func (s *scanner) afterDash(i int) int {
	window := s.ahead(i, 6)
	return i + len(window) - len(strings.TrimLeft(window, "-_–—‒\ufffd \r\n"))
}
