package coref

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dossier-cti/dossier/internal/extract/entity/mention"
	"github.com/dossier-cti/dossier/internal/prose"
)

// A form is the parts of a name that are compared.
type form struct {
	index               int
	key, core, initials string
}

// addLookalikes pairs the names that are spelled alike or share a catalogue entry.
// It compares every two, so only among the most used.
func (p *pairing) addLookalikes() {
	const most = 200
	forms := make([]form, len(p.names))
	for i, n := range p.names {
		r := n.Mentions[0].Range
		forms[i] = form{index: i, key: n.Key, core: prose.Key(mention.Core(p.text.Written(r)))}
		for _, token := range p.text.Tokens[r.First:r.End] {
			if token.Word.Text != "of" {
				forms[i].initials += token.Word.Text[:1]
			}
		}
	}
	slices.SortStableFunc(forms, func(a, b form) int {
		return cmp.Compare(len(p.names[b.index].Mentions), len(p.names[a.index].Mentions))
	})
	forms = forms[:min(len(forms), most)]
	for i, a := range forms {
		for _, b := range forms[:i] {
			how, rest := likeness(a, b)
			known := standing(p.names[a.index], p.names[b.index])
			if how == "" && known != "same" {
				continue
			}
			why := suggested
			switch how {
			case "":
				why = unstated
			case "same core", "version":
				why = equated
			}
			if f := p.features(a.index, b.index, why); f != nil {
				f.AddValue(telling, "alike", how)
				f.Add("alike", how, known)
				f.Add("alike but for", how, rest)
			}
		}
	}
}

// likeness says how two names resemble each other, if they do, and what the longer one adds.
func likeness(a, b form) (how, rest string) {
	const distinctive = 4
	if len(a.key) > len(b.key) {
		a, b = b, a
	}
	unnumbered := func(key string) string { return strings.TrimRight(key, "0123456789") }
	switch {
	case a.core == b.core:
		return "same core", ""
	case len(a.key) > 1 && (a.key == b.initials || a.core == b.initials):
		return "initials", ""
	case unnumbered(a.key) == unnumbered(b.key) && a.key != unnumbered(a.key):
		return "other number", ""
	case len(a.core) < distinctive:
		return "", ""
	case strings.HasPrefix(b.key, a.core):
		rest = b.key[len(a.core):]
		if strings.Trim(rest, "v0123456789") == "" {
			return "version", ""
		}
		if mention.Core("x "+rest) == "x" {
			return "same core", rest
		}
		return "prefix", rest
	case strings.HasSuffix(b.key, a.core):
		return "suffix", b.key[:len(b.key)-len(a.core)]
	case len(a.key) > distinctive && oneSlipApart(a.key, b.key):
		return "slip", ""
	}
	return "", ""
}

// oneSlipApart reports whether one added, changed or swapped letter turns a key into another that is no shorter.
func oneSlipApart(a, b string) bool {
	for a != "" && a[0] == b[0] {
		a, b = a[1:], b[1:]
	}
	for a != "" && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	return len(b) <= 1 || len(a) == 2 && len(b) == 2 && a[0] == b[1] && a[1] == b[0]
}
