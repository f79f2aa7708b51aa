// Package openvas reads the reports of OpenVAS and Greenbone, as XML or CSV.
package openvas

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/dossier-cti/dossier/exposure"
	"github.com/dossier-cti/dossier/internal/exposure/estate"
	"github.com/dossier-cti/dossier/internal/exposure/inventory/listing"
)

const falsePositive = "False Positive"

// A result is one test's on one port, from either format.
type result struct {
	estate.Check
	address, hostname, port string
	// threat is a word for the severity, or "False Positive" where a user has overridden it.
	threat string
	// quality is the quality of detection in percent, and method its type.
	quality, method string
	cpe, output     string
}

func (r *result) addTo(l *listing.Listing) error {
	name := cmp.Or(strings.TrimSpace(r.address), strings.TrimSpace(r.hostname))
	if name == "" {
		return errors.New("a result names no host")
	}
	a := l.Asset(name, r.hostname)
	// The CVE scanner has no tests, and gives a CVE in place of one.
	lookedUp := listing.CVEs(r.ID)
	r.ID, r.CVEs = "openvas-"+r.ID, append(r.CVEs, lookedUp...)
	if r.Score = cmp.Or(r.Score, listing.Rated(r.threat)); len(r.CVEs) == 0 && r.Score < listing.Serious {
		return nil
	}
	f := estate.Finding{Check: &r.Check, Scanner: "OpenVAS", Software: exposure.Software{CPE: r.cpe, Port: listing.Port(r.port)}}
	f.Software.Version, f.FixedIn = listing.Versions(r.output)
	if f.Status, f.Why = r.status(); len(lookedUp) > 0 {
		f.Status, f.Why = exposure.Unknown, "OpenVAS looked the product's version up, and did not test it."
		if _, at, found := strings.Cut(r.output, "The product was found at: "); found && f.Software.Port == 0 {
			// With several places, the flaw may be reached at any.
			if line, _, _ := strings.Cut(at, "\n"); !strings.Contains(line, ",") {
				f.Software.Port = listing.Port(line)
			}
		}
	}
	f.Software.Guessed = f.Status == exposure.Unknown
	l.Report(a, f)
	return nil
}

func (r *result) status() (exposure.Status, string) {
	// Greenbone gives 80 to a banner's version, and also to a version that it read in a file or the registry.
	const banner = 80
	quality, err := strconv.Atoi(strings.TrimSuffix(strings.Trim(r.quality, " %\n"), ".0"))
	switch method := strings.TrimSpace(r.method); {
	case strings.EqualFold(strings.TrimSpace(r.threat), falsePositive):
		return exposure.NotAffected, "It is marked as a false positive in OpenVAS."
	case err != nil:
		return exposure.Unknown, "OpenVAS does not say how well it detected it."
	case quality > banner || quality == banner && (method == "executable_version" || method == "" && strings.Contains(r.output, "File checked:")):
		return exposure.Affected, fmt.Sprintf("OpenVAS found it, with a quality of detection of %d%%.", quality)
	}
	return exposure.Unknown, fmt.Sprintf("OpenVAS's quality of detection is %d%%, no better than a guess from a banner's version.", quality)
}
