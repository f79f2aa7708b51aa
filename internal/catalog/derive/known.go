package derive

import (
	"io/fs"
	"maps"
	"net/netip"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/catalog"
)

// knownTable sorts the warning lists' values for searching. The first list that holds a value gives its standing.
//
// Lists of cloud ranges and open resolvers are left out: attackers' servers are in them too.
func knownTable(dir fs.FS) (string, error) {
	standings := map[string]catalog.Standing{}
	rented := []catalog.Standing{catalog.Shared, catalog.Hosting}
	for _, source := range []struct {
		standing catalog.Standing
		lists    string
	}{
		{catalog.Shared, "lots-project url-shortener public-ipfs-gateways"},
		{catalog.Utility, "whats-my-ip findip-host crl-hostname"},
		{catalog.Reference, "automated-malware-analysis security-provider-blogpost"},
		{catalog.Hosting, "dynamic-dns"},
		{catalog.Utility, "microsoft microsoft-office365 microsoft-win10-connection-endpoints google"},
		{catalog.Popular, "tranco10k"},
		{catalog.Trivial, "empty-hashes eicar.com common-ioc-false-positive"},
	} {
		for name := range strings.FieldsSeq(source.lists) {
			var warninglist struct{ List []string }
			if err := readJSON(dir, name, &warninglist); err != nil {
				return "", err
			}
			for _, value := range warninglist.List {
				standing := source.standing
				// A leading dot marks the services whose customers get subdomains.
				if standing == catalog.Shared && strings.HasPrefix(value, ".") {
					standing = catalog.Hosting
				}
				value = strings.TrimLeft(strings.ToLower(strings.TrimSpace(value)), "*.")
				_, notAddress := netip.ParseAddr(value)
				// Reports cite "gist.github.com" too, but it is still part of a shared service.
				if _, parent, _ := strings.Cut(value, "."); standing == catalog.Reference && slices.Contains(rented, standings[parent]) {
					continue
				}
				if standings[value] == catalog.Unlisted && value != "" && notAddress != nil && !strings.ContainsAny(value, " /*:") {
					standings[value] = standing
				}
			}
		}
	}
	var b strings.Builder
	for _, value := range slices.Sorted(maps.Keys(standings)) {
		b.WriteString(line(value, string(standings[value])))
	}
	return b.String(), nil
}
