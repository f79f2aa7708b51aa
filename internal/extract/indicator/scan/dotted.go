package scan

import (
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	fileExtensions = " exe dll sys scr cpl ocx drv msi msp msc msix appx lnk pif hta chm bat cmd ps1 psm1 vbs vbe vba js jse wsf wsh sct xsl " +
		"jar class war jsp jspx asp aspx ashx asmx php cgi pyc pyw rb elf bin dylib ko apk dex ipa dmg pkg plist deb rpm " +
		"doc docx docm dot dotm dotx xls xlsx xlsm xlsb xll xlam xla ppt pptx pptm ppsx ppam rtf pdf hwp hwpx odt eml msg iqy slk " +
		"rar 7z gz tgz tar bz2 xz ace arj lzh iso img vhd vhdx dat tmp log txt ini cfg conf config inf reg db sqlite dmp dit bak pdb " +
		"json xml yml yaml csv html htm swf svg jpg jpeg png gif bmp ico au3 ahk lua url library-ms rdp crx xpi pem pfx kdbx pst "
	// sharedSuffixes end file names far more often than they end the domains in a report.
	sharedSuffixes = "zip mov sh py pl ps so md cab one app pub java rs properties"
	// usualSuffixes rarely end a name in code, unlike .name, .open, .data or .id.
	usualSuffixes = " com net org gov edu mil biz info io co ru cn su uk de fr nl br kr jp ua eu us ca au tk ml ga cf gq pw cc me tv ws " +
		"xyz top online site club icu shop onion ir kz tw hk vn tr ch cz ro se es pk mx ar nz ly gg be at pl in it za il sg "
	nameOpenings = " com org java javax android androidx system microsoft windows trojan backdoor exploit worm virus win32 win64 w32 msil " +
		"heur hacktool ransom downloader adware osx linux js vbs html gen generic this self document window wscript "

	hostCues prose.Cues = "domain|domains|c2|host|hosts|hostname|site|website|server|resolves|contacts|registered"
)

// dotted reads a name with dots in it: an address, a domain, a URL with no scheme, or a file's name.
func (s *scanner) dotted(i, _ int) int {
	end := s.hostEnd(i)
	name := s.text[i:end]
	dot := strings.LastIndexByte(name, '.')
	if dot <= 0 {
		return 0
	}
	if next := s.ipv4(i); next > 0 {
		return next
	}
	span, defanged := s.view.original(i, end)
	suffix := strings.ToLower(name[dot+1:])
	if host, hostEnd := s.hostAt(i, defanged); host != "" && !s.readsAsFile(i, end, suffix, defanged) {
		return s.domain(i, hostEnd, host, defanged)
	}
	if prose.Among(suffix, fileExtensions) || prose.Among(suffix, sharedSuffixes) {
		if stemEnd := s.skip(i, isAlnum); s.at(stemEnd) == '.' {
			s.hashInside(i, stemEnd)
		}
		start := s.spacedNameStart(i, end)
		return s.emit(start, end, Match{Kind: FileName, Value: s.text[start:i] + unwrapped(name)})
	}
	// A hyphen may only have tied a value to a word: "evil[.]com-based", "C2-10.1.2.3".
	if hyphen := strings.IndexByte(name[dot:], '-'); hyphen > 0 && span.Len() < maxHost {
		if domain, ok := canonicalDomain(unwrapped(name[:dot+hyphen]), defanged); ok && defanged {
			return s.domain(i, i+dot+hyphen, domain, defanged)
		}
	}
	if first := strings.IndexAny(name, "-_."); name[first] != '.' {
		return i + first + 1
	}
	s.hashInside(i, s.skip(i, isAlnum))
	return end
}

func (s *scanner) readsAsFile(i, end int, suffix string, defanged bool) bool {
	if !prose.Among(suffix, sharedSuffixes) {
		return false
	}
	if s.at(end) == '/' && s.at(i-1) != '/' || strings.HasPrefix(s.text[i:], "www.") {
		return false
	}
	if s.before(i, 30).EndsWith(hostCues) || s.followsDomain(i, defanged) {
		return false
	}
	return !defanged || prose.Among(suffix, "zip py sh properties") && strings.Count(s.text[i:end], ".") == 1 && !s.before(i, 60).Has(hostCues)
}

// followsDomain reports whether the name at i goes on a list of domains, and is written as they are.
func (s *scanner) followsDomain(i int, defanged bool) bool {
	if len(s.matches) == 0 || s.at(i-1) != '\n' {
		return false
	}
	last := s.matches[len(s.matches)-1]
	here, _ := s.view.original(i, i+1)
	return last.Kind == Domain && last.Doubt == "" && last.Defanged == defanged && here.Start-last.End <= len("\n\n")
}

// domain emits a domain, or the URL that it starts.
func (s *scanner) domain(i, end int, host string, defanged bool) int {
	doubt := ""
	if !defanged {
		doubt = nameDoubt(unwrapped(s.text[i:end]), s.at(end))
	}
	if s.followsBlank(i) {
		doubt = DoubtPartial
	}
	if s.at(i-1) == '\\' && !defanged {
		doubt = DoubtName
		if s.at(i-2) == '\\' && !isInk(s.at(i-3)) {
			doubt = DoubtShare
		}
	}
	if next := s.bareURL(i, end, host, doubt); next > 0 {
		return next
	}
	return s.emit(i, end, Match{Kind: Domain, Value: host, Host: host, Doubt: doubt})
}

// followsBlank reports whether a name is what is left of "<victim>-sso.example" or "exa***le.com".
// After "<random>." or "*." the whole domain is there.
func (s *scanner) followsBlank(i int) bool {
	before := s.text[max(0, i-maxLabel):i]
	rest := strings.TrimRight(before, "*")
	return len(rest) < len(before) && rest != "" && isAlnum(rest[len(rest)-1]) || s.at(i-1) == '-' && oneOf(s.at(i-2), ">])}")
}

// nameDoubt recognises what only looks like a domain: System.IO, ASP.NET, Trojan.Win64.Agent.ru, file.open(.
func nameDoubt(name string, next byte) string {
	first, _, _ := strings.Cut(name, ".")
	suffix := name[strings.LastIndexByte(name, '.')+1:]
	lowerFirst, lowerSuffix := strings.ToLower(first), strings.ToLower(suffix)
	switch {
	case lowerFirst == "www":
	case next == '(' || next == '=',
		suffix == "NET" && (len(first) <= 3 || first != strings.ToUpper(first)),
		suffix != lowerSuffix && name != strings.ToUpper(name),
		prose.Among(lowerFirst, nameOpenings) && (first != lowerFirst && lowerSuffix != "com" || !prose.Among(lowerSuffix, "com net org")),
		isDetectionOrPackage(strings.ToLower(name)) && !prose.Among(lowerSuffix, "com net org"),
		len(name)-len(suffix) <= 2 && !prose.Among(name, "t.me t.co x.com"):
		return DoubtName
	case !prose.Among(lowerSuffix, usualSuffixes) && !strings.Contains(name, "-"):
		return DoubtSuffix
	}
	return ""
}

// isDetectionOrPackage accepts Trojan-Spy.HTML.Heron.br and ru.heron.android.
func isDetectionOrPackage(name string) bool {
	labels := strings.Split(name, ".")
	class, _, _ := strings.Cut(labels[0], "-")
	return len(labels) > 2 && (strings.HasSuffix(name, ".android") ||
		prose.Among(labels[1], "win32 win64 w32 msil androidos msoffice") || len(labels) > 3 && prose.Among(class, "trojan backdoor exploit hacktool")) //nolint:misspell // Vendors write it so.
}
