package match

import (
	"context"
	"fmt"
	"maps"
	"net/netip"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/catalog"
	"github.com/dossier-cti/dossier/internal/extract/indicator/scan"
	"github.com/dossier-cti/dossier/internal/nickname"
	"github.com/dossier-cti/dossier/internal/store/graph"
)

var (
	techniqueID = regexp.MustCompile(`(?i)\bT\d{4}(?:[./]\d{3})?\b`)
	otherID     = regexp.MustCompile(`(?i)^(?:TA|[TSGCM])\d{4}$|^CVE-`)
)

func isID(text string) bool { return otherID.MatchString(text) }

const concluded = "a name for the attacker is a conclusion, not an observation"

// read works out what one entry of a list stands for.
func (m *matcher) read(ctx context.Context, text string) (reading, error) {
	if m.entries++; m.entries > maxEntries {
		return reading{}, fmt.Errorf("that is over %d entries; match one incident at a time, and give each entry once", maxEntries)
	}
	if r, ok := m.readings[text]; ok {
		return r, nil
	}
	r, err := m.readAnew(ctx, text)
	m.readings[text] = r
	return r, err
}

func (m *matcher) readAnew(ctx context.Context, text string) (reading, error) {
	// An id may have its name beside it.
	if ids := techniqueID.FindAllString(text, 2); len(ids) == 1 {
		r, rest := m.readTechnique(strings.ToUpper(strings.ReplaceAll(ids[0], "/", "."))), strings.Replace(text, ids[0], "", 1)
		if graph.Fold(rest) == "" || r.observation != nil && slices.ContainsFunc(m.attack.Names(r.AttackID), func(name string) bool {
			return strings.HasSuffix(graph.Fold(rest), graph.Fold(name))
		}) {
			return r, nil
		}
	}
	value, shaped := shapeOf(text)
	switch {
	case shaped && value.Kind == scan.CVE:
		return vulnerability(value.Value), nil
	case nickname.CVEs(text) != nil:
		return vulnerability(nickname.CVEs(text)[0]), nil
	case shaped && value.Kind != scan.FileName && value.Kind != scan.Domain:
		return m.readValue(value.Kind.Observable(), value.Value), nil
	}
	// Some names look like hosts or files, and a tool often goes by its program's.
	name := text
	if value.Kind == scan.FileName {
		name = strings.TrimSuffix(text, path.Ext(text))
	}
	if !shaped || value.Kind == scan.FileName || m.isSpelt(text) {
		r, err := m.readName(ctx, name)
		if err != nil || r.understood() && (!shaped || r.observation != nil && (r.AttackID != "" || value.Kind == scan.Domain)) {
			return r, err
		}
	}
	if shaped {
		return m.readValue(value.Kind.Observable(), value.Value), nil
	}
	// A mutex has no shape of its own.
	n, err := m.reader.Node(ctx, graph.Observed(text))
	if n.Name == "" {
		return reading{}, err
	}
	return m.readValue(intel.ObservableKind(n.Kind), text), nil
}

// isSpelt reports whether the catalogue has a name with just this punctuation.
func (m *matcher) isSpelt(text string) bool {
	entry := m.names.Entry(graph.Named(intel.Malware, text))
	return entry != nil && slices.ContainsFunc(entry.Names, func(name string) bool { return strings.EqualFold(name, text) })
}

// shapeOf reads a text that is one technical value, defanged or not.
func shapeOf(text string) (scan.Match, bool) {
	for _, value := range scan.Text(text) {
		if value.Start == 0 && strings.Trim(text[value.End:], "/.") == "" {
			return value, true
		}
	}
	value, ok := scan.Typed(scan.Refang(text))
	// A log gives a host with its port.
	if ok && value.Kind == scan.URL && !strings.Contains(value.Value, "/") {
		value, ok = scan.Typed(value.Host)
	}
	if !ok {
		return scan.Match{}, false
	}
	return value, true
}

func vulnerability(id string) reading {
	key := graph.Named(intel.Vulnerability, id)
	return observed(intel.Node{Kind: string(intel.Vulnerability), Name: id}, key)
}

func observed(n intel.Node, keys ...graph.Key) reading {
	return reading{observation: &observation{Observation: intel.Observation{Node: n}, key: keys[0], keys: keys}}
}

// readValue takes an observable, and the other hashes of a file.
func (m *matcher) readValue(kind intel.ObservableKind, value string, others ...string) reading {
	if why := m.commonplace(kind, value); why != "" {
		return reading{why: why}
	}
	keys := []graph.Key{graph.Observed(value)}
	if address, ok := scan.Typed(value); ok && kind == intel.URL && m.commonplace(intel.DomainName, address.Host) == "" {
		others = append(others, address.Host)
	} else if ok && kind == intel.URL && strings.HasSuffix(strings.TrimSuffix(value, "/"), address.Host) {
		return reading{why: m.commonplace(intel.DomainName, address.Host)}
	}
	for _, other := range others {
		keys = append(keys, graph.Observed(other))
	}
	return observed(intel.Node{Kind: string(kind), Name: value}, keys...)
}

