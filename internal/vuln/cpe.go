package vuln

import (
	"net/url"
	"strings"
)

// ParseCPE returns the vendor, product and version in a name of CPE 2.2 or 2.3.
func ParseCPE(name string) Affected {
	var fields []string
	scheme, rest, _ := strings.Cut(name, ":")
	if isCPE := strings.EqualFold(scheme, "cpe"); isCPE && strings.HasPrefix(rest, "2.3:") {
		fields = splitEscaped(rest[len("2.3:"):])
	} else if isCPE && strings.HasPrefix(rest, "/") {
		for field := range strings.SplitSeq(rest, ":") {
			plain, _ := url.PathUnescape(field) // A field that is not sound is left out.
			fields = append(fields, plain)
		}
	}
	given := func(field string) string {
		if field == "*" || field == "-" {
			return ""
		}
		return field
	}
	fields = append(fields, "", "", "", "", "")
	a := Affected{Vendor: given(fields[1]), Product: given(fields[2]), CPE: name}
	if a.Version = given(fields[3]); a.Version != "" && given(fields[4]) != "" {
		a.Version += "-" + fields[4]
	}
	return a
}

// splitEscaped cuts at the colons that have no backslash before them, and drops the backslashes.
func splitEscaped(text string) []string {
	var fields []string
	var field []byte
	for i := 0; i < len(text); i++ {
		switch {
		case text[i] == '\\' && i+1 < len(text):
			i++
			field = append(field, text[i])
		case text[i] == ':':
			fields, field = append(fields, string(field)), field[:0]
		default:
			field = append(field, text[i])
		}
	}
	return append(fields, string(field))
}
