package technique

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/prose"
)

// domainsOf returns the matrices that a report's narrative is about, the likeliest first.
func domainsOf(doc *intel.Document, passages []passage) []intel.Domain {
	counts, hints, words := map[intel.Domain]int{}, 0, 0
	for _, p := range passages {
		if p.advice || !p.tellsOfAttack() {
			continue
		}
		previous := ""
		for span := range prose.Words(doc.Text, p.Span) {
			word := doc.Slice(span)
			if domain := platformOf(previous, word); domain != "" {
				counts[domain]++
			} else if hintsAtMobile(word) {
				hints++
			}
			previous = word
			words++
		}
	}
	// Cloud services have apps too, so hints only strengthen outright mentions.
	counts[intel.Mobile] += min(hints, 2*counts[intel.Mobile])
	// A passing mention does not make a platform the subject.
	const wordsPerMention, outweighs = 200, 4
	about := func(domain intel.Domain) bool {
		return counts[domain] > 0 && counts[domain]*wordsPerMention >= words && counts[domain]*outweighs >= counts[intel.Enterprise]
	}
	var domains []intel.Domain
	// The mobile matrix stands alone, while attacks on a plant pass through its office network.
	if !about(intel.Mobile) || about(intel.ICS) || counts[intel.Enterprise]*outweighs > counts[intel.Mobile] {
		domains = append(domains, intel.Enterprise)
	}
	for _, domain := range []intel.Domain{intel.Mobile, intel.ICS} {
		if about(domain) {
			domains = append(domains, domain)
		}
	}
	return domains
}

func hintsAtMobile(word string) bool {
	switch word {
	case "SMS", "app", "apps", "mobile", "phone", "phones":
		return true
	}
	return false
}

// platformOf returns the matrix that a word points to, if any.
func platformOf(previous, word string) intel.Domain {
	// Cisco's routers run "IOS", and "plc" ends a British company's name.
	switch word {
	case "iOS":
		return intel.Mobile
	case "PLC", "PLCs", "ICS", "OT":
		return intel.ICS
	}
	switch strings.ToLower(word) {
	case "android", "apk", "apks", "iphone", "iphones", "smartphone", "smartphones", "jailbreak", "jailbroken", "dex", "imei":
		return intel.Mobile
	case "scada", "hmi", "hmis", "rtu", "rtus", "modbus", "dnp3", "iec", "opc", "profinet", "codesys", "substation", "substations":
		return intel.ICS
	case "windows", "powershell", "exe", "dll", "registry", "linux", "macos", "macro", "macros":
		return intel.Enterprise
	case "play":
		if previous == "Google" {
			return intel.Mobile
		}
	case "control":
		if strings.EqualFold(previous, "industrial") {
			return intel.ICS
		}
	}
	return ""
}
