package main

import (
	"compress/gzip"
	"encoding/json"
	"os"
	"slices"
	"strings"
)

// A word is ordinary when this many reports write it in lower case, and they
// are this share of the reports that use it at all. "emotet" fails the second test.
const (
	minReports    = 3
	minLowerShare = 0.2
)

// ordinaryWords lists the words that a corpus of reports uses in their everyday sense.
func ordinaryWords(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return "", err
	}
	used, lower := map[string]int{}, map[string]int{}
	for decoder := json.NewDecoder(unpacked); decoder.More(); {
		var report struct{ Text string }
		if err := decoder.Decode(&report); err != nil {
			return "", err
		}
		for word, inLowerCase := range vocabulary(report.Text) {
			used[word]++
			if inLowerCase {
				lower[word]++
			}
		}
	}
	var words []string
	for word, n := range lower {
		if n >= minReports && float64(n) >= minLowerShare*float64(used[word]) {
			words = append(words, word)
		}
	}
	slices.Sort(words)
	return strings.Join(words, "\n") + "\n", nil
}

// vocabulary says for each plain word of a text whether it is ever in lower case.
func vocabulary(text string) map[string]bool {
	words := map[string]bool{}
	for field := range strings.FieldsSeq(text) {
		field = strings.TrimRight(field, ".,;:")
		word := strings.ToLower(field)
		if word != "" && strings.Trim(word, "abcdefghijklmnopqrstuvwxyz") == "" {
			words[word] = words[word] || word == field
		}
	}
	return words
}
