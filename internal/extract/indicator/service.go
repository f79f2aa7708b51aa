package indicator

import (
	"strings"

	"golang.org/x/net/publicsuffix"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/prose"
)

// serviceLabels name a service's own hosts, as against its customers'.
const serviceLabels prose.Cues = "www|m|api|app|apps|cdn|static|mail|smtp|imap|login|accounts|auth|download|downloads|dl|upload|update|" +
	"support|docs|blog|news|en|content|files|storage|blob|core|s3|ec2|tcp|us|eu|ap|east|west|central|north|south|0|1|2|3|4|5|6|7|8"

// wellKnown gives the verdict for a host that is no attacker's own.
func (j *judge) wellKnown(it *item, standing catalog.Standing) verdict {
	used := it.first(func(m *mention) bool { return m.Defanged || m.listed() || m.says(attackCues) })
	switch {
	case standing == catalog.Reference:
		return decide(intel.RoleCitation, 0.9, "known-host", "on the site of the publisher, a security vendor or a news outlet")
	case used != nil && (standing == catalog.Shared || used.Defanged && !calledBenign(used)):
		return decide(intel.RoleService, 0.8, "known-host", "a legitimate service that the attack used; blocking it would hit all its users").at(used)
	case it.kind == intel.URL && used == nil:
		return decide(intel.RoleCitation, 0.8, "known-host", "a link to a well-known site")
	}
	return decide(intel.RoleBenign, 0.9, "known-host", "a well-known legitimate host")
}

// isServiceHost reports whether a host is a listed domain or one of the service's own hosts in it.
func (j *judge) isServiceHost(host string) bool {
	_, listed := j.catalog.Host(host)
	for word := range strings.FieldsSeq(string(prose.NewPhrase(strings.TrimSuffix(host, listed)))) {
		if !prose.Phrase(" " + word + " ").Is(serviceLabels) {
			return false
		}
	}
	return true
}

// mayBeAttackersPage reports whether a URL on a well-known host can be the attacker's own.
func mayBeAttackersPage(it *item, standing catalog.Standing, path string) bool {
	host, words := prose.NewPhrase(it.mentions[0].Host), prose.NewPhrase(path)
	switch {
	case path == "" || strings.Contains(path, "=http") || strings.Contains(path, "=hxxp"):
		// A redirector's target is judged by itself.
		return false
	case standing == catalog.Reference || standing == catalog.Utility:
		// Even these have profile pages and redirects, but it takes the author's word and an id to believe it.
		return (hasToken(path) || words.StartsWith("profile|user|users|member*") && words.Count() > 1) && !words.Has(sandboxPaths) &&
			it.first(func(m *mention) bool { return m.Defanged && (m.listed() || callsHostile(m)) }) != nil
	case host.StartsWith("api|graph|login|oauth*|accounts") || host.Has("dropboxapi|www googleapis") || words.StartsWith("api"):
		// All of an API's users make the same calls.
		return hasToken(path) || words.Has("repos|users|gists")
	}
	return true
}

// hasToken reports whether a path holds an account's or a file's id.
func hasToken(path string) bool {
	const minToken = 7
	for word := range prose.Words(path, intel.Span{End: len(path)}) {
		if word.Len() >= minToken && strings.ContainsAny(path[word.Start:word.End], "0123456789") {
			return true
		}
	}
	return false
}

// standing says what a host is, counting the report's own site. A customer's subdomain on a hosting service is unlisted.
func (j *judge) standing(host string) catalog.Standing {
	if isAddress(host) {
		return catalog.Unlisted
	}
	standing, listed := j.catalog.Host(host)
	suffix, icann := publicsuffix.PublicSuffix(host)
	rented := !icann && strings.Contains(suffix, ".") && len(suffix) >= len(listed) && standing != catalog.Shared
	switch {
	case standing == catalog.Unlisted && j.ownDomain != "" && strings.HasSuffix("."+host, "."+j.ownDomain):
		return catalog.Reference
	case suffix == host:
		return catalog.Shared
	case standing == catalog.Hosting && j.isServiceHost(host):
		return catalog.Shared
	case standing == catalog.Hosting || rented:
		return catalog.Unlisted
	}
	return standing
}
