package indicator

import (
	"net/url"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
)

// withRedirects adds the URLs that a well-known host's redirector or a mail filter wraps.
// In an attacker's own URL, such a parameter more often names the site that it imitates.
func withRedirects(mentions []*mention, cat *catalog.Catalog) []*mention {
	for _, m := range mentions {
		_, query, found := strings.Cut(m.Value, "?")
		if m.Kind != scan.URL || !found || !m.listed() && (!m.Defanged || !m.says(attackCues)) {
			continue
		}
		if standing, _ := cat.Host(m.Host); standing == catalog.Unlisted || standing == catalog.Hosting {
			continue
		}
		for parameter := range strings.SplitSeq(query, "&") {
			_, escaped, _ := strings.Cut(parameter, "=")
			value, err := url.PathUnescape(escaped)
			if found := scan.Text(value); err == nil && len(found) > 0 && found[0].Kind == scan.URL && found[0].Start == 0 {
				target := *m
				target.Value, target.Host = found[0].Value, found[0].Host
				mentions = append(mentions, &target)
				break
			}
		}
	}
	return mentions
}
