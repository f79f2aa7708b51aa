package misp

import (
	"cmp"
	"strings"

	"github.com/dossier-cti/dossier/intel"
	"github.com/dossier-cti/dossier/internal/caption"
)

func (b *builder) addObservable(o intel.Observable) {
	a := attribute{Value: o.Value, Detect: b.policy.Allows(&o), Comment: b.comment(o.Finding)}
	switch {
	case a.Detect:
	case o.Indicator && !o.Unverified:
		a.Comment = "Not for blocking: " + b.policy.Objection(&o) + ". " + a.Comment
	default:
		a.Comment = caption.Context(o) + ". " + a.Comment
	}
	if o.Unverified {
		a.Tags = []tag{{`dossier:status="unverified"`}}
	}
	a.Type, a.Category = typeOf(o)
	switch {
	case o.File != nil && len(o.File.Hashes) > 0:
		b.addFile(o, a)
	case a.Type == "text":
		// No type says what these are.
		a.Comment = strings.TrimSpace(o.Currency+" "+string(o.Kind)) + ". " + a.Comment
		fallthrough
	default:
		b.add(o.ID, a)
	}
}

func typeOf(o intel.Observable) (mispType, category string) {
	switch o.Kind {
	case intel.IPv4, intel.IPv6:
		return "ip-dst", network
	case intel.DomainName:
		return "domain", network
	case intel.URL:
		return "url", network
	case intel.Email:
		if o.Role == intel.RoleVictim {
			return "target-email", targeting
		}
		return "email", delivery
	case intel.File:
		return "filename", artifacts
	case intel.RegistryKey:
		return "regkey", artifacts
	case intel.Mutex:
		return "mutex", artifacts
	case intel.Wallet:
		return cmp.Or(map[string]string{"bitcoin": "btc", "monero": "xmr"}[o.Currency], "text"), fraud
	default:
		return "text", artifacts
	}
}

// addFile adds a sample or certificate as an object. Its parts take their flags and tags from whole.
func (b *builder) addFile(o intel.Observable, whole attribute) {
	t, prefix, category := template{"file", "file", "688c46fb-5edb-40a3-8273-1af7923e2215", "25"}, "", delivery
	if o.Kind == intel.Certificate {
		t, prefix, category = template{"x509", "network", "d1ab756a-26b5-4349-9f43-765630f0911c", "14"}, "x509-fingerprint-", network
	}
	var parts []attribute
	for _, kind := range append(intel.FileHashes(), intel.Imphash, intel.Authentihash) {
		hash, identifies := o.File.Hashes[kind], kind != intel.Imphash && kind != intel.Authentihash
		switch name := prefix + string(kind); {
		case hash == "":
		case prefix != "" && (kind == intel.SHA512 || !identifies):
			// The template has no place for it.
			b.add(o.ID+name, attribute{Type: "text", Category: category, Value: hash, Comment: name + ". " + whole.Comment, Tags: whole.Tags})
		default:
			parts = append(parts, attribute{Type: name, Relation: name, Category: category, Value: hash, Detect: whole.Detect && identifies, Tags: whole.Tags})
		}
	}
	// A sample's name is no sign of it: malware is often called svchost.exe.
	if prefix == "" && o.File.Name != "" {
		parts = append(parts, attribute{Type: "filename", Relation: "filename", Category: category, Value: o.File.Name, Uncorrelated: true})
	}
	if prefix == "" && o.File.Directory != "" {
		parts = append(parts, attribute{Type: "text", Relation: "path", Category: other, Value: o.File.Directory, Uncorrelated: true})
	}
	if len(parts) > 0 {
		b.addObject(t, o.ID, whole.Comment, parts)
	}
}

// addRule gives a rule no to_ids, as nobody has seen what else it matches.
func (b *builder) addRule(rule intel.Rule) {
	a := attribute{Type: string(rule.Language), Category: installation, Value: rule.Text, Comment: caption.Quotation(rule.Finding)}
	if rule.Language == intel.Snort {
		a.Category = network
	}
	b.add(rule.ID, a)
}
