package taxii

import (
	"mime"
	"slices"
	"strconv"
	"strings"
)

// acceptable reports whether Accept headers allow our media type. No version means the latest, and no header anything.
func acceptable(headers []string) bool {
	ranges := strings.Join(headers, ",")
	return ranges == "" || slices.ContainsFunc(strings.Split(ranges, ","), func(text string) bool {
		name, parameters, err := mime.ParseMediaType(text)
		if weight, err := strconv.ParseFloat(parameters["q"], 64); err == nil && weight == 0 {
			return false
		}
		version := parameters["version"]
		return err == nil && (name == "*/*" || name == "application/*" || name == "application/taxii+json" && (version == "" || version == "2.1"))
	})
}
