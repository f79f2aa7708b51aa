package stix

import (
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
	"github.com/dossier-cti/dossier/internal/jsonstream"
	"github.com/dossier-cti/dossier/internal/stixobject"
)

func (b *builder) addPattern(f intel.Finding, extra stixobject.OpenCTI, name, pattern, language string) string {
	extra.Score = stixobject.Percent(f)
	return b.Stream(b.Claim("indicator", extra.Score, f.ID), extra, func(w *jsonstream.Writer) {
		w.Text("name", name)
		w.Text("description", caption.Quotation(f))
		w.Texts("indicator_types", "malicious-activity")
		w.Text("pattern", pattern)
		w.Text("pattern_type", language)
		w.Text("valid_from", b.Published)
	})
}

// addIndicator adds the indicator for an observable that is in the bundle already, or for one whose id is "".
func (b *builder) addIndicator(o intel.Observable, observable string) string {
	extra := stixobject.OpenCTI{ObservableType: stixobject.OpenCTIType(o.Kind), Detection: b.policy != nil && b.policy.Allows(&o)}
	id := b.addPattern(o.Finding, extra, stixobject.ValueOf(o), "["+comparison(o)+"]", "stix")
	if observable != "" {
		b.AddRelationship(id, "based-on", observable, stixobject.Percent(o.Finding), "")
	}
	return id
}

// addRule gives a rule no detection flag, as nobody has seen what else it matches.
func (b *builder) addRule(rule intel.Rule) {
	var extra stixobject.OpenCTI
	if rule.Language == intel.YARA {
		extra.ObservableType = stixobject.OpenCTIType(intel.File)
	}
	b.addPattern(rule.Finding, extra, rule.Name, rule.Text, string(rule.Language))
}

// comparison returns the body of the pattern that matches an observable.
func comparison(o intel.Observable) string {
	stixType, property := stixobject.TypeOf(o.Kind)
	equals := func(property, value string) string { return stixType + ":" + property + " = " + literal(value) }
	var hashes []string
	for _, kind := range intel.FileHashes() {
		if o.File != nil && o.File.Hashes[kind] != "" {
			name := stixobject.HashName(kind)
			if strings.Contains(name, "-") {
				name = literal(name)
			}
			hashes = append(hashes, equals("hashes."+name, o.File.Hashes[kind]))
		}
	}
	switch {
	case len(hashes) > 0:
		// Any one hash identifies the sample, whatever it is called.
		return strings.Join(hashes, " OR ")
	case o.File != nil && o.File.Hashes[intel.Imphash] != "":
		return equals("extensions.'windows-pebinary-ext'.imphash", o.File.Hashes[intel.Imphash])
	case o.File != nil && o.File.Hashes[intel.Authentihash] != "":
		return equals("hashes.authentihash", o.File.Hashes[intel.Authentihash])
	case o.File != nil && o.File.Directory != "":
		return equals("name", o.File.Name) + " AND " + equals("parent_directory_ref.path", o.File.Directory)
	case (o.Kind == intel.IPv4 || o.Kind == intel.IPv6) && strings.Contains(o.Value, "/"):
		return stixType + ":value ISSUBSET " + literal(o.Value)
	}
	return equals(property, stixobject.ValueOf(o))
}

// literal quotes a value, so that nothing in a report can end the string and extend the pattern.
func literal(value string) string {
	return "'" + strings.ReplaceAll(strings.ReplaceAll(value, `\`, `\\`), `'`, `\'`) + "'"
}
