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
	prefix := "CVE-" + s.text[yearStart:yearEnd] + "-"
	s.emit(i, end, Match{Kind: CVE, Value: prefix + s.text[start:end]})
	// "CVE-2021-26855/26857" names two, but "CVE-2017-0199/2017-8570" starts again with the year.
	for digits := end - start; s.at(end) == '/' && s.peek(end+1, 8, isAlnum) == end+1+digits && s.at(end+1+digits) != '-'; {
		number := s.ahead(end+1, digits)
		if !all(number, isDigit) {
			break
		}
		end = s.emit(end+1, end+1+digits, Match{Kind: CVE, Value: prefix + number})
	}
	return end
}

func (s *scanner) afterDash(i int) int {
	window := s.ahead(i, 6)
	return i + len(window) - len(strings.TrimLeft(window, "-_–—‒\ufffd \r\n"))
}
