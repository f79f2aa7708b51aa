package html

import (
	"encoding/hex"
	"strings"
)

// HoldsIndicator reports whether a text has something defanged, a hash or an IPv4 address.
// It is a quick test for what must not be dropped, and misses the values that look like ordinary names.
func HoldsIndicator(text string) bool {
	hexRun, dots := 0, 0
	for i := range len(text) {
		c := text[i]
		digit := c >= '0' && c <= '9'
		switch {
		case digit && dots == 3:
			return true
		case c == '.' && hexRun > 0 && text[i-1] <= '9':
			dots++
		case !digit:
			dots = 0
		}
		if hexRun++; !digit && (c|0x20 < 'a' || c|0x20 > 'f') {
			hexRun = 0
		}
		if hexRun == 32 {
			return true
		}
	}
	return isDefanged(text)
}

// announcesIndicators accepts the heading of a list whose values need not be defanged.
func announcesIndicators(heading string) bool {
	heading = strings.ToLower(heading)
	return strings.HasPrefix(heading, "ioc") || strings.HasPrefix(heading, "appendix") || strings.Contains(heading, "indicators")
}

// looksLikeName accepts one word with a dot in it, such as a domain or a file's name.
func looksLikeName(text string) bool {
	text = strings.Trim(text, ". \t\n")
	return strings.Contains(text, ".") && !strings.Contains(text, " ")
}

func isDefanged(text string) bool {
	for _, mark := range []string{"[.]", "(.)", "{.}", "[:]", "[://]", "[dot]", "[@]", "[at]", "hxxp", "hXXp", "HXXP"} {
		if strings.Contains(text, mark) {
			return true
		}
	}
	return false
}

// defangedTarget returns a link's target if an author defanged it, which makes it an indicator and no real link.
func defangedTarget(href string) string {
	if strings.Contains(href, "%5") {
		href = strings.NewReplacer("%5B", "[", "%5b", "[", "%5D", "]", "%5d", "]").Replace(href)
	}
	if !isDefanged(href) || strings.HasPrefix(href, "#") {
		return ""
	}
	return strings.TrimSpace(href)
}

// protectedEmail undoes Cloudflare's obfuscation, which also hides the addresses in a table of indicators.
func protectedEmail(encoded string) string {
	data, err := hex.DecodeString(encoded)
	if err != nil || len(data) < 2 {
		return ""
	}
	for i := 1; i < len(data); i++ {
		data[i] ^= data[0]
	}
	return string(data[1:])
}
