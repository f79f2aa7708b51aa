package mention

import (
	"math"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
)

// shape reduces a word to its pattern of capitals, small letters and digits: "PlugX2" to "XxX9".
func shape(word string) string {
	const longest = 6
	pattern := make([]byte, 0, longest)
	for _, r := range word {
		symbol := byte('x')
		if unicode.IsUpper(r) {
			symbol = 'X'
		} else if unicode.IsDigit(r) {
			symbol = '9'
		}
		n := len(pattern)
		if n < longest && (n == 0 || pattern[n-1] != symbol || symbol == 'X' && (n == 1 || pattern[n-2] != 'X')) {
			pattern = append(pattern, symbol)
		}
	}
	return string(pattern)
}

// parts divides a word where its case changes or digits start, and lowers it: "JackalWorm2" gives jackal, worm and 2.
func parts(word string) []string {
	var all []string
	start, before := 0, rune(0)
	for i, r := range word {
		if i > 0 && (unicode.IsUpper(r) && unicode.IsLower(before) || unicode.IsDigit(r) != unicode.IsDigit(before)) {
			all, start = append(all, strings.ToLower(word[start:i])), i
		}
		before = r
	}
	return append(all, strings.ToLower(word[start:]))
}

// isClusterID reports whether a key is one of the numbers that vendors give the groups which they track.
func isClusterID(key string) bool {
	prefix := strings.TrimRight(key, "0123456789")
	digits := key[len(prefix):]
	switch prefix {
	case "ta":
		return len(digits) >= 3 && len(digits) <= 4 && digits[0] != '0' && !isAttackID(key)
	case "apt", "unc", "fin", "dev", "storm", "uac", "uat", "tag", "itg", "hive", "aptc", "aptq", "clsta", "clcri", "clunk", "tgrsta", "ref", "stac", "tg":
		return len(digits) >= 1 && len(digits) <= 4
	}
	return false
}

// isAttackID reports whether a key has the form of ATT&CK's ids, or is a technique's with a tactic's prefix: TA1566.
func isAttackID(key string) bool {
	prefix := strings.TrimRight(key, "0123456789")
	digits := key[len(prefix):]
	return len(digits) == 4 && digits[0] <= '1' && (prefix == "t" || prefix == "ta" || prefix == "s" || prefix == "m")
}

// Scale names the size of a count for a feature: 0, 1, 2, 3-4, 5-8 and so on, up to a bound.
func Scale(n int) string {
	const largest = 7
	if n <= 0 {
		return "none"
	}
	return strconv.Itoa(min(bits.Len(uint(n-1)), largest))
}

// Fifth names the fifth of the range from 0 to 1 in which a share lies.
func Fifth(share float64) string { return strconv.Itoa(int(min(share, 0.99) * 5)) }

// LogOdds turns a probability into a feature's value, between about -2 and 2.
func LogOdds(p float64) float64 {
	const margin = 0.002
	return math.Log((p+margin)/(1-p+margin)) / 3
}

func flag(b bool) string { return strconv.FormatBool(b) }
