package main

import (
	"compress/gzip"
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/prose"
)

// A word is ordinary when enough reports write it in lower case, which "emotet"
// fails. So is one that many reports use and few set beside a word for a threat: "Beijing", "James".
const (
	minLowerReports = 3
	minLowerShare   = 0.2
	minNameReports  = 10
	maxThreatShare  = 0.06
	minTermReports  = 3

	digits = "0123456789"

	threatWords prose.Cues = "malware|ransomware|backdoor|trojan|rat|stealer|loader|downloader|dropper|botnet|bot|worm|implant|rootkit|" +
		"spyware|banker|banking|family|variant*|sample*|payload*|infection*|exploit*|ek|group|gang|actor*|apt|campaign*|attack*|tool*|framework"
)

// A usage counts reports: those that use a word at all, in lower case, and beside a word for a threat.
type usage struct{ all, lower, threat int }

func (u usage) ordinary() bool {
	return u.lower >= minLowerReports && float64(u.lower) >= minLowerShare*float64(u.all) ||
		u.all >= minNameReports && float64(u.threat) < maxThreatShare*float64(u.all)
}

// wordTables lists the words that a corpus of reports uses for something other
// than a threat, and the counts of the other words that several reports use.
func wordTables(path string) (ordinary, terms string, err error) {
	file, err := os.Open(path)
	if err != nil {
		return "", "", err
	}
	defer file.Close()
	unpacked, err := gzip.NewReader(file)
	if err != nil {
		return "", "", err
	}
	totals := map[string]usage{}
	for decoder := json.NewDecoder(unpacked); decoder.More(); {
		var report struct{ Text string }
		if err := decoder.Decode(&report); err != nil {
			return "", "", err
		}
		for word, u := range vocabulary(report.Text) {
			total := totals[word]
			totals[word] = usage{total.all + u.all, total.lower + u.lower, total.threat + u.threat}
		}
	}
	var words, counted strings.Builder
	for _, word := range slices.Sorted(maps.Keys(totals)) {
		if u := totals[word]; u.ordinary() && !strings.ContainsAny(word, digits) {
			fmt.Fprintln(&words, word)
		} else if u.all >= minTermReports && strings.Trim(word, digits+"abcdefx") != "" {
			fmt.Fprintf(&counted, "%s\t%d\t%d\n", word, u.all, u.threat)
		}
	}
	return words.String(), counted.String(), nil
}

// vocabulary returns how one report uses each of its plain words.
func vocabulary(text string) map[string]usage {
	words := map[string]usage{}
	fields := strings.Fields(text)
	for i, field := range fields {
		field = strings.TrimRight(field, ".,;:")
		word := strings.ToLower(field)
		if word == "" || strings.Trim(word, "abcdefghijklmnopqrstuvwxyz"+digits) != "" {
			continue
		}
		u := words[word]
		if u.all = 1; word == field {
			u.lower = 1
		} else if prose.NewPhrase(fields[max(i-1, 0)] + " " + fields[min(i+1, len(fields)-1)]).Has(threatWords) {
			u.threat = 1
		}
		words[word] = u
	}
	return words
}
