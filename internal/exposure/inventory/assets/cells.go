package assets

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
	"github.com/dossier-cti/dossier/internal/lazy"
)

// maxItems bounds a cell's ports, each of which repeats the row's software.
const maxItems = 100

// filled returns a cell, or "" for what people type to leave one empty.
func filled(cell string) string {
	switch strings.ToLower(cell) {
	case "-", "–", "?", "n/a", "#n/a", "none", "null", "unknown", "tbd":
		return ""
	}
	// This is how a version is kept from becoming a number or a date.
	if inner, ok := strings.CutPrefix(cell, `="`); ok {
		return strings.TrimSuffix(inner, `"`)
	}
	return cell
}

func split(cell, separators string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(cell, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		if item = strings.TrimSpace(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}

// versionIn undoes what spreadsheets do: a quote that keeps a version text, or a decimal comma where it was taken for a number.
func versionIn(cell string) string {
	cell = strings.TrimPrefix(cell, "'")
	if strings.Count(cell, ",") == 1 && strings.Trim(cell, "0123456789") == "," {
		return strings.Replace(cell, ",", ".", 1)
	}
	return cell
}

var versioned = lazy.Regexp(`^(.+?)[ /@]+\(?[vV]?((?:\d+:)?\d+\.\d[^\s()]*)\)?(?: LTS)?$`)

// withVersion parts "nginx 1.18.0". A bare number, as in "Windows 10", belongs to the name.
func withVersion(product string) (name, version string) {
	if strings.Contains(product, ".") {
		if m := versioned().FindStringSubmatch(product); m != nil {
			return m[1], m[2]
		}
	}
	return product, ""
}

func truth(word string) (value, known bool) {
	switch strings.ToLower(strings.TrimSpace(word)) {
	case "yes", "y", "true", "on", "enabled", "x", "1":
		return true, true
	case "no", "n", "false", "off", "disabled", "0":
		return false, true
	}
	return false, false
}

// setting reads "remote logging", "remote logging=off" or "remote logging disabled".
func setting(text string) (name string, on bool, err error) {
	at := strings.LastIndexAny(text, "=: ")
	on, known := truth(text[at+1:])
	switch {
	case known && at > 0:
		return strings.TrimRight(text[:at], "=: "), on, nil
	case strings.Contains(text, "="):
		return "", false, fmt.Errorf("the setting %.40q must be on or off", text)
	}
	return text, true, nil
}

func weightOf(cell string) (int, error) {
	const most = 1_000_000
	switch strings.ToLower(cell) {
	case "critical", "very high", "mission critical", "business critical", "crown jewel":
		return 10, nil
	case "high", "important":
		return 5, nil
	case "medium", "med", "moderate", "normal":
		return 2, nil
	case "", "low", "very low":
		return 0, nil
	}
	if yes, known := truth(cell); yes {
		return 1, nil
	} else if known {
		return 0, nil
	}
	weight, err := strconv.ParseFloat(strings.ReplaceAll(cell, ",", "."), 64)
	if err == nil && weight >= 0 && weight <= most {
		return int(math.Ceil(weight)), nil
	}
	return 0, fmt.Errorf("%.40q does not say how much the asset matters: use critical, high, medium, low or a number", cell)
}

// portsOf returns at least one port. It is 0, which stands for any, where the cell gives none, a range or very many.
func portsOf(cell string) ([]int, error) {
	var ports []int
	for _, item := range split(strings.ToLower(cell), ",;|/: \n") {
		first, _, isRange := strings.Cut(item, "-")
		switch port := listing.Port(first); {
		case item == "tcp" || item == "udp":
		case item == "any" || item == "all" || item == "*" || item == "0" || isRange || len(ports) == maxItems:
			return []int{0}, nil
		case port == 0:
			return nil, fmt.Errorf("%.40q is no port number", item)
		default:
			ports = append(ports, port)
		}
	}
	if ports == nil {
		return []int{0}, nil
	}
	return ports, nil
}
