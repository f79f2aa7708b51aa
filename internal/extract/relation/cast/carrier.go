package cast

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/entity"
	"github.com/dossier-cti/dossier/internal/prose"
)

const (
	carrierNouns prose.Cues = "loader*|downloader*|dropper*|installer*|injector*|stager*|launcher*|botnet*|exploit kit*|ek|crypter*|packer*|infection*"
	payloadNouns prose.Cues = "payload*|ransomware|stealer*|infostealer*|miner*|cryptominer*|wiper*|backdoor*|rat|spyware|rootkit*|module*|plugin*|beacon*"
)

// carrier says whether software is called what delivers or what is delivered. Where a
// sentence's grammar leaves the direction unclear, a loader is likelier to drop a stealer than the reverse.
func carrier(doc *intel.Document, software entity.Found) float64 {
	const mostRead, reach = 30, 22
	var carriers, payloads float64
	name := prose.Key(software.Name)
	if slices.ContainsFunc([]string{"load", "dropper", "injector", "stager"}, func(part string) bool { return strings.Contains(name, part) }) {
		carriers += 3
	}
	for _, span := range slices.Concat(software.Mentions[:min(len(software.Mentions), mostRead)], software.References[:min(len(software.References), mostRead)]) {
		near := prose.NewPhrase(doc.Text[max(0, span.Start-reach):min(len(doc.Text), span.End+reach)])
		if near.Has(carrierNouns) {
			carriers++
		}
		if near.Has(payloadNouns) {
			payloads++
		}
	}
	return (carriers - payloads) / (carriers + payloads + 1)
}
