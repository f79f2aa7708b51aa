package version

import (
	"cmp"
	"strings"
)

func isDigit(r rune) bool { return '0' <= r && r <= '9' }

func isNumber(part string) bool { return part != "" && strings.TrimLeftFunc(part, isDigit) == "" }

// compareDigits compares numbers of any length.
func compareDigits(a, b string) int {
	a, b = strings.TrimLeft(a, "0"), strings.TrimLeft(b, "0")
	return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b))
}

// compareParts puts words below numbers.
func compareParts(a, b string) int {
	switch x, y := isNumber(a), isNumber(b); {
	case x && y:
		return compareDigits(a, b)
	case x:
		return 1
	case y:
		return -1
	}
	return strings.Compare(a, b)
}

// compareNumbers takes a missing number for 0.
func compareNumbers(a, b []string) int { return comparePadded(a, b, compareDigits) }

// comparePadded compares two lists part by part, with zeros after the shorter.
func comparePadded(a, b []string, compare func(a, b string) int) int {
	at := func(parts []string, i int) string {
		if i < len(parts) {
			return parts[i]
		}
		return "0"
	}
	for i := range max(len(a), len(b)) {
		if order := compare(at(a, i), at(b, i)); order != 0 {
			return order
		}
	}
	return 0
}
