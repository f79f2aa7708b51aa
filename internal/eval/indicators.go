package eval

import (
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
)

// bare returns a value as it is compared: refanged, in lower case, and without a scheme or a last slash.
func bare(value string) string {
	if strings.ContainsAny(value, "[(") {
		if matches := scan.Text(value); len(matches) == 1 && matches[0].Len() == len(value) {
			value = matches[0].Value
		}
	}
	value = strings.ToLower(strings.TrimSpace(value))
	if scheme, rest, ok := strings.Cut(value, "://"); ok && !strings.ContainsAny(scheme, "./") {
		value = rest
	}
	return strings.TrimRight(value, "/")
}

// valuesOf returns the values by which labels may know an observable, its own first.
func valuesOf(o intel.Observable) []string {
	values := []string{o.Value}
	if o.File != nil {
		values = append(values, o.File.Name, o.File.Directory)
		for _, kind := range intel.FileHashes() {
			values = append(values, o.File.Hashes[kind])
		}
	}
	return slices.DeleteFunc(respelt(values, bare), func(value string) bool { return value == "" })
}

// indicators takes a labelled host for found if a found URL is on it, and a file for right if any of its hashes is.
func (c *comparison) indicators() ([]Mark, bool) {
	wanted := respelt(c.gold.Indicators, bare)
	verdicts := map[string]Verdict{}
	for _, value := range c.gold.NotIndicators {
		verdicts[bare(value)] = Extra
	}
	for _, value := range wanted {
		verdicts[value] = Right
	}
	found := findings{}
	for _, o := range intel.Kept(c.found.Observables) {
		if !o.Indicator {
			continue
		}
		judged := c.gold.NotIndicators != nil
		for _, value := range valuesOf(o) {
			// A file's name may be on the list of look-alikes for looking like a domain.
			if verdict, labelled := verdicts[value]; labelled && (verdict == Right || o.File == nil || value != bare(o.File.Name)) {
				found.add(value, o.Confidence)
				judged = true
			}
		}
		if host, ok := hostOf(o); ok {
			if verdict, labelled := verdicts[host]; labelled && verdict == Right {
				found.add(host, o.Confidence)
				judged = true
			}
		}
		if !judged {
			found.add(bare(o.Value), o.Confidence)
		}
	}
	return found.against(wanted, nil), c.gold.Indicators != nil
}

// hostOf returns the host of a URL, or the first address of a range.
func hostOf(o intel.Observable) (string, bool) {
	value := bare(o.Value)
	end := strings.IndexAny(value, "/:?")
	return value[:max(end, 0)], end > 0 && (o.Kind == intel.URL || o.Kind == intel.IPv4)
}