// commonplace says why a value tells nothing of who used it, whatever a report makes of it.
func (m *matcher) commonplace(kind intel.ObservableKind, value string) string {
	if address, err := netip.ParseAddr(value); err == nil && (address.IsPrivate() || !address.IsGlobalUnicast()) {
		return "a private address, which weighs nothing"
	}
	standing, domain := m.catalog.Known(value), value
	if standing == catalog.Unlisted && kind == intel.DomainName {
		standing, domain = m.catalog.Host(value)
	}
	switch {
	case standing == catalog.Trivial, kind == intel.File && m.catalog.SystemFile(strings.ToLower(value)):
		return "a common file, which weighs nothing"
	case standing == catalog.Unlisted, standing == catalog.Hosting && domain != value && "www."+domain != value:
		return ""
	}
	return "a service that anyone can use, which weighs nothing"
}

func (m *matcher) readTechnique(id string) reading {
	t, ok := m.attack.Technique(id)
	switch {
	case ok:
		key := graph.AttackID(t.ID)
		return observed(techniqueNode(t), key)
	case m.attack.Retired(id):
		return reading{why: "ATT&CK has retired this technique, and named none in its place"}
	}
	return reading{why: "not understood: ATT&CK has no technique with this id"}
}

// techniquesNamed returns the ids of those with a name, which may follow the parent's. Enterprise's hide those of other matrices.
func (m *matcher) techniquesNamed(name string) []string {
	if m.techniqueNames == nil {
		m.techniqueNames = m.oldTechniqueNames()
		for _, enterprise := range []bool{false, true} {
			named := map[string][]string{}
			for _, t := range m.attack.Techniques {
				if (t.Domain == intel.Enterprise) != enterprise {
					continue
				}
				var names []string
				// "Tool" and "Malware" label a list's entries far more often than they name the techniques that prepare an attack.
				if strings.Contains(t.Name, " ") || m.isVisible(graph.AttackID(t.ID)) {
					names = append(names, t.Name)
				}
				if parent, _ := m.attack.Technique(t.ParentID()); parent.ID != t.ID {
					names = append(names, parent.Name+t.Name)
				}
				for _, name := range names {
					named[graph.Fold(name)] = append(named[graph.Fold(name)], t.ID)
				}
			}
			maps.Copy(m.techniqueNames, named)
		}
	}
	return m.techniqueNames[graph.Fold(name)]
}

// oldTechniqueNames returns ids by the folded names that ATT&CK has dropped. One word is too often something else.
func (m *matcher) oldTechniqueNames() map[string][]string {
	named := map[string][]string{}
	for name, id := range m.attack.OldNames() {
		if t, ok := m.attack.Technique(id); ok && t.Domain == intel.Enterprise && strings.Contains(name, " ") {
			key := graph.Fold(name)
			named[key] = slices.Compact(slices.Sorted(slices.Values(append(named[key], id))))
		}
	}
	return named
}

// readName reads the name of a technique or a threat, or ATT&CK's id for a threat.
func (m *matcher) readName(ctx context.Context, name string) (reading, error) {
	ids := m.techniquesNamed(name)
	// A Spearphishing Attachment that was seen is the way in, and not the reconnaissance of that name.
	if visible := slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return !m.isVisible(graph.AttackID(id)) }); len(visible) == 1 {
		ids = visible
	}
	if len(ids) == 1 {
		return m.readTechnique(ids[0]), nil
	} else if len(ids) > 1 {
		return reading{why: fmt.Sprintf("several techniques have this name; give one of %s", strings.Join(ids, ", "))}, nil
	}
	for _, tactic := range m.attack.Tactics {
		if strings.EqualFold(tactic.ID, name) || graph.Fold(tactic.Name) == graph.Fold(name) {
			return reading{why: "a tactic, which nearly every attack has; name the technique"}, nil
		}
	}
	if t, ok := m.attack.Threat(strings.ToUpper(name)); ok {
		if name = t.Name; t.Kind == intel.Actor || t.Kind == intel.Campaign {
			return reading{why: concluded}, nil
		}
	}
	software, err := m.readSoftware(ctx, name)
	// An actor's name is often an alias of its malware too.
	if err != nil || software.understood() && graph.Fold(software.Name) == graph.Fold(name) {
		return software, err
	}
	for _, kind := range []intel.EntityKind{intel.Actor, intel.Campaign} {
		if n, err := m.reader.Node(ctx, graph.Named(kind, name)); err != nil || n.Name != "" {
			return reading{why: concluded}, err
		}
	}
	return software, nil
}

func (m *matcher) readSoftware(ctx context.Context, name string) (reading, error) {
	key := graph.Named(intel.Malware, name)
	// Some minor malware bears almost any word as its name.
	if entry := m.names.Entry(key); entry != nil && entry.Obscure && m.catalog.OrdinaryWord(strings.ToLower(name)) {
		return reading{}, nil
	}
	if n, err := m.reader.Node(ctx, key); err != nil || n.Name == "" {
		return reading{}, err
	}
	group, err := m.names.Of(ctx, key)
	if err != nil {
		return reading{}, err
	}
	n, err := m.node(ctx, group.Keys[0])
	return observed(n, group.Keys...), err
}
