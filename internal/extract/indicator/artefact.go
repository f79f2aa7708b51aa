package indicator

import (
	"cmp"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/outline"
	"github.com/dossier-cti/dossier/internal/lazy"
	"github.com/dossier-cti/dossier/internal/prose"
)

// sample judges a file or certificate that has a hash.
func (j *judge) sample(it *item) verdict {
	if j.catalog.Known(it.value) == catalog.Trivial {
		return decide(intel.RoleBenign, 0.95, "known-hash", "the hash of an empty or test file")
	}
	if it.file.Hashes[intel.Imphash] == it.value || it.file.Hashes[intel.Authentihash] == it.value {
		return decide(intel.RoleBenign, 0.8, "no-file", "an imphash or authentihash with no file beside it")
	}
	isDigest := func(m *mention) bool { return m.isHash() && !j.isOtherHex(m) }
	if it.first(isDigest) == nil {
		return decide(intel.RoleBenign, 0.7, "look-alike", "has a hash's shape, but is a key, an id or part of a longer value")
	}
	listed := cmp.Or(
		it.first(func(m *mention) bool { return m.Value == it.value && m.listed() }),
		it.first(func(m *mention) bool { return isDigest(m) && m.listed() }),
	)
	if m := it.first(calledBenign); m != nil && (listed == nil || m.listed()) {
		return decide(intel.RoleService, 0.7, "called-benign", "a legitimate file that the attack used").at(m)
	}
	if listed != nil {
		return decide(intel.RoleAttacker, 0.95, "listed", "listed among the report's indicators").at(listed)
	}
	return decide(intel.RoleAttacker, 0.8, "hash", "a hash that the text does not clear").at(it.first(isDigest))
}

func (j *judge) isOtherHex(m *mention) bool {
	if outer := m.within; outer != nil && outer.Host != "" {
		// Sandboxes name samples by hash; other sites' paths hold ids of all sorts.
		path := prose.NewPhrase(strings.TrimSuffix(outer.Value, m.Value))
		return j.standing(outer.Host) != catalog.Reference || !path.Has(sandboxPaths)
	}
	w := m.words()
	if m.isCertificate() || m.Label != "" && w.justBefore.EndsWith("md5|sha1|sha256|1|256|512") && !w.justBefore.Has("ja3|ja3s") {
		return false
	}
	before := m.in.Doc.Text[max(0, m.Start-2):m.Start]
	naming := w.justBefore
	if naming.EndsWith("is|was") {
		naming = naming.DropLast()
	}
	return naming.EndsWith(otherHexCues) || m.firmLabel().Count() <= 4 && m.firmLabel().EndsWith(otherHexCues) || before == "--" ||
		len(before) == 2 && strings.ContainsAny(before[1:], "=/&") && prose.IsWordRune(rune(before[0])) && !w.justBefore.Has("hash*|md5|sha*")
}

// artefact judges what is found on a host by its name: a file, folder, registry key, mutex or wallet.
func (j *judge) artefact(it *item) verdict {
	if it.kind == intel.Wallet || it.kind == intel.Mutex {
		if v, ok := cleared(it); ok {
			return v
		}
		v := decide(intel.RoleAttacker, 0.75, "named", "a "+string(it.kind)+" that the report names")
		v.vague = isTemplate(it.value)
		return v
	}
	if it.kind == intel.RegistryKey && prose.NewPhrase(it.value).EndsWith(systemKeys) {
		return decide(intel.RoleService, 0.8, "system-key", "a key that every Windows has; only a value in it can be the attacker's")
	}
	// Poland's suffix is also Perl's.
	if it.kind == intel.File && it.file.Directory == "" && j.standing(strings.ToLower(it.value)) == catalog.Reference {
		return j.wellKnown(it, catalog.Reference)
	}
	if j.isSystems(it) {
		return decide(intel.RoleBenign, 0.85, "system-file", "part of the operating system or a common program")
	}
	if m := it.first(calledBenign); m != nil {
		return decide(intel.RoleService, 0.7, "called-benign", "a legitimate file that the attack used").at(m)
	}
	v := unknown()
	if m := it.first((*mention).listed); m != nil {
		v = decide(intel.RoleAttacker, 0.8, "listed", "listed among the report's indicators").at(m)
	} else if m := it.first(func(m *mention) bool { return m.section != outline.Advice && m.says(attackCues+"|"+plantingCues) }); m != nil {
		v = decide(intel.RoleAttacker, 0.55, "attack-context", "stands in a description of the attack").at(m)
	}
	// A name alone detects little, unless the author offers it for that and it is the attacker's own coinage.
	v.vague = v.rule != "listed" || !v.from.alone() || it.kind == intel.Directory || strings.ContainsAny(it.value, "<[*") || isTemplate(it.value) || j.isEverydayName(it)
	return v
}

// isSystems reports whether a file is a legitimate program in its usual place, or a folder or key is the system's own.
func (j *judge) isSystems(it *item) bool {
	const usualPlaces prose.Cues = "system32|syswow64|windows|windir|systemroot|wbem|program files|v1 0|30319|50727"
	if it.kind != intel.File {
		return it.kind == intel.Directory && prose.NewPhrase(it.value).EndsWith(usualPlaces+"|users|public|programdata|temp|appdata|roaming|local|tmp")
	}
	if strings.HasPrefix(it.value, "/") {
		return prose.NewPhrase(it.value).Is("bin sh|bin bash|dev null|dev tcp|etc passwd|etc shadow|etc hosts|etc crontab|usr bin env|dev urandom")
	}
	folder := prose.NewPhrase(it.file.Directory)
	return j.catalog.SystemFile(strings.ToLower(it.file.Name)) && (folder.Count() == 0 || folder.EndsWith(usualPlaces) || folder.Has("program files"))
}

// isEverydayName reports whether a file or key could be on any machine: "update.exe", "...\Software\Settings".
func (j *judge) isEverydayName(it *item) bool {
	if it.kind == intel.File && it.file.Directory != "" {
		return false
	}
	stem, _, _ := strings.Cut(it.value[strings.LastIndexByte(it.value, '\\')+1:], ".")
	return len(stem) < 4 || j.catalog.OrdinaryWord(strings.ToLower(stem))
}

// blank matches what stands for a part that varies: <name>, {CLSID}, [8 chars], %s, xxxx.
var blank = lazy.Regexp(`(?i)[<{\[][^>}\]]*\b(?:\d*chars?|name|\w*id|random|user\w*|file\w*|machine|computer\w*|host\w*|identifier|number|digits?)\b|%[sdx](?:[^a-z]|$)|xxxx`)

func isTemplate(value string) bool { return blank().MatchString(value) }
